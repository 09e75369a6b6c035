// Shows a field marked data-only="a b" while the data-switch control beside it says a or b, and one marked
// data-unless while it says neither. Hidden fields are not sent.

import { on } from "../ui.js";

const SCOPE = "[data-switched], form[data-question]";

export function applySwitches() {
  for (const scope of document.querySelectorAll(SCOPE)) {
    const chosen = scope.querySelector("select[data-switch], [data-switch] :checked:not(option)")?.value;
    for (const part of scope.querySelectorAll("[data-only], [data-unless]")) {
      const { only, unless } = part.dataset;
      part.hidden = (only ?? unless).split(" ").includes(chosen) === !only;
      part.querySelectorAll("input, select").forEach((field) => (field.disabled = part.hidden));
    }
  }
}

on("input", "[data-switch]", applySwitches);
