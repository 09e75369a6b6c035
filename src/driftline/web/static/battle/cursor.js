// Choosing a square. The server sends each as a `.spot`, with its preview, so that pointing at one asks it nothing.
//
//   data-at="x,y"    data-note: what has the same data-shown is shown    data-area: the outline to draw
//   data-send: the order that it makes    data-warning: ask first    data-sets: the key of the draft that it fills
//   data-first: the cursor starts here    data-chosen: it is in the draft already, so Enter sends that
//   data-scans: a scan follows this move, and may be sent with it

import { table } from "../seat.js";
import { confirmFirst } from "../ui.js";
import { boxOf } from "./camera.js";
import { tidy } from "./captions.js";
import { amend, whenDrawn } from "./draft.js";
import { holds } from "./plan.js";

const SIDES = ["x", "y", "width", "height"];

// The square that the keyboard or a tap has picked, and the one under the mouse, each as "x,y".
let picked = null;
let hovered = null;

const spotAt = (at) => (at ? document.querySelector(`.spot[data-at="${at}"]`) : null);
const resting = () => spotAt(picked) ?? document.querySelector(".spot[data-first]");
const squareOf = (spot) => spot.dataset.at.split(",").map(Number);

export const boxOfSpot = (spot) => SIDES.map((side) => Number(spot.getAttribute(side)));

export const setBox = (rect, box) => box.forEach((value, index) => rect?.setAttribute(SIDES[index], value));

export function forget() {
  picked = hovered = null;
}

export function show() {
  const spot = spotAt(hovered) ?? resting();
  const note = spot?.dataset.note ?? document.querySelector("[data-otherwise]")?.dataset.otherwise;
  for (const each of table.stage.querySelectorAll("[data-shown]")) each.classList.toggle("on", each.dataset.shown === note);
  const cursor = document.getElementById("cursor");
  cursor.setAttribute("class", !spot ? "" : spot.dataset.area ? "on wide" : "on");
  if (spot) for (const id of ["cursor", "located"]) setBox(document.getElementById(id), spot.dataset.area ? boxOf(spot.dataset.area) : boxOfSpot(spot));
  tidy(document.getElementById("chart"));
}

export function hover(spot) {
  const at = spot?.dataset.at ?? null;
  if (at === hovered) return;
  hovered = at;
  show();
}

function pick(spot) {
  [picked, hovered] = [spot.dataset.at, null];
  show();
}

/** Move the cursor to the nearest spot in a direction. With no cursor yet, start near `middle`. */
export function step([east, north], middle) {
  const from = spotAt(hovered) ?? resting();
  const [x, y] = from ? squareOf(from) : middle;
  let best = { spot: from, cost: Infinity };
  for (const spot of document.querySelectorAll(".spot")) {
    const [toX, toY] = squareOf(spot);
    const along = (toX - x) * east + (toY - y) * north;
    const aside = Math.abs((toX - x) * north) + Math.abs((toY - y) * east);
    const cost = from ? (along > 0 ? along + 3 * aside : Infinity) : Math.abs(along) + aside;
    if (cost < best.cost) best = { spot, cost };
  }
  if (best.spot) pick(best.spot);
  return best.spot;
}

/** Put the cursor on a spot, and the spot in the draft. It sends nothing. */
export function choose(spot) {
  pick(spot);
  if (spot.dataset.sets) take(spot);
}

/** A mouse has shown a move by pointing at it, so its click makes the move. */
export function click(spot) {
  const { at, send } = spot.dataset;
  if (!send || at !== hovered) return choose(spot);
  pick(spot);
  whenDrawn(() => take(spotAt(at)));
}

/** Enter: take the square under the cursor, or else send the order. */
export function enter() {
  whenDrawn(() => {
    const spot = spotAt(hovered)?.dataset.send ? spotAt(hovered) : resting();
    if (spot && spot.dataset.chosen === undefined) take(spot);
    else document.getElementById("commit")?.click();
  });
}

export const commit = () => take(resting());

async function take(spot) {
  if (!spot) return;
  const { at, send, sets, warning } = spot.dataset;
  const prompt = table.view.prompt?.id;
  if (sets) return amend({ [sets]: at }).then(() => prompt === table.view?.prompt?.id && (picked = null));
  if (warning && !(await confirmFirst(`${warning} Make it anyway?`, "Make the move"))) return;
  if (prompt === table.view?.prompt?.id && !holds(spot)) table.order(JSON.parse(send));
}
