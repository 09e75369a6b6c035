// The editor's chart: choosing and dragging what is on it, and dropping things onto it from the palette.
//
// A grip has `data-grip`, `data-path`, `data-at` and `data-origin`, and `data-part` is the part that it belongs to.

import { boxOf, Camera } from "../battle/camera.js";
import { tidy } from "../battle/captions.js";
import { on } from "../ui.js";

const DRAG_PIXELS = 6;
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

const element = (id) => document.getElementById(id);
const squareOf = (text) => text.split(",").map(Number);
const plus = ([x, y], [dx, dy]) => [x + dx, y + dy];
const minus = ([x, y], [dx, dy]) => [x - dx, y - dy];
const dragOf = ({ grip, path, origin }, to) => ({ do: "drag", grip, path, origin: squareOf(origin), to });

/** Of the grips that overlap under a finger, the one whose middle is nearest, and of equals the chosen one. */
function gripUnder({ clientX, clientY }) {
  const away = (shape) => {
    const { x, y, width, height } = shape.getBoundingClientRect();
    return Math.hypot(x + width / 2 - clientX, y + height / 2 - clientY) - (shape.closest("[data-main]") ? 1 : 0);
  };
  const shapes = document.elementsFromPoint(clientX, clientY).filter((shape) => shape.closest("[data-grip]"));
  const [nearest] = shapes.filter((shape) => shape.matches(".hold")).sort((a, b) => away(a) - away(b));
  return (nearest ?? shapes[0])?.closest("[data-grip]");
}

export class Board {
  /** `preview(edit)` draws an edit without making it, and with none draws the draft again. */
  constructor({ choose, edit, preview }) {
    Object.assign(this, { choose, edit, preview });
    addEventListener("pointerdown", (event) => this.press(event), true);
    addEventListener("pointermove", (event) => this.move(event));
    addEventListener("pointerup", (event) => this.release(event));
    addEventListener("pointercancel", () => this.cancel());
    addEventListener("keydown", (event) => this.key(event));
    // What was dragged from the palette is not pressed as well.
    addEventListener("click", (event) => this.dropped && event.detail && event.stopImmediatePropagation(), true);
    on("click", "[data-zoom]", (button) => this.camera.zoom(Number(button.dataset.zoom)));
    on("click", "#whole-sheet", () => this.showSheet());
  }

  /** After each drawing. */
  drawn() {
    const svg = element("stage-chart");
    if (!svg) return;
    if (svg !== this.camera?.svg) {
      this.camera = new Camera(svg, element("clearing"), (byHand) => (this.byHand ||= byHand));
      new ResizeObserver(() => this.reframe()).observe(element("clearing"));
    }
    if (svg.dataset.sheet !== this.sheet) this.showSheet(false);
    tidy(svg);
  }

  showSheet(glide = true) {
    Object.assign(this, { sheet: this.camera.svg.dataset.sheet, byHand: false });
    const [left, top, width, height] = boxOf(this.sheet);
    const margin = this.camera.unit;
    this.camera.show([left - margin, top - margin, width + 2 * margin, height + 2 * margin], glide);
  }

  reframe() {
    if (this.byHand) this.camera.set(this.camera);
    else this.showSheet(false);
  }

  revealChosen() {
    const grip = document.querySelector("[data-main]");
    if (!grip) return;
    const [[x, y], { unit }] = [squareOf(grip.dataset.at), this.camera];
    this.camera.reveal([(x - 1) * unit, (-y - 1) * unit, 2 * unit, 2 * unit]);
  }

  squareAt([x, y]) {
    return [Math.round(x / this.camera.unit), Math.round(-y / this.camera.unit)];
  }

  get middle() {
    return this.squareAt([this.camera.x, this.camera.y]);
  }

  under(event) {
    return this.squareAt(this.camera.pointAt(event));
  }

  press(event) {
    this.dropped = false;
    if (!event.isPrimary) return this.cancel();
    const { target } = event;
    const [grip, tool] = [target.closest("#plot") && gripUnder(event), target.closest(".palette button")];
    if (event.button || !(tool || target.closest("#plot"))) return;
    const part = (grip ?? target).closest("[data-part]")?.dataset.part ?? "";
    this.held = { start: event, from: this.under(event), part, grip: grip && { ...grip.dataset }, tool: tool && JSON.parse(tool.dataset.edit) };
    if (!grip) return;
    // The camera would pan. The chart keeps the pointer, since the grip may be drawn anew under it.
    event.stopPropagation();
    element("plot").setPointerCapture(event.pointerId);
  }

  /** The edit that letting go here would make. */
  editAt(event) {
    const [{ grip, tool, from }, square] = [this.held, this.under(event)];
    if (tool) return document.elementFromPoint(event.clientX, event.clientY)?.closest("#plot") && { ...tool, near: square, exactly: true };
    if (grip) return dragOf(grip, ["vector", "radius"].includes(grip.grip) ? square : plus(squareOf(grip.at), minus(square, from)));
  }

  move(event) {
    const { held } = this;
    if (this.camera && (held || event.target.closest?.("#plot"))) element("readout")?.replaceChildren(this.under(event).join(", "));
    if (!held || !event.isPrimary) return;
    held.moved ||= Math.hypot(event.clientX - held.start.clientX, event.clientY - held.start.clientY) > DRAG_PIXELS;
    const edit = held.moved && this.editAt(event);
    this.mark(edit && this.under(event));
    if (!edit || JSON.stringify(edit) === held.previewed) return;
    held.previewed = JSON.stringify(edit);
    this.preview(edit);
  }

  release(event) {
    const { held } = this;
    if (!held) return;
    const edit = held.moved && this.editAt(event);
    if (!edit) this.cancel();
    this.held = null;
    this.mark(null);
    this.dropped = Boolean(held.tool && held.moved);
    if (edit) this.edit(edit);
    else if (!held.moved && !held.tool) this.choose(held.part);
  }

  cancel() {
    if (this.held?.previewed) this.preview();
    this.held = null;
    this.mark(null);
  }

  mark(square) {
    const cursor = element("cursor");
    cursor?.classList.toggle("on", Boolean(square));
    if (square) cursor.setAttribute("transform", `translate(${square[0] * this.camera.unit} ${-square[1] * this.camera.unit})`);
  }

  key(event) {
    if (event.key === "Escape") return this.cancel();
    if (!event.target.matches("#plot, .outline .line")) return;
    const chosen = document.querySelector(".outline [aria-current]")?.dataset.show;
    if (["Delete", "Backspace"].includes(event.key) && chosen) return this.edit({ do: "remove", path: chosen });
    if (!(event.key in STEPS) || !event.target.matches("#plot")) return;
    event.preventDefault();
    // Asked for when its turn comes, so that a run of keys adds up.
    this.edit(() => {
      const grip = document.querySelector("[data-main]")?.dataset;
      return grip && dragOf(grip, plus(squareOf(grip.at), STEPS[event.key]));
    });
  }
}
