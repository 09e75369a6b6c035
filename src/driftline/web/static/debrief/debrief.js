// The debrief's page. Its link holds the same tokens as the battle's, and `?side=` says whose debrief comes first.

import { call, newId, pause } from "../api.js";
import { keepLinks, openSeats } from "../host.js";
import { acts, goTo } from "../press.js";
import { Progress } from "../progress.js";
import { attempt, byId, make, on } from "../ui.js";
import { fitCharts } from "./report.js";

const BUSY_MILLISECONDS = 2000;

const gameId = location.pathname.split("/")[2];
const tokens = location.hash.slice(1).split(",").filter(Boolean);
const address = (path, side) => `/api/games/${gameId}/${path}?${new URLSearchParams({ seat: side.name })}`;
const working = byId("doing").textContent;

// A press that is sent twice names the same game. Coming back to the page, the next press names another.
let visit = newId();
addEventListener("pageshow", () => (visit = newId()));

function say(text, resumable = false) {
  byId("doing").textContent = text;
  byId("resume").hidden = !resumable;
}

function shown({ running }) {
  const report = document.querySelector(".debrief");
  byId("waiting").hidden = Boolean(report);
  if (!report) return running ? say(working) : say("The debrief was not finished.", true);
  fitCharts(report);
}

/** The sides that these tokens open. The referee's opens all. */
async function findSides() {
  const sides = new Map();
  for (const token of tokens) {
    const { table, briefing } = await call(`/api/games/${gameId}/view`, { token });
    const opened = (briefing?.sides ?? [{ name: table.seat }]).filter(({ name }) => name in table.players && [name, "referee"].includes(table.seat));
    for (const side of opened) sides.set(side.name, { ...side, token });
  }
  return [...sides.values()];
}

async function begin(progress, side) {
  for (;;) {
    try {
      return await progress.join(address("debrief", side));
    } catch (error) {
      if (error.status !== 429) throw error;
      say("The bots are busy with other work. Your debrief is next.");
      await pause(BUSY_MILLISECONDS);
    }
  }
}

function refused(error) {
  if (error.status === undefined) throw error;
  say(error.message, !error.status);
}

async function open() {
  if (!tokens.length) return say("This link is cut short. It has a # and a long code at its end: copy all of it.");
  const sides = await findSides();
  const side = sides.find(({ name }) => name === new URLSearchParams(location.search).get("side")) ?? sides[0];
  for (const each of sides.length > 1 ? sides : []) {
    const button = make("button", { className: "small", textContent: each.title });
    button.setAttribute("aria-pressed", each === side);
    button.addEventListener("click", () => each === side || goTo(`?${new URLSearchParams({ side: each.name })}${location.hash}`));
    byId("sides").append(button);
  }
  on("click", "[data-retry]", (button) => acts(attempt(() => retry(side, Number(button.dataset.retry)))));
  await begin(new Progress(byId("report"), "debrief", { token: side.token, shown, lost: () => shown({}) }), side);
}

async function retry(side, turn) {
  const game = await call(address("retries", side), { token: side.token, body: { id: visit, turn } });
  keepLinks(game, [side.name]);
  openSeats(game.id, [side.name]);
}

on("click", "#back", () => goTo(`/play/${gameId}${location.hash}`));
on("click", "#resume", () => location.reload());

open().catch(refused);
