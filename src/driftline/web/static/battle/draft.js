// The order in the making. It lives in the page's query, and the server draws it.

import { table } from "../seat.js";
import { on } from "../ui.js";

// These outlast a prompt: they say what the referee is editing, and that a puzzle's answer is shown.
const KEPT = ["target", "key", "answer"];

let drawing = null;

/** Lay some values over the draft. */
export function amend(values, afresh = false) {
  const prompt = table.view?.prompt?.id ?? "";
  if (afresh || table.options.for !== prompt) {
    table.options = Object.fromEntries(Object.entries(table.options).filter(([key]) => KEPT.includes(key)));
  }
  Object.assign(table.options, values, { for: prompt });
  table.stage.setAttribute("aria-busy", "true");
  drawing = table.refresh().finally(() => {
    drawing = null;
    table.stage.removeAttribute("aria-busy");
  });
  return drawing;
}

/** Do something once the page shows the latest draft, so that a quick hand never sends a stale order. */
export function whenDrawn(action) {
  if (!drawing) return action();
  const prompt = table.view?.prompt?.id;
  drawing.then(() => prompt === table.view?.prompt?.id && whenDrawn(action));
}

on("click", "[data-set]", (button) => amend(JSON.parse(button.dataset.set)));
on("click", "[data-edit]", (button) => amend(JSON.parse(button.dataset.edit)));
on("change", "[data-edits]", (field) => amend({ [field.name]: field.value }));

// The button holds the order as it was last drawn, so a press waits for the latest draft.
document.addEventListener(
  "click",
  (event) => {
    const button = event.target.closest?.("#commit");
    if (!button || !drawing) return;
    event.stopPropagation();
    whenDrawn(() => document.getElementById("commit")?.click());
  },
  true,
);
