// Pan and zoom for a chart. The chart may lie under panels: `clearing` is the element that marks what is left in view.

import { tidy } from "./captions.js";

const GLIDE_MILLISECONDS = 520;
const DRAG_PIXELS = 6;
// Pixels to a square.
const CLOSEST = 90;
const CLOSEST_UNASKED = 36;
const FURTHEST = 2.5;

export const boxOf = (text) => text.split(" ").map(Number);

/** Along one axis: the middle of a view of `room` that holds a box, and as little as it can of what is off the sheet. */
function inward(start, length, sheetStart, sheetLength, room) {
  const towards = (wanted, middle, slack) => Math.max(middle - slack, Math.min(middle + slack, wanted));
  const onSheet = towards(start + length / 2, sheetStart + sheetLength / 2, Math.max(0, (sheetLength - room * 0.9) / 2));
  return towards(onSheet, start + length / 2, Math.max(0, (room - length) / 2));
}

export class Camera {
  /** `onMove(byHand)` hears of each change. */
  constructor(svg, clearing = svg, onMove = () => {}) {
    Object.assign(this, { svg, clearing, onMove, unit: Number(svg.dataset.unit), x: 0, y: 0, scale: 1, dragged: false });
    this.pointers = new Map();
    svg.addEventListener("wheel", (event) => this.wheel(event), { passive: false });
    svg.addEventListener("pointerdown", (event) => this.press(event));
    svg.addEventListener("pointermove", (event) => this.drag(event));
    for (const type of ["pointerup", "pointercancel"]) svg.addEventListener(type, (event) => this.pointers.delete(event.pointerId));
  }

  /** The point (x, y) is at the middle of the clearing, at `scale` pixels to a unit. */
  set({ x, y, scale }, byHand = false) {
    const [whole, clear] = [this.svg.getBoundingClientRect(), this.clearing.getBoundingClientRect()];
    if (!whole.width || !(scale > 0)) return;
    Object.assign(this, { x, y, scale });
    const left = x - (clear.left + clear.width / 2 - whole.left) / scale;
    const top = y - (clear.top + clear.height / 2 - whole.top) / scale;
    this.svg.setAttribute("viewBox", `${left} ${top} ${whole.width / scale} ${whole.height / scale}`);
    this.svg.style.setProperty("--px", 1 / scale);
    tidy(this.svg);
    this.onMove(byHand);
  }

  /** The view that shows a box, clear of some pixels at the top and the bottom of the clearing. */
  fitting([left, top, width, height], above = 0, below = 0) {
    const clear = this.clearing.getBoundingClientRect();
    const scale = Math.min((clear.width - 16) / width, (clear.height - above - below - 16) / height, CLOSEST_UNASKED / this.unit);
    const [west, north, across, down] = boxOf(this.svg.dataset.sheet);
    const x = inward(left, width, west, across, (clear.width - 16) / scale);
    const y = inward(top, height, north, down, (clear.height - above - below - 16) / scale);
    return { x, y: y + (below - above) / 2 / scale, scale };
  }

  /** From a view that just holds a box, draw back to `scale`, and spend the room gained on the way to another view. */
  leaning(close, towards, scale) {
    if (close.scale <= scale) return close;
    const clear = this.clearing.getBoundingClientRect();
    const lean = (axis, pixels) => {
      const slack = (pixels / 2) * (1 / scale - 1 / close.scale);
      return close[axis] + Math.max(-slack, Math.min(slack, towards[axis] - close[axis]));
    };
    return { x: lean("x", clear.width * 0.8), y: lean("y", clear.height * 0.8), scale };
  }

  show(box, glide = true) {
    this.go(this.fitting(box), glide);
  }

  holds([left, top, width, height]) {
    const clear = this.clearing.getBoundingClientRect();
    const across = Math.abs(left + width / 2 - this.x) + width / 2;
    const down = Math.abs(top + height / 2 - this.y) + height / 2;
    return across * this.scale <= clear.width / 2 && down * this.scale <= clear.height / 2;
  }

  /** Pan to a box, if it is not all in view. */
  reveal(box) {
    if (!this.holds(box)) this.go({ x: box[0] + box[2] / 2, y: box[1] + box[3] / 2, scale: this.scale });
  }

  go(to, glide = true) {
    this.halt();
    if (!glide || matchMedia("(prefers-reduced-motion: reduce)").matches) return this.set(to);
    const [from, began] = [{ x: this.x, y: this.y, scale: this.scale }, performance.now()];
    const step = () => {
      const time = Math.min(1, (performance.now() - began) / GLIDE_MILLISECONDS);
      const part = time * time * (3 - 2 * time);
      const between = (a, b) => a + (b - a) * part;
      this.set({ x: between(from.x, to.x), y: between(from.y, to.y), scale: 1 / between(1 / from.scale, 1 / to.scale) });
      this.gliding = time < 1 ? requestAnimationFrame(step) : null;
    };
    this.gliding = requestAnimationFrame(step);
  }

  halt() {
    cancelAnimationFrame(this.gliding);
    this.gliding = null;
  }

  /** The point of the drawing under a pointer. */
  pointAt({ clientX, clientY }) {
    const clear = this.clearing.getBoundingClientRect();
    return [
      this.x + (clientX - clear.left - clear.width / 2) / this.scale,
      this.y + (clientY - clear.top - clear.height / 2) / this.scale,
    ];
  }

  zoom(factor, [x, y] = [this.x, this.y]) {
    this.halt();
    const scale = Math.min(CLOSEST / this.unit, Math.max(FURTHEST / this.unit, this.scale * factor));
    const kept = this.scale / scale;
    this.set({ x: x + (this.x - x) * kept, y: y + (this.y - y) * kept, scale }, true);
  }

  /** By pixels, and never so far that the sheet is lost. */
  pan(across, down) {
    this.halt();
    const [left, top, width, height] = boxOf(this.svg.dataset.sheet);
    const x = Math.min(left + width, Math.max(left, this.x + across / this.scale));
    const y = Math.min(top + height, Math.max(top, this.y + down / this.scale));
    this.set({ x, y, scale: this.scale }, true);
  }

  wheel(event) {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 5 : 1);
    this.zoom(Math.exp(-Math.max(-200, Math.min(200, pixels)) / 500), this.pointAt(event));
  }

  press(event) {
    if (event.isPrimary) this.pointers.clear();
    this.dragged = this.pointers.size > 0;
    this.pointers.set(event.pointerId, event);
  }

  drag(event) {
    const last = this.pointers.get(event.pointerId);
    if (!last || !event.buttons) return;
    const apart = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
    if (!this.dragged && apart(event, last) < DRAG_PIXELS) return;
    this.dragged = true;
    this.svg.setPointerCapture(event.pointerId);
    const other = [...this.pointers.values()].find((each) => each.pointerId !== event.pointerId);
    if (other) this.zoom(apart(event, other) / (apart(last, other) || 1), this.pointAt(other));
    else this.pan(last.clientX - event.clientX, last.clientY - event.clientY);
    this.pointers.set(event.pointerId, event);
  }
}
