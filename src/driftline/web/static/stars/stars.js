// The star map. The server draws it all: the sky once, the choices as they change, and worlds as they come into view.

import { boxOf, Camera } from "../battle/camera.js";
import { morph } from "../morph.js";
import { attempt } from "../ui.js";

// Pixels to a column of hexes, from which each is drawn.
const WORLDS_FROM = 14;
const EVERY_NAME_FROM = 30;
const FINE_FROM = 38;
const NAME_PIXELS = { letter: 6.4, line: 14 };
const SETTLE_MILLISECONDS = 90;
// How much is fetched beyond the window, as a share of it.
const SPARE = 0.2;
const PANS = { ArrowLeft: [-80, 0], ArrowRight: [80, 0], ArrowUp: [0, -80], ArrowDown: [0, 80] };
const ZOOMS = { in: 1.5, out: 1 / 1.5, "+": 1.5, "=": 1.5, "-": 1 / 1.5 };

const holds = (outer, inner) => [0, 1].every((axis) => outer[axis] <= inner[axis] && outer[axis] + outer[axis + 2] >= inner[axis] + inner[axis + 2]);

/** Several files as one upload: its body, and what to add to the query. */
export function bundle(files) {
  const named = files.map((file) => `${file.size}:${file.name.replaceAll("/", " ")}`);
  return { body: new Blob(files), files: named.join("/") };
}

export class StarMap {
  /** `load(query)` gives the HTML for `root`, or with `view` the worlds in a box. `drawn` hears of each drawing. */
  constructor(root, load, drawn = () => {}) {
    Object.assign(this, { root, load, drawn });
    const on = (type, selector, handler) =>
      root.addEventListener(type, (event) => {
        const element = event.target.closest(selector);
        if (type === "submit") event.preventDefault();
        if (element) attempt(() => handler(element, event));
      });
    on("click", "svg [data-world]", ({ dataset }) => this.camera.dragged || this.show({ world: dataset.world }));
    on("click", "#star-map", (_, event) => event.target.closest("[data-world]") || this.camera.dragged || this.closer(event));
    on("click", "button[data-world]", ({ dataset }) => this.go(dataset.world).then(() => this.find("#heading h2").focus()));
    on("click", "[data-start]", ({ dataset }) => this.show({ start: dataset.start }));
    on("click", "[data-avoid]", ({ dataset }) => this.show({ avoid: [this.choices.avoid, dataset.avoid].filter(Boolean).join(", ") }));
    on("click", "[data-lens]", ({ dataset: { lens } }) => (ZOOMS[lens] ? this.camera.zoom(ZOOMS[lens]) : this.camera.show(boxOf(this.svg.dataset[lens]))));
    on("change", "#atlas-choices", () => this.show());
    on("submit", "#atlas-choices", () => this.show());
    on("submit", "#find", async (form) => {
      await this.go(form.elements.find.value);
      form.reset();
      // A phone's keyboard would hide the map.
      this.find("#heading h2").focus({ preventScroll: true });
    });
    on("keydown", "#star-map", (_, event) => {
      if (PANS[event.key]) this.camera.pan(...PANS[event.key]);
      else if (ZOOMS[event.key]) this.camera.zoom(ZOOMS[event.key]);
      else return;
      event.preventDefault();
    });
    this.resizing = new ResizeObserver(() => this.camera.corner && this.camera.set(this.camera));
  }

  find(selector) {
    return this.root.querySelector(selector);
  }

  get svg() {
    return this.find("#star-map");
  }

  get choices() {
    return this.svg ? Object.fromEntries(new FormData(this.find("#atlas-choices"))) : {};
  }

  /** Draw it with some choices changed. Only the latest asking is shown. */
  async show(changes = {}) {
    const [asked, sky] = [(this.asked = {}), this.svg?.dataset.sky ?? ""];
    const html = await this.load(new URLSearchParams({ ...this.choices, sky, ...changes }));
    if (asked !== this.asked) return;
    morph(this.root, html);
    if (this.camera?.svg !== this.svg) {
      this.camera = new Camera(this.svg, this.find("#atlas-clearing"), () => this.moved());
      this.resizing.disconnect();
      this.resizing.observe(this.svg);
    }
    if (this.svg.dataset.sky !== sky) {
      this.fetched = null;
      this.find("#worlds").replaceChildren();
      this.frame(false);
    }
    this.drawn();
  }

  /** What it shows may have changed. */
  async refresh() {
    await this.show();
    this.fetched = null;
    this.moved();
  }

  async go(world) {
    await this.show({ world });
    this.frame(true);
  }

  /** Show the route if that is being read, and otherwise the chosen world. */
  frame(glide) {
    const { around, route } = this.svg.dataset;
    this.camera.show(boxOf((!this.find("#route").hidden && route) || around), glide);
  }

  /** From afar there are only dots, and a tap goes down to them. */
  closer(event) {
    const { camera } = this;
    if (camera.scale * camera.unit < WORLDS_FROM) camera.centre([...camera.pointAt(event), 0, 0], FINE_FROM / camera.unit);
  }

  moved() {
    const pixels = this.camera.scale * this.camera.unit;
    this.svg.setAttribute("class", `star-map ${pixels < WORLDS_FROM ? "far" : pixels < FINE_FROM ? "middling" : "near"}`);
    clearTimeout(this.settling);
    // A map that is out of reach keeps its dots, and tries again when it next moves.
    if (pixels >= WORLDS_FROM) this.settling = setTimeout(() => this.settle().catch((error) => error.status ?? reportError(error)), SETTLE_MILLISECONDS);
  }

  async settle() {
    const { svg } = this;
    if (!svg?.hasAttribute("viewBox")) return;
    const [left, top, width, height] = boxOf(svg.getAttribute("viewBox"));
    // What was fetched from afar is more than a close view can pan smoothly.
    if (!this.fetched || !holds(this.fetched, [left, top, width, height]) || this.fetched[2] > 3 * width) {
      const box = [left - SPARE * width, top - SPARE * height, (1 + 2 * SPARE) * width, (1 + 2 * SPARE) * height].map(Math.round);
      const [wanted, { sky }] = [(this.wanted = {}), svg.dataset];
      const html = await this.load(new URLSearchParams({ view: [sky.split(" ")[0], ...box].join(" ") }));
      if (wanted !== this.wanted || svg !== this.svg || sky !== svg.dataset.sky) return;
      this.find("#worlds").innerHTML = html;
      this.fetched = box;
    }
    this.thinNames();
  }

  /** Names keep their size as the map zooms. Those of great worlds are placed first, and any that would collide is left out. */
  thinNames() {
    const [{ scale, unit }, kept] = [this.camera, []];
    for (const name of [".major", ".minor"].flatMap((rank) => [...this.root.querySelectorAll(`#worlds ${rank}`)])) {
      const [x, y] = name.parentNode.getAttribute("transform").match(/-?[\d.]+/g).map((at) => at * scale);
      const half = (name.textContent.length * NAME_PIXELS.letter) / 2;
      const room = Math.max(NAME_PIXELS.line, 2 * (EVERY_NAME_FROM - scale * unit));
      const wanted = name.matches(".major") || scale * unit >= EVERY_NAME_FROM;
      const free = wanted && !kept.some((other) => Math.abs(other.y - y) < room && Math.abs(other.x - x) < other.half + half);
      if (free) kept.push({ x, y, half });
      name.classList.toggle("shown", free);
    }
  }
}
