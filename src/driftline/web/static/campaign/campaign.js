// What the campaign's buttons and dialogs do. Markup says it all:
//   data-form="jump?world=..."    opens that dialog        data-action='{"kind": ...}'   sends it, with a form's fields
//   data-reload                   draws its dialog again   data-field, data-was          a sheet's field, and its old value

import { call, newId } from "../api.js";
import { drawCurtain } from "../curtain.js";
import { hostToken, keepLinks, linksOf } from "../host.js";
import { untilAnswered } from "../live.js";
import { morph } from "../morph.js";
import { acts, goTo } from "../press.js";
import { bundle } from "../stars/stars.js";
import { confirmFirst, formValues, make, on, showDialog, toast } from "../ui.js";
import { startPreviews } from "./previews.js";
import { openMap } from "./stars.js";
import { ask, id, open, options, play, refresh, save, stage, token } from "./table.js";
import { keepUnsent, restoreUnsent } from "./unsent.js";

const sheet = document.getElementById("sheet");
let shown = "";
let working = Promise.resolve();
const busy = new WeakSet();

/**
 * Handle events one after another, and each element's only once at a time. A refusal is shown where it was caused.
 * The action gets the element, the event, and `seen`: the state of the campaign that the element was drawn for.
 */
function when(type, selector, action) {
  on(type, selector, async (element, event) => {
    if (type === "submit") event.preventDefault();
    const { confirm, confirmLabel } = element.dataset;
    const seen = element.closest("[data-seen]")?.dataset.seen;
    if (busy.has(element)) return toast("Still at work on that.", "plain");
    if (confirm && !(await confirmFirst(confirm, confirmLabel))) return;
    busy.add(element);
    document.body.setAttribute("aria-busy", "true");
    working = working
      .then(() => action(element, event, seen))
      .catch(refuse)
      .finally(() => {
        busy.delete(element);
        document.body.removeAttribute("aria-busy");
      });
    acts(working);
  });
}

function refuse(error) {
  if (error.status === undefined) return reportError(error);
  const problem = sheet.open && sheet.querySelector("[data-problem]");
  if (!problem) return toast(error.message, "danger");
  problem.textContent = error.message;
  problem.hidden = false;
  problem.scrollIntoView({ block: "nearest" });
}

// The editor is the host's, and a referee may be someone else.
const offerEditor = () => sheet.querySelector("[data-edit-scene]")?.toggleAttribute("hidden", !hostToken());

function show(html) {
  sheet.innerHTML = html;
  offerEditor();
  startPreviews(sheet);
  showDialog(sheet);
  sheet.querySelector("[data-field=name][data-was=''], :checked[type=radio], [name=damage], [name='trial.what'], [data-copy]")?.focus({ preventScroll: true });
}

async function openForm(name) {
  show(await ask(`forms/${name}`));
  shown = name;
}

async function redraw(name) {
  morph(sheet, await ask(`forms/${name}`));
  offerEditor();
  startPreviews(sheet);
  shown = name;
}

function send(action, seen) {
  const body = { id: newId(), action, seen };
  return untilAnswered(() => ask("actions", { body }));
}

function valueOf(field) {
  if (field.matches("fieldset")) return [...field.querySelectorAll(":checked")].map((box) => box.value).join();
  return field.type === "checkbox" && !field.checked ? "" : field.value;
}

const changedFields = (form) => [...form.querySelectorAll("[data-field]")].filter((field) => valueOf(field) !== field.dataset.was);
const byKey = (fields, value) => Object.fromEntries(fields.map((field) => [field.dataset.field, value(field)]));

/** After a clash, show what the other person wrote. What was typed stays, and saving again replaces theirs knowingly. */
async function showClash(form) {
  const fresh = make("template", { innerHTML: await ask(`forms/${shown}`) }).content;
  for (const field of changedFields(form)) {
    const theirs = fresh.querySelector(`[data-field="${field.dataset.field}"]`)?.dataset.was ?? field.dataset.was;
    if (theirs === field.dataset.was) continue;
    field.dataset.was = theirs;
    field.closest("details")?.setAttribute("open", "");
    const note = make("p", { className: "note warn hint wide written" });
    note.textContent = `It now says: ${theirs || "nothing"}\nSave again to replace that with yours.`;
    (field.closest("label") ?? field).after(note);
  }
}

/** Show the campaign as it now stands, keeping what was typed, so that the next press is made knowingly. */
async function catchUp(element) {
  if (sheet.contains(element)) await redraw(shown);
  await refresh();
}

async function act(element, { submitter }, seen) {
  let action = JSON.parse(element.dataset.action);
  if (element.matches("form")) action = formValues(element, action, submitter);
  delete action[element.dataset.unsent];
  if (element.matches("[data-sheet]")) {
    action.values = byKey(changedFields(element), valueOf);
    if (action.kind === "edit") action.was = byKey(changedFields(element), (field) => field.dataset.was);
  }
  if (action.faces) action.faces = element.elements.faces.value.match(/[1-6]/g).map(Number);
  if (action.kind === "advance") action.regardless = Boolean(document.getElementById("regardless")?.checked);
  try {
    await send(action, seen);
  } catch (error) {
    if (error.code === "stale" && action.kind === "edit") await showClash(element);
    else if (error.code === "stale") await catchUp(element);
    throw error;
  }
  if (element.dataset.stay) toast(element.dataset.stay);
  else if (element.matches("[data-redraw]")) await redraw(shown);
  else if (element.closest("dialog")) element.closest("dialog").close();
  else element.reset?.();
  await refresh();
  stage.querySelector("[name=faces]")?.focus();
  if (action.call) document.getElementById(`${action.call}-${action.character}`)?.scrollIntoView({ block: "center" });
  if (action.secret || action.kind === "add-strangers") showBehind(action.secret ? "#hidden-entries li" : ".card:last-child");
  // The live update may have come while the dialog was still open, and so have left the referee here.
  if (["battle", "fight", "do-job", "meet-raiders", "play-beat"].includes(action.kind)) joinScene();
}

function showBehind(selector) {
  const screen = document.getElementById("screen");
  screen.open = true;
  screen.querySelector(selector)?.scrollIntoView({ block: "center" });
}

const joinScene = () => stage.querySelector("#next [data-play]")?.click();

async function editScene({ form }, _, seen) {
  const action = formValues(form, JSON.parse(form.dataset.action));
  const { text, file, side } = await ask("staging", { body: action });
  const url = `${location.pathname}?edited${location.hash}`;
  const { openInEditor } = await import("../editing.js");
  openInEditor({ text, file, back: { label: "Begin this battle", url, action: { ...action, side }, seen } });
}

/** The editor keeps its draft, so a scene that is refused here is not lost. */
async function beginEdited() {
  const edited = (await import("../editing.js")).takeEdited();
  if (!edited) return;
  await send({ ...edited.back.action, text: edited.text }, edited.back.seen);
  await refresh();
  joinScene();
}

async function upload(form) {
  const { file, pasted, start, sector } = form.elements;
  const chosen = file.files.length ? [...file.files] : [new File([pasted.value], "The pasted text")];
  const { body, files } = start ? bundle(chosen) : { body: chosen[0] };
  const query = start ? `?${new URLSearchParams({ start: start.value, sector: sector.value, files })}` : "";
  const { message, warnings, apart, notes = [] } = await ask(form.dataset.upload + query, { body });
  await refresh();
  toast(message);
  // Worlds that are not joined to the party's would otherwise arrive out of sight.
  if (!warnings.length && !notes.length) return apart ? openMap(apart) : sheet.close();
  const told = warnings.map((warning) => make("p", { className: "note warn hint", textContent: warning }));
  if (notes.length) {
    told.push(make("details"));
    told.at(-1).append(make("summary", { textContent: "What was assumed or left out" }), ...notes.map((note) => make("p", { className: "note hint", textContent: note })));
  }
  const done = make("button", { type: "button", className: "primary", textContent: "Done" });
  Object.assign(done.dataset, apart ? { stars: "", at: apart } : { close: "" });
  form.replaceChildren(make("p", { textContent: message }), ...told, done);
  done.focus();
}

async function invite() {
  const tokens = Object.fromEntries(Object.entries(linksOf(id).seats).map(([role, link]) => [role, link.token]));
  show(await ask("invitations", { body: { tokens } }));
  shown = "";
}

async function makeLink(role, replace) {
  keepLinks({ id, seats: { [role]: await ask("links", { body: { seat: role, replace } }) } });
  await invite();
}

when("click", "[data-form]", (button) => openForm(button.dataset.form));
when("click", "button[data-action]", act);
when("submit", "form[data-action]", act);
when("submit", "form[data-upload]", upload);
when("click", "[data-download]", (button) => save(button.dataset.download));
when("click", "[data-edit-scene]", editScene);
when("click", "[data-invite]", invite);
when("click", "[data-link]", (button) => makeLink(button.closest("[data-role]").dataset.role, button.dataset.link === "replace"));
when("click", "[data-end]", (button) => call(`/api/games/${button.dataset.end}/commands`, { token, body: { id: newId(), command: "end" } }).then(refresh));
when("click", "[data-entries]", (button) => Object.assign(options, { entries: button.dataset.entries }) && refresh());
on("click", "[data-design]", ({ dataset }) => goTo(`/ships/yard?${new URLSearchParams({ campaign: id, ship: dataset.design })}#${token}`));
on("click", "[data-play]", (button) => play(button.dataset.play));
on("input", "[data-each]", (tons) => {
  tons.form.querySelector("[data-total]").textContent = `Cr${(Math.max(0, Math.floor(tons.value)) * tons.dataset.each).toLocaleString("en")}`;
});
on("focusin", "#sheet input[readonly]", (field) => field.select());

// A player's traits are the same three values in some order, so choosing one swaps it with its holder.
const TRAITS = "select:is([data-field=combat], [data-field=starships], [data-field=worlds])";
on("change", TRAITS, (chosen) => {
  const traits = [...chosen.form.querySelectorAll(TRAITS)];
  const holder = traits.find((other) => other !== chosen && other.value === chosen.value);
  const unused = [...chosen.options].find((option) => traits.every((trait) => trait.value !== option.value));
  if (holder && unused) holder.value = unused.value;
});

// A fight is offered with newcomers, who make way for hidden people unless the referee has asked for both.
on("change", "[name='foes[]']", ({ form }) => {
  const count = form.elements["gang.count"];
  if (!count.dataset.typed) count.value = form.querySelector("[name='foes[]']:checked") ? 0 : count.defaultValue;
});
on("input", "[name='gang.count']", (count) => (count.dataset.typed = "yes"));

when("submit", "form[data-add-player]", async (form) => {
  await send({ kind: "add-player", name: form.elements.name.value });
  const role = Object.keys((await call(`/api/campaigns/${id}`, { token })).party.players).at(-1);
  await makeLink(role, false);
  sheet.querySelector("[data-add-player] input").focus();
});

when("change", "[data-reload]", async (field) => {
  const choices = [...field.form.querySelectorAll("select[data-reload], [data-reload]:checked")];
  // A choice that follows the one changed was made for the old answer.
  const query = new URLSearchParams(choices.slice(0, choices.indexOf(field) + 1).map(({ name, value }) => [name, value]));
  await redraw(`${shown.split("?")[0]}?${query}`);
});

if (!token) drawCurtain("This link is cut short", "A campaign's link has a # and a long code at its end. Copy all of it.");
else await open();
const { search } = location;
if (search) history.replaceState(null, "", location.pathname + location.hash);
if (search === "?invite") stage.querySelector("[data-invite]")?.click();
if (search === "?edited") await beginEdited().catch(refuse);
if (token) await restoreUnsent(sheet, openForm).catch(refuse);
keepUnsent(sheet, () => !document.body.hasAttribute("aria-busy") && shown);
