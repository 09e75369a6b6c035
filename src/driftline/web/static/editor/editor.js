// The scenario editor. Its draft is the text of a file, which only the server changes: see rooms/editor/page.py.
//
// The draft is `{file, text, shown, typed, back}`. What is being typed lies in `typed` until its field is left.

import { saveFile } from "../api.js";
import { Draft } from "../drafts.js";
import { handBack, takeOpened } from "../editing.js";
import { asHost, hostToken } from "../host.js";
import { recall, remember } from "../memory.js";
import { morph } from "../morph.js";
import { Progress } from "../progress.js";
import { addFile } from "../shelf.js";
import { offerBattle, when } from "../starting.js";
import { attempt, formValues, make, on, showDialog, toast } from "../ui.js";
import { Board } from "./board.js";

const NEW_FILE = "new-scenario.toml";

const element = (id) => document.getElementById(id);
const [editor, stage] = [element("editor"), element("stage")];

const requestFor = ({ file, text, shown, typed }) => ({ file, text, shown, typed });
const settled = (value, { text, shown }) => ({ ...value, text, shown, typed: undefined });
const typing = () => stage.contains(document.activeElement) && document.activeElement.matches("textarea, input:not([type=checkbox], [type=radio])");

// The last reply, and the draft that it is the drawing of.
let known = {};

async function ask(value, edit) {
  const body = requestFor(value);
  if (!edit && JSON.stringify(body) === known.key) return known.reply;
  const reply = await asHost("/api/editor", { body: { ...body, edit } });
  known = { key: edit || !value.typed ? JSON.stringify(requestFor(settled(value, reply))) : JSON.stringify(body), reply };
  return reply;
}

function paint(html) {
  morph(stage, html);
  if (!trial.isConnected) element("trial-slot")?.append(trial);
  board.drawn();
  showTrial();
}

function show(reply) {
  const { file, back, typed } = draft.value;
  paint(reply.html);
  element("file-name").textContent = file;
  element("play").textContent = back?.label ?? "Play";
  for (const problem of stage.querySelectorAll("details:not([open]) .problem")) problem.closest("details").open = true;
  if (typed && !typing()) draft.become(settled(draft.value, reply));
}

const draft = new Draft("scenario", { root: stage, ask, show });

// Edits are made in the order that they were asked for, each on the text that the one before left.
let queue = Promise.resolve();
let waiting = 0;

function inTurn(work) {
  editor.setAttribute("aria-busy", "true");
  waiting += 1;
  const done = queue.then(() => attempt(work)).finally(() => --waiting || editor.removeAttribute("aria-busy"));
  queue = done.catch(() => {});
  return done;
}

/** Ask about the draft as it stands, again if it has been typed in or undone meanwhile. */
async function askAsItStands(changes, edit) {
  for (;;) {
    const { value } = draft;
    const reply = await ask({ ...value, ...changes }, edit);
    if (value === draft.value) return reply;
  }
}

const edit = (wanted) =>
  inTurn(async () => {
    previewed = undefined;
    const made = typeof wanted === "function" ? wanted() : wanted;
    if (!made) return;
    const reply = await attempt(() => askAsItStands({}, made));
    if (!reply) return draft.draw();
    const [value, same] = [settled(draft.value, reply), reply.text === draft.value.text];
    await (same ? draft.become(value) : draft.open(value));
    if (made.do !== "add") return;
    if (!made.exactly) showPane("details");
    board.revealChosen();
    element(`group:${made.path}`)?.lastElementChild.scrollIntoView({ block: "nearest" });
  });

const choose = (shown) => inTurn(async () => draft.become(settled(draft.value, await askAsItStands({ shown }))));

// Only the latest place of a drag is worth drawing.
let previewed;

function preview(wanted) {
  const idle = previewed === undefined;
  previewed = wanted ?? null;
  if (!idle) return;
  inTurn(async () => {
    const edit = previewed;
    previewed = undefined;
    if (!edit || !board.held) return edit === null && draft.draw();
    const reply = await ask(draft.value, edit).catch(() => null);
    if (reply) paint(reply.html);
  });
}

const board = new Board({ choose, edit, preview });

function showPane(pane) {
  editor.dataset.pane = pane;
  for (const tab of stage.querySelectorAll("[data-pane]")) tab.setAttribute("aria-current", tab.dataset.pane === pane);
}

on("click", "button[data-pane]", (tab) => showPane(tab.dataset.pane));
on("click", "[data-show]", async (button) => {
  await choose(button.dataset.show);
  showPane("details");
  board.revealChosen();
});
on("click", "#stage [data-edit]", (button) => {
  const wanted = JSON.parse(button.dataset.edit);
  edit(wanted.do === "add" ? { ...wanted, near: board.middle } : wanted);
});
document.addEventListener("click", ({ target }) => {
  for (const menu of document.querySelectorAll(".menu[open]")) menu.open = menu.firstElementChild.contains(target);
});
document.addEventListener("toggle", ({ target }) => target.matches(".menu[open]") && target.scrollIntoView({ block: "nearest" }), true);
on("focusout", "#stage [name^=typed]", () => draft.value.typed && setTimeout(() => typing() || draft.draw()));

/** The file as it stands. With `sound`, nothing if it has a problem, which is then shown. */
async function current({ sound = false } = {}) {
  const reply = await inTurn(() => askAsItStands());
  if (!reply) return;
  if (reply.playable || !sound) return { file: draft.value.file, text: reply.text };
  toast("Mend its problems first. Your draft is kept meanwhile.", "warn");
  stage.querySelector("#faults .fault")?.click();
}

async function open({ file, text, back }) {
  const { value } = draft;
  if (value && value.text !== text && (value.typed || value.text !== recall("scenario-unchanged"))) toast("Undo brings back the draft that you had.", "plain");
  remember("scenario-unchanged", text);
  element("opening").close();
  board.sheet = undefined;
  await draft.open({ file, text, back, shown: "" });
}

const openNamed = async (query) => open(await asHost(`/api/editor/file?${new URLSearchParams(query)}`));

when("click", "[data-new]", () => openNamed({}));
when("click", "[data-shelf]", async () => {
  element("shelf").innerHTML = await asHost("/api/editor/shelf");
  showDialog(element("opening"));
});
when("click", "#shelf [data-scenario]", ({ dataset: { scenario } }) => openNamed({ scenario }));
when("change", "#upload", async (input) => {
  const [body] = input.files;
  input.value = "";
  await open(await asHost("/api/editor/file", { body }));
});

const fileOf = ({ file, text }) => new File([text], file, { type: "application/toml" });

when("click", "[data-download]", async () => {
  const scenario = await current();
  if (scenario) saveFile(fileOf(scenario));
});
when("click", "[data-save]", async () => {
  const scenario = await current({ sound: true });
  if (!scenario) return;
  const title = stage.querySelector(".outline .line span").textContent.trim().toLowerCase().replace(/\s+/g, "-");
  element("save").elements.file.value = scenario.file === NEW_FILE ? title.slice(0, 60) : scenario.file.replace(/\.toml$/i, "");
  showDialog(element("saving"));
  element("save").elements.file.select();
});
when("submit", "#save", async (form) => {
  const scenario = { ...(await current()), file: `${formValues(form).file.trim().replace(/\.toml$/i, "").replace(/[/\\]/g, "-")}.toml` };
  if (!(await addFile(fileOf(scenario)))) return;
  element("saving").close();
  remember("scenario-unchanged", scenario.text);
  toast("Saved. It is in the lobby, under Battles.");
  await draft.become({ ...draft.value, file: scenario.file });
});
when("click", "#play", async () => {
  const [scenario, { back }] = [await current({ sound: true }), draft.value];
  if (scenario) await (back ? handBack({ text: scenario.text, back }) : offerBattle(scenario));
});

// Try it. The result stays while the scenario is changed, and says when it is out of date.
const trial = make("div", { id: "trial", className: "stack" });
const progress = new Progress(trial, "scenario", { shown: showTrial });

function showTrial() {
  trial.classList.toggle("outdated", recall("scenario-tried") !== known.reply?.text);
  const graves = trial.isConnected && !trial.parentNode.hidden && element("found-graves");
  if (element("graves")) element("graves").innerHTML = graves ? graves.innerHTML : "";
}

when("submit", "#try", async (form) => {
  const [scenario, { bot, games }] = [await current({ sound: true }), formValues(form)];
  if (!scenario) return;
  remember("scenario-tried", scenario.text);
  await progress.start("/api/editor/trials", { scenario, bot, games: Number(games) });
});

async function enter() {
  [editor.hidden, element("guest").hidden] = [!hostToken(), Boolean(hostToken())];
  if (!hostToken()) return;
  const [handed, query] = [takeOpened(), new URLSearchParams(location.search)];
  // A reload must not open it again over the changes.
  history.replaceState(null, "", "/editor");
  await attempt(() => (handed ? open(handed) : query.size || !draft.value ? openNamed(query) : draft.draw()));
  if (draft.value && !stage.children.length) await draft.draw();
  showPane("details");
}

enter();
