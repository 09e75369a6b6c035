// A document that is being edited, kept in this browser just as it was typed, with undo. `core/drafts.py` reads it.
//
// Inside its root, a field's name is its path, such as `turrets.0.mount`. `ui.rows` draws the buttons for rows.
// The buttons `[data-undo]` and `[data-redo]` may be anywhere. Fields inside `[data-undrafted]` are left alone.

import { recall, remember } from "./memory.js";
import { acts } from "./press.js";
import { attempt, on } from "./ui.js";

const TYPING_MILLISECONDS = 150;
const MOST_UNDONE = 50;
const FIELDS = "[name]:not([type=file], [data-undrafted] *)";
const TYPED_IN = "textarea, input:not([type=checkbox], [type=radio])";

const keysOf = (path) => path.split(".");
const isIndex = (key) => /^\d+$/.test(key);

export const valueAt = (value, path) => keysOf(path).reduce((part, key) => part?.[key], value);

export function setAt(value, path, item) {
  const keys = keysOf(path);
  const parent = keys.slice(0, -1).reduce((part, key, at) => (part[key] ??= isIndex(keys[at + 1]) ? [] : {}), value);
  parent[keys.at(-1)] = item;
}

export class Draft {
  /**
   * `ask(value)` fetches what the server draws for it, and `show(reply)` morphs that in, unless the draft has changed
   * meanwhile. `value` is undefined until something is kept or opened. Call `draw()` for the first drawing.
   */
  constructor(key, { root, ask, show }) {
    Object.assign(this, { key: `draft:${key}`, root, ask, show, past: [], future: [], changes: 0 });
    Object.assign(this, recall(this.key));
    this.listen();
  }

  /** One step that can be undone. `edit` alters a copy of the value. Steps of one `run` are undone together. */
  change(edit, run) {
    const value = structuredClone(this.value);
    edit(value);
    return this.open(value, run);
  }

  /** Put another document in its place, which can be undone too. */
  open(value, run) {
    if (JSON.stringify(value) === JSON.stringify(this.value)) return this.draw();
    if (this.value !== undefined && (!run || run !== this.run)) this.past = [...this.past, this.value].slice(-MOST_UNDONE);
    this.future = [];
    return this.become(value, run);
  }

  undo() {
    if (!this.past.length) return;
    this.future.push(this.value);
    return this.become(this.past.pop());
  }

  redo() {
    if (!this.future.length) return;
    this.past.push(this.value);
    return this.become(this.future.pop());
  }

  forget() {
    remember(this.key, undefined);
  }

  become(value, run) {
    Object.assign(this, { value, run, changes: this.changes + 1 });
    remember(this.key, { value, past: this.past, future: this.future });
    clearTimeout(this.timer);
    if (!run) return this.draw();
    this.timer = setTimeout(() => this.draw(), TYPING_MILLISECONDS);
  }

  async draw() {
    const { changes } = this;
    this.root.setAttribute("aria-busy", "true");
    const reply = await attempt(() => this.ask(this.value));
    if (changes !== this.changes) return;
    this.root.removeAttribute("aria-busy");
    if (reply !== undefined) {
      this.show(reply);
      for (const field of this.root.querySelectorAll(FIELDS)) showServed(field);
    }
    for (const button of document.querySelectorAll("[data-undo]")) button.disabled = !this.past.length;
    for (const button of document.querySelectorAll("[data-redo]")) button.disabled = !this.future.length;
  }

  listen() {
    const within = (type, selector, handler) =>
      on(type, selector, (element, event) => this.root.contains(element) && handler(element, event));
    const withRows = (path, edit) => {
      const keys = keysOf(path);
      const at = Number(keys.pop());
      return this.change((value) => edit(valueAt(value, keys.join(".")), at));
    };
    const focus = (selector) => this.root.querySelector(selector)?.focus();

    within("input", FIELDS, (field) => {
      const path = field.name.replace(/\[\]$/, "");
      this.change((value) => setAt(value, path, typedIn(field, this.root)), field.matches(TYPED_IN) && path);
    });
    within("focusout", "[name]", () => (this.run = undefined));
    within("click", "[data-step]", (button, event) => {
      // The label would raise a phone's keyboard.
      event.preventDefault();
      step(button.closest(".stepper"), Number(button.dataset.step));
    });
    within("keydown", ".stepper", (stepper, event) => {
      const way = { ArrowUp: 1, ArrowDown: -1 }[event.key];
      if (!way) return;
      event.preventDefault();
      step(stepper, way);
    });
    within("click", "[data-add-row]", async ({ dataset: { addRow: path }, value: row }) => {
      const rows = valueAt(this.value, path) ?? [];
      await acts(this.change((value) => setAt(value, path, [...rows, JSON.parse(row)])));
      focus(`[data-row="${path}.${rows.length}"] [name]`);
    });
    within("click", "[data-copy-row]", ({ dataset }) =>
      acts(withRows(dataset.copyRow, (rows, at) => rows.splice(at, 0, structuredClone(rows[at])))),
    );
    within("click", "[data-remove-row]", ({ dataset }) => acts(withRows(dataset.removeRow, (rows, at) => rows.splice(at, 1))));
    on("click", "[data-undo]", () => this.undo());
    on("click", "[data-redo]", () => this.redo());
    addEventListener("keydown", (event) => {
      const inDialog = event.target.closest?.("dialog") && !this.root.contains(event.target);
      if (!(event.ctrlKey || event.metaKey) || !/^[zy]$/i.test(event.key) || inDialog || this.root.matches("dialog:not([open])")) return;
      event.preventDefault();
      if (event.shiftKey || event.key === "y") this.redo();
      else this.undo();
    });
  }
}

function typedIn(field, root) {
  if (field.type !== "checkbox") return field.value;
  if (!field.name.endsWith("[]")) return field.checked;
  return [...root.querySelectorAll(`[name="${field.name}"]:checked`)].map(({ value }) => value);
}

/** The server drew it from the draft, so a field that shows anything else was typed in and then undone. */
function showServed(field) {
  if (field.matches("select")) field.selectedIndex = Math.max(0, [...field.options].findIndex((one) => one.defaultSelected));
  else if (field.matches("[type=checkbox], [type=radio]")) field.checked = field.defaultChecked;
  else if (field.matches(TYPED_IN) && field.value !== field.defaultValue) field.value = field.defaultValue;
}

/** By one up to 20, and then by the first digit: 90, 100, 200. */
function step(stepper, way) {
  const field = stepper.querySelector("input");
  const now = Number(field.value.replace(/,(?=\d{3})/g, "").replace(",", ".").replace("−", "-")) || 0;
  const reach = Math.abs(now + way / 2);
  const size = reach < 20 ? 1 : 10 ** Math.floor(Math.log10(reach));
  const next = size * (way > 0 ? Math.floor(now / size) + 1 : Math.ceil(now / size) - 1);
  field.value = Math.min(Math.max(next, stepper.dataset.least), stepper.dataset.most);
  field.dispatchEvent(new Event("input", { bubbles: true }));
}
