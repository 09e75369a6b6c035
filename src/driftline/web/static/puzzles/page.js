// The page of all puzzles. `?after=NAME` goes straight on to the next one.

import { asHost, hostToken } from "../host.js";
import { acts, goTo } from "../press.js";
import { attempt, on } from "../ui.js";
import { newPuzzle } from "./opening.js";

const cards = [...document.querySelectorAll("[data-puzzle]")];

async function tick() {
  document.getElementById("guest").hidden = Boolean(hostToken());
  for (const card of cards) card.disabled = !hostToken();
  const known = hostToken() && (await attempt(() => asHost("/api/puzzles")));
  if (!known) return;
  for (const card of cards) {
    card.classList.toggle("solved", known.solved.includes(card.dataset.puzzle));
    card.classList.toggle("daily", known.today === card.dataset.puzzle);
  }
  document.getElementById("tally").textContent = `${known.solved.length} of ${cards.length} solved.`;
}

async function enter() {
  const after = new URLSearchParams(location.search).get("after");
  // Back then leads here, and not on to yet another.
  history.replaceState(null, "", "/puzzles");
  const next = after && hostToken() && (await attempt(() => newPuzzle(after, true)));
  if (next) goTo(next);
  else tick();
}

on("click", "[data-puzzle]", (card) => acts(attempt(async () => goTo(await newPuzzle(card.dataset.puzzle)))));
addEventListener("pageshow", (event) => event.persisted && tick());
enter();
