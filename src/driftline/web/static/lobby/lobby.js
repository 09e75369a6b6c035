// The lobby. The host's token never learns who is awaited: "your move" is asked with this browser's own seats.

import { call } from "../api.js";
import { asHost, exportSaved, forgetLinks, hostToken, keepLinks, linksOf, openSeats, setHostToken } from "../host.js";
import { loadParts, morph } from "../morph.js";
import { followOwn, hostRematch, ownTokens } from "../rematch.js";
import { addFile } from "../shelf.js";
import { chip, showLinks, showSheet, start, when } from "../starting.js";
import { attempt, confirmFirst, formValues, make, refusalNote, toast } from "../ui.js";
import "./quick.js";
import { openShelf } from "./shelves.js";

const POLL_MILLISECONDS = 5000;
const lobby = document.getElementById("lobby");
const followed = new Set();

/** Draw the lobby again. An offer's script may call it. */
export async function refresh() {
  const page = await asHost("/api/lobby");
  await loadParts(page);
  const first = !lobby.children.length;
  morph(lobby, page.html);
  if (first) openShelf();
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
  document.getElementById("hero").hidden = Boolean(document.getElementById("returning"));
}

async function showMove(row) {
  const { game: id, follows } = row.dataset;
  // A friend started this rematch, so this browser has yet to fetch its own link.
  if (follows && !linksOf(id).mine.length && ownTokens(follows).length && !followed.has(id)) {
    followed.add(id);
    await followOwn(follows).catch(() => {});
  }
  const { seats, mine } = linksOf(id);
  const awaited = [];
  for (const seat of mine) {
    try {
      if ((await call(`/api/games/${id}/view?unwatched`, { token: seats[seat].token })).prompt) awaited.push(seat);
    } catch (error) {
      if (error.status === 401) keepLinks({ id, seats: {} }, linksOf(id).mine.filter((other) => other !== seat));
    }
  }
  const mark = awaited.length ? chip("● Your move", "ours") : chip(mine.includes("referee") ? "You referee" : "Waiting");
  row.querySelector("[data-move]").replaceChildren(mine.length ? mark : "");
  row.querySelector("[data-resume]").classList.toggle("primary", awaited.length > 0);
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

const setupForm = (name) => asHost(`/api/lobby/setup?${new URLSearchParams({ scenario: name })}`);

when("click", "[data-quick]", async (button) => {
  const template = make("template", { innerHTML: await setupForm(button.dataset.quick) });
  await start(formValues(template.content.querySelector("form")));
});

when("click", "[data-next]", (button) => start(JSON.parse(button.dataset.next)));
when("click", "[data-scenario]", async (button) => showSheet(await setupForm(button.dataset.scenario)));
when("click", "[data-friend]", async () => {
  showSheet(await setupForm("duel")).querySelectorAll(".sides select")[1].value = "@link";
});

when("click", "[data-game] [data-again]", async (button, id) => {
  const game = await hostRematch(id, button.dataset.again === "swap");
  const people = Object.keys(game.seats);
  if (ownTokens(id).length) await followOwn(id).catch(() => {});
  if (!linksOf(game.id).mine.length && (people.length === 1 || game.hot_seat)) keepLinks(game, people);
  const { mine } = linksOf(game.id);
  if (mine.length && people.length <= mine.length) return openSeats(game.id, mine);
  await showLinks(game.id);
  await refresh();
});

when("click", "[data-game] [data-links]", (_, id) => showLinks(id));
when("click", "[data-game] [data-export]", async (button, id) => {
  const reveal = !button.closest("[data-over]");
  if (reveal && !(await confirmFirst("This game is unfinished. The file will show every side's secrets.", "Export anyway"))) return;
  await exportSaved(id, reveal);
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
        problems.push(refusalNote(error));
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
  const named = new URLSearchParams(location.search).get("scenario");
  if (!named) return;
  history.replaceState(null, "", "/");
  attempt(async () => showSheet(await setupForm(named)));
}

document.addEventListener("game-started", keepFresh);
addEventListener("hashchange", enter);
addEventListener("pageshow", (event) => event.persisted && keepFresh());
document.addEventListener("visibilitychange", () => document.hidden || keepFresh());
setInterval(() => document.hidden || keepFresh(), POLL_MILLISECONDS);
enter();
