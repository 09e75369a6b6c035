// A battle's page: the camera, the pointer and the keys. It holds no rule: the server draws every consequence.

import { table } from "../seat.js";
import { byId, on } from "../ui.js";
import { boxOf, Camera, middleOf } from "./camera.js";
import * as cursor from "./cursor.js";
import { whenDrawn } from "./draft.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const PAN_PIXELS = 80;
const SETTLED_PIXELS = 110;
// Pixels. A far track is left out of the frame rather than make the squares too small to hit.
const SMALLEST_SQUARE = 17;
const SMALLEST_LIT_SQUARE = 24;
// Pixels. What a finger must hit is drawn this large, if all that the decision needs still fits.
const FINGER = 38;
// A tap this near to a square that can be chosen chooses it.
const FINGERS_REACH = 28;
const BY_FINGER = matchMedia("(pointer: coarse), (max-width: 44rem)");
// Squares to a box's side.
const BOX = 5;

const resized = new ResizeObserver(() => {
  if (!camera) return;
  camera.stay();
  camera.set(camera);
  if (following && !displaced && lively(table.view)) frame(true, true);
});
// A player's chart holds still while the others decide. The referee's and a crew's keep up with them.
const lively = (view) => view.prompt || view.over || view.table.awaited || view.table.crew;

let camera = null;
// While it is following, the camera frames each new decision. Until then it stays where the player has put it.
let following = true;
let displaced = false;
let framed = "";
let touching = false;
let deciding = "";

function follow(wanted) {
  following = wanted;
  byId("follow").setAttribute("aria-pressed", wanted);
}

/** The chart's frames, each within the next. A mouse has no need to come closer than the decision's own. */
function frames() {
  const { needed, focus, frame, wider } = camera.svg.dataset;
  return [BY_FINGER.matches ? needed : focus, focus, frame, wider].map((box) => boxOf(box ?? frame));
}

function wantedView() {
  const boxes = frames();
  const [closest, , close, wide] = boxes.map((box) => camera.scaleFor(box));
  const spot = document.querySelector(".spot");
  const least = (spot?.matches(".lit") ? SMALLEST_LIT_SQUARE : SMALLEST_SQUARE) / camera.unit;
  const forFingers = spot && BY_FINGER.matches ? Math.min(closest, FINGER / cursor.boxOfSpot(spot)[2]) : 0;
  return camera.fitting(boxes, Math.max(forFingers, Math.min(close, Math.max(least, wide))));
}

/** With `lazily`, a view that is nearly right is left alone, so that the chart does not fidget. */
function frame(glide = true, lazily = false) {
  [framed, displaced] = [frames().join(), false];
  const to = wantedView();
  const shift = Math.hypot(to.x - camera.x, to.y - camera.y) * camera.scale;
  const near = shift < SETTLED_PIXELS && camera.scale < to.scale * 1.15;
  if (!(lazily && near && !camera.gliding && suits(to, 1.15))) camera.go(to, glide);
}

/** The view holds the decision, and the best one is no more than `times` as close. Fingers need all the size they can get. */
const suits = (best, times) => camera.holds(frames()[0]) && best.scale <= camera.scale * (BY_FINGER.matches ? 1.02 : times);

function moved(byHand) {
  displaced ||= byHand;
  // Hatching keeps its size on the screen, or it would be lost on the whole sheet.
  byId("hatch").setAttribute("patternTransform", `scale(${1 / camera.scale})`);
  const [width, height] = camera.room.map((pixels) => pixels / camera.scale);
  cursor.setBox(byId("in-view"), [camera.x - width / 2, camera.y - height / 2, width, height]);
}

function showPane(name) {
  byId("battle").dataset.pane = name;
  for (const tab of document.querySelectorAll("[data-show-pane]")) {
    if (tab.dataset.showPane === name) tab.setAttribute("aria-current", "true");
    else tab.removeAttribute("aria-current");
  }
}

function aimCamera(view, newPrompt) {
  const svg = byId("chart");
  if (camera?.svg !== svg) {
    camera = new Camera(svg, byId("clearing"), moved);
    resized.disconnect();
    resized.observe(byId("clearing"));
    follow(following);
    return frame(false);
  }
  camera.stay();
  moved(false);
  if (!lively(view)) return;
  const outgrown = frames().join() !== framed && !displaced && !suits(wantedView(), 1.5);
  if (following && (newPrompt || outgrown)) frame(true, true);
  else if (newPrompt && document.querySelector(".spot.lit")) camera.reveal(frames()[0]);
}

table.on("render", (view, drawn) => {
  const orders = byId("orders");
  // A scan that goes with the move is a new decision too.
  const newPrompt = drawn.newPrompt || orders.dataset.kind !== deciding;
  deciding = orders.dataset.kind;
  if (newPrompt) {
    cursor.forget();
    orders.scrollTop = 0;
    // The rest of a message would be taken for shortcuts.
    const talking = document.activeElement.closest("#talk");
    if ((view.prompt || view.over) && !talking) {
      showPane("orders");
      orders.style.removeProperty("--last-height");
    }
    if (view.prompt && !talking && !document.querySelector("dialog[open]")) table.stage.querySelector("[data-autofocus]").focus({ preventScroll: true });
  }
  if (view.prompt) orders.style.setProperty("--last-height", `${orders.offsetHeight}px`);
  aimCamera(view, newPrompt);
  cursor.show();
});

table.on("clear", () => {
  camera?.halt();
  camera = null;
  cursor.forget();
});

const squareAt = ([x, y]) => [Math.round(x / camera.unit), Math.round(-y / camera.unit)];

/** The square under the pointer, named as the log names it. */
function readout([x, y]) {
  const [left, top, width, height] = boxOf(camera.svg.dataset.sheet).map((length) => length / camera.unit);
  const [column, row] = [Math.floor(x - left), Math.floor(-y - top)];
  if (column < 0 || row < 0 || column >= width || row >= height) return "";
  const box = camera.svg.querySelector(".box-names").children[Math.floor(row / BOX) * (width / BOX) + Math.floor(column / BOX)];
  return `${box.textContent}-${(column % BOX) + 1}-${(row % BOX) + 1}`;
}

/** A tap chooses the nearest spot within `reach` of a point, and never sends. Gives the spot's box. */
function tap([x, y], reach) {
  const [nearest] = [...document.querySelectorAll(".spot")]
    .map((spot) => {
      const box = cursor.boxOfSpot(spot);
      const [east, south] = middleOf(box);
      return { spot, box, away: Math.hypot(east - x, south - y) };
    })
    .sort((one, other) => one.away - other.away);
  if (!nearest || nearest.away > Math.max(reach, nearest.box[2] * 0.75)) return null;
  const { spot, box } = nearest;
  cursor.choose(spot);
  // Among squares too small to be sure of, come closer, so that a second tap can correct the first.
  if (box[2] * camera.scale < SMALLEST_LIT_SQUARE) {
    displaced = true;
    camera.centre(box, FINGER / box[2]);
  }
  return box;
}

const pointing = () => byId("point")?.getAttribute("aria-pressed") === "true";

/** Pointing again at the same square stops pointing. */
function pointAt(square) {
  const { you, pointers } = table.view.table.crew;
  byId("point").setAttribute("aria-pressed", false);
  table.command({ kind: "point", at: `${pointers[you]?.at}` === `${square}` ? null : square });
}

on("click", "#point", (button) => button.setAttribute("aria-pressed", !pointing()));
on("pointerdown", "#chart", (_, event) => (touching = event.pointerType !== "mouse"));
on("pointermove", "#chart", (_, event) => {
  if (event.pointerType !== "mouse" || event.buttons) return;
  cursor.hover(event.target.closest(".spot"));
  byId("readout").textContent = readout(squareAt(camera.pointAt(event)));
});
on("pointerout", "#chart", (svg, event) => {
  if (svg.contains(event.relatedTarget)) return;
  cursor.hover(null);
  byId("readout").textContent = "";
});
on("click", "#chart", (_, event) => {
  if (camera.dragged) return;
  if (pointing()) return pointAt(squareAt(camera.pointAt(event)));
  if (touching) return tap(camera.pointAt(event), FINGERS_REACH / camera.scale);
  const spot = event.target.closest(".spot");
  if (spot) cursor.click(spot);
});
on("click", "#locator", (svg, { clientX, clientY }) => {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(svg.getScreenCTM().inverse());
  camera.centre(tap([x, y], Infinity), Math.max(camera.scale, FINGER / camera.unit));
  displaced = true;
});
on("click", "#commit:not([data-order], [data-open])", cursor.commit);
on("click", "[data-zoom]", (button) => camera.zoom(Number(button.dataset.zoom)));
on("click", "[data-show-pane]", (button) => showPane(button.dataset.showPane));
on("click", "#whole-sheet", () => {
  displaced = true;
  camera.show(boxOf(camera.svg.dataset.sheet));
});
on("click", "#follow", () => {
  follow(!following);
  if (following) frame();
});
// After a click on a setting, Enter still sends the order rather than pressing that button again.
on("click", "#orders [data-set], .lens button", (_, event) => event.detail && byId("plot").focus({ preventScroll: true }));

on("input", "input.face", (field) => field.value && field.checkValidity() && field.nextElementSibling?.focus());

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (!camera || event.ctrlKey || event.metaKey || event.altKey) return;
  if (document.querySelector("dialog[open]") || target.matches("input, select, textarea")) return;
  if (ARROWS[key]) {
    if (target.closest("#log, #ships")) return;
    const [east, north] = ARROWS[key];
    if (event.shiftKey || pointing() || !document.querySelector(".spot")) camera.pan(east * PAN_PIXELS, -north * PAN_PIXELS);
    else whenDrawn(() => camera.reveal(cursor.boxOfSpot(cursor.step(ARROWS[key], squareAt([camera.x, camera.y])))));
    byId("plot").focus({ preventScroll: true });
  } else if (key === "Enter" || key === " ") {
    if (target !== byId("plot") && target !== document.body) return;
    if (pointing()) pointAt(squareAt([camera.x, camera.y]));
    else cursor.enter();
  } else {
    const name = key === "=" ? "+" : key.length === 1 ? key.toLowerCase() : key;
    const button = () => document.querySelector(`[data-key="${CSS.escape(name)}"]`);
    if (!button()) return;
    whenDrawn(() => button()?.click());
  }
  event.preventDefault();
});
