// Choosing a square. The server sends each as a `.spot`, with its preview, so that pointing at one asks it nothing.
//
//   data-at="x,y"    data-note: what has the same data-shown is shown    data-area: the outline to draw
//   data-send: the order that it makes    data-warning: ask first    data-sets: the key of the draft that it fills
//   data-first: the cursor starts here    data-chosen: it is in the draft already, so taking it again sends that

import { table } from "../seat.js";
import { confirmFirst } from "../ui.js";
import { boxOf } from "./camera.js";
import { amend, whenDrawn } from "./draft.js";

const SIDES = ["x", "y", "width", "height"];

// The square that the keyboard or a tap has picked, and the one under the mouse, each as "x,y".
let picked = null;
let hovered = null;

const spotAt = (at) => (at ? document.querySelector(`.spot[data-at="${at}"]`) : null);
const resting = () => spotAt(picked) ?? document.querySelector(".spot[data-first]");
const squareOf = (spot) => spot.dataset.at.split(",").map(Number);

export const boxOfSpot = (spot) => SIDES.map((side) => Number(spot.getAttribute(side)));

export function forget() {
  picked = hovered = null;
}

export function show() {
  const spot = spotAt(hovered) ?? resting();
  const note = spot?.dataset.note ?? document.querySelector("[data-otherwise]")?.dataset.otherwise;
  for (const each of table.stage.querySelectorAll("[data-shown]")) each.classList.toggle("on", each.dataset.shown === note);
  const cursor = document.getElementById("cursor");
  cursor.setAttribute("class", !spot ? "" : spot.dataset.area ? "on wide" : "on");
  const box = spot && (spot.dataset.area ? boxOf(spot.dataset.area) : boxOfSpot(spot));
  box?.forEach((value, index) => cursor.setAttribute(SIDES[index], value));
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

/** A move is made only once it has been shown. A finger cannot hover, so its first tap only shows it. */
export function click(spot) {
  const { at, send } = spot.dataset;
  const seen = !send || at === hovered || at === picked;
  pick(spot);
  if (seen) send ? whenDrawn(() => take(spotAt(at))) : take(spot);
}

/** Enter: take the square under the cursor, or else send the order. */
export function enter() {
  whenDrawn(() => {
    const spot = spotAt(hovered)?.dataset.send ? spotAt(hovered) : resting();
    if (spot) take(spot);
    else document.getElementById("commit")?.click();
  });
}

export const commit = () => take(resting());

async function take(spot) {
  if (!spot) return;
  const { at, send, sets, warning, chosen } = spot.dataset;
  const prompt = table.view.prompt?.id;
  if (chosen !== undefined) return document.getElementById("commit").click();
  if (sets) return amend({ [sets]: at }).then(() => prompt === table.view?.prompt?.id && (picked = null));
  if (warning && !(await confirmFirst(`${warning} Make it anyway?`, "Make the move"))) return;
  if (prompt === table.view?.prompt?.id) table.order(JSON.parse(send));
}
