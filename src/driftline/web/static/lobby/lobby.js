// The lobby. The host's token never learns who is awaited: "your move" is asked with this browser's own seats.

import { call, download } from "../api.js";
import { nameOf } from "../curtain.js";
import { asHost, forgetLinks, hostToken, keepLinks, linksOf, openSeats, setHostToken, sit } from "../host.js";
import { loadParts, morph } from "../morph.js";
import { acts } from "../press.js";
import { addFile } from "../shelf.js";
import { attempt, confirmFirst, formValues, on, showDialog, toast } from "../ui.js";

const POLL_MILLISECONDS = 5000;
const lobby = document.getElementById("lobby");
const sheet = document.getElementById("sheet");

/** Draw the lobby again. An offer's script may call it. */
export async function refresh() {
  const page = await asHost("/api/lobby");
  await loadParts(page);
  morph(lobby, page.html);
  showHost(true);
  for (const time of lobby.querySelectorAll("time[data-seconds]")) {
    time.textContent = new Date(1000 * time.dataset.seconds).toLocaleString([], { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" });
  }
  const moves = await Promise.all([...lobby.querySelectorAll("#playing [data-game]")].map(showMove));
  document.title = `${moves.includes(true) ? "● Your move · " : ""}Driftline`;
}

function showHost(isHost) {
  document.getElementById("quick").hidden = !isHost;
  document.getElementById("guest").hidden = isHost;
  if (!isHost) lobby.replaceChildren();
}

const chip = (text, tone = "") => Object.assign(document.createElement("span"), { className: `chip ${tone}`, textContent: text });

async function showMove(row) {
  const id = row.dataset.game;
  const { seats, mine } = linksOf(id);
  const awaited = [];
  for (const seat of mine) {
    try {
      if ((await call(`/api/games/${id}/view`, { token: seats[seat].token })).prompt) awaited.push(seat);
    } catch (error) {
      if (error.status === 401) keepLinks({ id, seats: {} }, linksOf(id).mine.filter((other) => other !== seat));
    }
  }
  const mark = awaited.length ? chip("● Your move", "ours") : chip(mine.includes("referee") ? "You referee" : "Waiting");
  row.querySelector("[data-move]").replaceChildren(mine.length ? mark : "");
  return awaited.length > 0;
}

async function keepFresh() {
  try {
    if (hostToken()) await refresh();
    else showHost(false);
  } catch (error) {
    if (error.status === undefined) throw error;
    if ([401, 403].includes(error.status)) {
      setHostToken(undefined);
      showHost(false);
    } else if (!lobby.children.length) toast(error.message, "danger");
  }
}

function showSheet(html) {
  sheet.innerHTML = html;
  showDialog(sheet);
}

async function showLinks(id) {
  const { seats, mine } = linksOf(id);
  const tokens = Object.fromEntries(Object.entries(seats).map(([seat, link]) => [seat, link.token]));
  showSheet(await asHost(`/api/lobby/links/${id}`, { body: { tokens } }));
  const myRows = [...sheet.querySelectorAll("[data-seat]:has([data-sit])")].filter((row) => mine.includes(row.dataset.seat));
  for (const row of myRows) {
    // So that a friend looking for a code to scan cannot take the wrong one.
    row.classList.add("mine");
    Object.assign(row.querySelector("[data-copy]"), { textContent: "Copy my own link", className: "small quiet" });
    row.querySelector("[data-mine]").append(chip("Yours", "ours"));
  }
  sheet.querySelector("[data-resume]").hidden = !myRows.length;
  // An older export does not say that it was played at one screen.
  sheet.querySelector("[data-sit-all]").hidden = myRows.length > 0 || sheet.querySelectorAll("[data-sit]").length < 2;
  sheet.querySelector("[data-resume]:not([hidden]), [data-copy], [data-new-link]")?.focus({ preventScroll: true });
}

async function start(body) {
  const choices = Object.entries(body.seats).filter(([, choice]) => choice);
  const seats = Object.fromEntries(choices.map(([seat, choice]) => [seat, choice.startsWith("@") ? "human" : choice]));
  const mine = choices.filter(([, choice]) => choice === "@here").map(([seat]) => seat);
  const allHere = mine.length > 0 && !choices.some(([, choice]) => choice === "@link");
  const game = await asHost("/api/games", { body: { ...body, seats, hot_seat: allHere && mine.length > 1 } });
  keepLinks(game, mine);
  if (allHere) return openSeats(game.id, mine);
  await showLinks(game.id);
  await refresh();
}

const setupForm = (name) => asHost(`/api/lobby/setup?${new URLSearchParams({ scenario: name })}`);

/** Listen for a click or the like, one at a time, and show any refusal. */
function when(type, selector, action) {
  let busy = false;
  on(type, selector, async (element, event) => {
    if (type === "submit") event.preventDefault();
    if (busy) return toast("Still at work on that.", "plain");
    busy = true;
    await acts(attempt(() => action(element, element.closest("[data-game]")?.dataset.game))).finally(() => (busy = false));
  });
}

when("click", "[data-quick]", async (button) => {
  const template = document.createElement("template");
  template.innerHTML = await setupForm(button.dataset.quick);
  await start(formValues(template.content.querySelector("form")));
});

when("click", "[data-scenario]", async (button) => {
  showSheet(await setupForm(button.dataset.scenario));
  const second = sheet.querySelectorAll(".sides select")[1];
  if (button.matches("[data-friend]")) second.value = "@link";
});

when("submit", "#setup", (form) => start(formValues(form)));
when("click", "[data-game] [data-links]", (_, id) => showLinks(id));
when("click", "[data-game] [data-resume]", (_, id) => (linksOf(id).mine.length ? openSeats(id, linksOf(id).mine) : showLinks(id)));

/** Seats that were not this browser's hold a friend's secrets, so everyone hears that they were opened. */
async function announce(button, id, seats) {
  if (button.closest("[data-over], [data-hot-seat]")) return;
  for (const seat of seats) await asHost(`/api/games/${id}/visits`, { body: { seat } });
}

async function sitInAll(button, id) {
  const seats = Object.keys(linksOf(id).seats);
  await announce(button, id, seats);
  sit(id, seats);
}

when("click", "#sheet [data-sit-all]", sitInAll);
when("click", "#sheet [data-sit]", async (button, id) => {
  const { seat } = button.closest("[data-seat]").dataset;
  const { mine } = linksOf(id);
  if (button.closest("[data-hot-seat]")) return sitInAll(button, id);
  if (mine.includes(seat)) return openSeats(id, mine);
  const question = `This is the seat of ${nameOf(seat)}, and you will see its secrets. Every player will be told that you opened it.`;
  if (mine.length && !button.closest("[data-over]") && !(await confirmFirst(question, "Open it, and tell them"))) return;
  await announce(button, id, [seat]);
  (mine.length ? openSeats : sit)(id, [seat]);
});
on("focusin", "#sheet input[readonly]", (field) => field.select());

when("click", "#sheet [data-new-link]", async (button, id) => {
  const seat = button.closest("[data-seat]").dataset.seat;
  const replace = button.dataset.newLink === "replace";
  if (replace && !(await confirmFirst("Make a new link to this seat? Its old links will stop working.", "Reissue"))) return;
  keepLinks({ id, seats: { [seat]: await asHost(`/api/games/${id}/links`, { body: { seat, replace } }) } });
  await showLinks(id);
});

when("click", "[data-game] [data-export]", async (button, id) => {
  const reveal = !button.closest("[data-over]");
  if (reveal && !(await confirmFirst("This game is unfinished. The file will show every side's secrets.", "Export anyway"))) return;
  await download(`/api/saved/${id}/export?reveal=${reveal}`, { token: hostToken() });
});

when("click", "[data-title] [data-delete]", async (button) => {
  const [id, title] = [button.dataset.delete, button.closest("[data-title]").dataset.title];
  if (!(await confirmFirst(`Delete “${title}” for good? This cannot be undone.`, "Delete"))) return;
  await asHost(`/api/saved/${id}`, { method: "DELETE" });
  forgetLinks(id);
  await refresh();
});

/** Send the chosen files. Refusals stay on the page, since they name a key to go and mend. */
async function upload(input, send) {
  let left = [...input.files];
  const arrived = [];
  let problems = [];
  input.value = "";
  // A scenario may need a card that comes after it, so go round again while anything is being taken.
  for (let before = Infinity; left.length && left.length < before; ) {
    before = left.length;
    problems = [];
    for (const file of left) {
      try {
        arrived.push(await send(file));
        left = left.filter((other) => other !== file);
      } catch (error) {
        problems.push(Object.assign(document.createElement("p"), { className: "note danger", textContent: error.message }));
      }
    }
  }
  document.getElementById("file-problems").replaceChildren(...problems);
  problems[0]?.scrollIntoView({ block: "nearest" });
  // A file that the host chose not to put in another's place gives nothing.
  return arrived.filter(Boolean);
}

when("change", "[data-add-files]", async (input) => {
  const added = await upload(input, addFile);
  if (added.length) toast(`Added ${added.map(({ file }) => file).join(", ")}.`);
  await refresh();
});

when("change", "#lobby [data-import]", async (input) => {
  const [arrived] = await upload(input, (file) => asHost("/api/imports", { body: file }));
  if (!arrived) return;
  [arrived, ...arrived.games].forEach((saved) => keepLinks(saved, saved.hot_seat ? Object.keys(saved.seats) : []));
  toast(`Imported ${arrived.title}.`);
  await refresh();
  if (!arrived.document && !arrived.hot_seat) await showLinks(arrived.id);
});

function enter() {
  if (location.hash.length > 1 && location.hash !== "#main") {
    setHostToken(decodeURIComponent(location.hash.slice(1).replace(/%(?![0-7][0-9a-f])/gi, "%25")));
    // Out of the address bar, where a friend looking at the screen could read it.
    history.replaceState(null, "", "/");
  }
  keepFresh();
}

addEventListener("hashchange", enter);
addEventListener("pageshow", (event) => event.persisted && keepFresh());
document.addEventListener("visibilitychange", () => document.hidden || keepFresh());
setInterval(() => document.hidden || keepFresh(), POLL_MILLISECONDS);
enter();
