// The hint and the overlay. Each is fetched only when the player asks.

import { table } from "../seat.js";
import { attempt, byId, on } from "../ui.js";
import * as cursor from "./cursor.js";
import { amend } from "./draft.js";

// The admiral picks a start and a patrol from this, so no enemy can work out what a hint said.
const SEED = crypto.getRandomValues(new Uint32Array(1))[0] % 1e9;

let shading = false;
let shadedAt = null;

async function shade() {
  byId("overlay")?.setAttribute("aria-pressed", shading);
  const view = table.view;
  const wanted = shading && !view.over ? view.cursor : null;
  if (wanted === shadedAt) return;
  shadedAt = wanted;
  const shapes = wanted ? await attempt(() => table.call("overlay")) : "";
  if (wanted === shadedAt && view.table.seat === table.view?.table.seat) byId("likelihood").innerHTML = shapes ?? "";
}

on("click", "#overlay", () => {
  shading = !shading;
  shade();
});

on("click", "#hint", async (button) => {
  const seat = table.view.table.seat;
  button.setAttribute("aria-busy", "true");
  const move = byId("unplan")?.dataset.move ?? "";
  const hint = await attempt(() => table.call(`hint?${new URLSearchParams({ seed: SEED, move })}`));
  button.removeAttribute("aria-busy");
  if (!hint || hint.prompt !== table.view?.prompt?.id || seat !== table.view.table.seat) return;
  cursor.forget();
  amend({ proposal: JSON.stringify(hint.order), move }, true);
  byId("advice").textContent = hint.reason;
  byId("plot").focus({ preventScroll: true });
});

table.on("render", (_, { newPrompt }) => {
  if (newPrompt) byId("advice")?.replaceChildren();
  shade();
});
table.on("clear", () => ([shading, shadedAt] = [false, null]));
