// Sending a scan with the move. While that is switched on, choosing a square leads to the scan, and sends nothing yet.

import { recall, remember } from "../memory.js";
import { acts } from "../press.js";
import { table } from "../seat.js";
import { on } from "../ui.js";
import { amend } from "./draft.js";

const key = () => `plan:${table.id}:${table.view.table.seat}`;
// A game with deadlines is played apart, so there it starts switched on.
const planning = () => recall(key()) ?? Boolean(table.view.table.deadline);

function show() {
  document.getElementById("plan")?.setAttribute("aria-pressed", planning());
}

/** Gives whether the move is held back for its scan. */
export function holds(spot) {
  if (spot.dataset.scans === undefined || !document.getElementById("plan") || !planning()) return false;
  document.getElementById("advice")?.replaceChildren();
  acts(amend({ move: spot.dataset.send, proposal: "" }));
  return true;
}

table.on("render", show);
on("click", "#plan", (_, event) => {
  remember(key(), !planning());
  show();
  if (event.detail) document.getElementById("plot").focus({ preventScroll: true });
});
on("click", "#unplan", (button) => {
  document.getElementById("advice")?.replaceChildren();
  acts(amend({ move: "", proposal: button.dataset.move }));
});
