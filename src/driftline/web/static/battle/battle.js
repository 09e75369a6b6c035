// A battle's page: the camera, the pointer and the keys. It holds no rule: the server draws every consequence.

import { table } from "../seat.js";
import { on } from "../ui.js";
import { boxOf, Camera } from "./camera.js";
import { tidy } from "./captions.js";
import * as cursor from "./cursor.js";
import { whenDrawn } from "./draft.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const PAN_PIXELS = 80;
const SETTLED_PIXELS = 110;
// Pixels. A far track is left out of the frame rather than make the squares too small to hit.
const SMALLEST_SQUARE = 17;
const SMALLEST_LIT_SQUARE = matchMedia("(pointer: coarse)").matches ? 28 : 24;
// Squares to a box's side.
const BOX = 5;

const byId = (id) => document.getElementById(id);
const resized = new ResizeObserver(() => camera && (following && !displaced ? frame(false) : camera.set(camera)));

let camera = null;
// While it is following, the camera frames each new decision. Until then it stays where the player has put it.
let following = true;
let displaced = false;
let framed = "";
let touching = false;

function follow(wanted) {
  following = wanted;
  byId("follow").setAttribute("aria-pressed", wanted);
}

const fitting = (box) => camera.fitting(boxOf(box), byId("news").offsetTop + byId("news").offsetHeight, byId("follow").offsetHeight);

/** With `lazily`, a view that is nearly right is left alone, so that the chart does not fidget. */
function frame(glide = true, lazily = false) {
  [framed, displaced] = [camera.svg.dataset.frame, false];
  const [close, wide] = [framed, camera.svg.dataset.wider].map(fitting);
  const least = (document.querySelector(".spot.lit") ? SMALLEST_LIT_SQUARE : SMALLEST_SQUARE) / camera.unit;
  const to = wide.scale >= least ? wide : camera.leaning(close, wide, least);
  const shift = Math.hypot(to.x - camera.x, to.y - camera.y) * camera.scale;
  const near = shift < SETTLED_PIXELS && Math.abs(Math.log(to.scale / camera.scale)) < 0.15;
  if (!(lazily && near && !camera.gliding && camera.holds(boxOf(framed)))) camera.go(to, glide);
}

function showPane(name) {
  byId("battle").dataset.pane = name;
  for (const tab of document.querySelectorAll("[data-show-pane]")) {
    if (tab.dataset.showPane === name) tab.setAttribute("aria-current", "true");
    else tab.removeAttribute("aria-current");
  }
}

const suits = (needed, wanted) => needed && camera.holds(boxOf(needed)) && fitting(wanted).scale < 1.5 * camera.scale;

function aimCamera(view, newPrompt) {
  const svg = byId("chart");
  if (camera?.svg !== svg) {
    camera = new Camera(svg, byId("window"), (byHand) => (displaced ||= byHand));
    resized.disconnect();
    resized.observe(byId("window"));
    follow(following);
    return frame(false);
  }
  // A player's chart holds still while the others decide. The referee's keeps up with them.
  if (!(view.prompt || view.over || view.table.awaited)) return;
  const { needed, frame: wanted } = svg.dataset;
  const outgrown = wanted !== framed && !displaced && !suits(needed, wanted);
  if (following && (newPrompt || outgrown)) frame(true, true);
  else if (newPrompt && document.querySelector(".spot.lit")) camera.reveal(boxOf(needed));
}

table.on("render", (view, { newPrompt }) => {
  aimCamera(view, newPrompt);
  if (newPrompt) {
    cursor.forget();
    byId("orders").scrollTop = 0;
    if (view.prompt || view.over) showPane("orders");
    if (view.prompt && !document.querySelector("dialog[open]")) table.stage.querySelector("[data-autofocus]").focus({ preventScroll: true });
  }
  if (view.prompt) byId("orders").style.setProperty("--last-height", `${byId("orders").offsetHeight}px`);
  cursor.show();
  tidy(camera.svg);
});

table.on("clear", () => {
  camera?.halt();
  camera = null;
  cursor.forget();
});

const squareAt = ([x, y]) => [Math.round(x / camera.unit), Math.round(-y / camera.unit)];

/** The square under the pointer, named as the log names it. The referee, who types squares, gets [x, y] too. */
function readout([x, y]) {
  const [left, top, width, height] = boxOf(camera.svg.dataset.sheet).map((length) => length / camera.unit);
  const [column, row] = [Math.floor(x - left), Math.floor(-y - top)];
  if (column < 0 || row < 0 || column >= width || row >= height) return "";
  const box = camera.svg.querySelector(".box-names").children[Math.floor(row / BOX) * (width / BOX) + Math.floor(column / BOX)];
  return `${box.textContent}-${(column % BOX) + 1}-${(row % BOX) + 1}${byId("override") ? ` [${x}, ${y}]` : ""}`;
}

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
on("click", "#chart .spot", (spot, event) => {
  // The second click of a double click would answer the next prompt unseen.
  const doubled = event.detail > 1 && spot.dataset.send && !touching;
  if (!camera.dragged && !doubled) cursor.click(spot);
});
on("click", "#commit:not([data-order], [data-open])", cursor.commit);
on("click", "[data-zoom]", (button) => camera.zoom(Number(button.dataset.zoom)));
on("click", "[data-show-pane]", (button) => showPane(button.dataset.showPane));
on("click", "#whole-sheet", () => {
  displaced = true;
  camera.go(fitting(camera.svg.dataset.sheet));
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
    if (event.shiftKey || !document.querySelector(".spot")) camera.pan(east * PAN_PIXELS, -north * PAN_PIXELS);
    else whenDrawn(() => camera.reveal(cursor.boxOfSpot(cursor.step(ARROWS[key], squareAt([camera.x, camera.y])))));
    byId("plot").focus({ preventScroll: true });
  } else if (key === "Enter" || key === " ") {
    if (target !== byId("plot") && target !== document.body) return;
    if (!event.repeat) cursor.enter();
  } else {
    const name = key === "=" ? "+" : key.length === 1 ? key.toLowerCase() : key;
    const button = () => document.querySelector(`[data-key="${CSS.escape(name)}"]`);
    if (!button()) return;
    whenDrawn(() => button()?.click());
  }
  event.preventDefault();
});
