// Pan and zoom for a chart. The chart may lie under panels: `clearing` is the element that marks what is left in view.

import { tidy } from "./captions.js";

const GLIDE_MILLISECONDS = 520;
const DRAG_PIXELS = 8;
const MARGIN_PIXELS = 8;
// Pixels to a square, unless the chart has its own in data-closest, data-unasked and data-furthest.
const CLOSEST = 90;
const CLOSEST_UNASKED = 44;
const FURTHEST = 2.5;

export const boxOf = (text) => text.split(" ").map(Number);

export const middleOf = ([left, top, width, height]) => [left + width / 2, top + height / 2];

/** Along one axis: shift a view's middle until it is within `slack` of a span's. */
const towards = (middle, start, length, slack) => Math.max(start + length / 2 - slack, Math.min(start + length / 2 + slack, middle));

export class Camera {
  /** `onMove(byHand)` hears of each change. */
  constructor(svg, clearing = svg, onMove = () => {}) {
    Object.assign(this, { svg, clearing, onMove, unit: Number(svg.dataset.unit), x: 0, y: 0, scale: 1, dragged: false });
    const { closest = CLOSEST, unasked = CLOSEST_UNASKED, furthest = FURTHEST } = svg.dataset;
    Object.assign(this, { closest: closest / this.unit, unasked: unasked / this.unit, furthest: furthest / this.unit });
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
    this.corner = { left, top };
    this.svg.setAttribute("viewBox", `${left} ${top} ${whole.width / scale} ${whole.height / scale}`);
    this.svg.style.setProperty("--px", 1 / scale);
    tidy(this.svg);
    this.onMove(byHand);
  }

  /** The clearing may have changed. The drawing stays where it is on the screen. */
  stay() {
    if (!this.corner) return;
    const [whole, clear] = [this.svg.getBoundingClientRect(), this.clearing.getBoundingClientRect()];
    this.x = this.corner.left + (clear.left + clear.width / 2 - whole.left) / this.scale;
    this.y = this.corner.top + (clear.top + clear.height / 2 - whole.top) / this.scale;
  }

  get room() {
    const { width, height } = this.clearing.getBoundingClientRect();
    return [width - MARGIN_PIXELS, height - MARGIN_PIXELS];
  }

  /** The scale at which a box just fits. */
  scaleFor([, , width, height]) {
    const [across, down] = this.room;
    return Math.max(this.furthest, Math.min(across / width, down / height, this.unasked));
  }

  /** The view that shows most of some boxes, each within the next, and least of what is off the sheet. The first matters most. */
  fitting(boxes, scale = this.scaleFor(boxes.at(-1))) {
    const sheet = boxOf(this.svg.dataset.sheet);
    const [x, y] = this.room.map((pixels, axis) => {
      const room = pixels / scale;
      const onSheet = towards(middleOf(boxes.at(-1))[axis], sheet[axis], sheet[axis + 2], Math.max(0, (sheet[axis + 2] - room * 0.9) / 2));
      return boxes.reduceRight((middle, box) => towards(middle, box[axis], box[axis + 2], Math.abs(room - box[axis + 2]) / 2), onSheet);
    });
    return { x, y, scale };
  }

  show(box, glide = true) {
    this.go(this.fitting([box]), glide);
  }

  holds([left, top, width, height]) {
    const clear = this.clearing.getBoundingClientRect();
    const across = Math.abs(left + width / 2 - this.x) + width / 2;
    const down = Math.abs(top + height / 2 - this.y) + height / 2;
    return across * this.scale <= clear.width / 2 && down * this.scale <= clear.height / 2;
  }

  /** Pan to a box, if it is not all in view. */
  reveal(box) {
    if (!this.holds(box)) this.centre(box);
  }

  centre(box, scale = this.scale) {
    const [x, y] = middleOf(box);
    this.go({ x, y, scale });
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
    const scale = Math.min(this.closest, Math.max(this.furthest, this.scale * factor));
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
