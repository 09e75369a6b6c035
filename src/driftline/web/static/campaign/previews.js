// A dialog's form with data-previews="NAME" has that form drawn into its [data-preview], for what has been typed.

import { afterTyping, stopWaiting } from "../answers.js";
import { newId } from "../api.js";
import { morph } from "../morph.js";
import { applySwitches } from "../people/switch.js";
import { formValues, on, toast } from "../ui.js";
import { ask } from "./table.js";

let latest = 0;

async function preview(form) {
  stopWaiting(preview);
  const mine = ++latest;
  const { seed = "", ...typed } = formValues(form);
  const query = new URLSearchParams({ seed, typed: JSON.stringify(typed) });
  try {
    const html = await ask(`forms/${form.dataset.previews}?${query}`);
    if (mine === latest && form.isConnected) morph(form.closest("dialog").querySelector("[data-preview]"), html);
  } catch (error) {
    toast(error.message, "danger");
  }
}

/** The seed holds while the form is changed, so that naming someone does not roll them again. */
function previewAfresh(form) {
  if (form.elements.seed) form.elements.seed.value = newId();
  preview(form);
}

/** Call it whenever a dialog has been drawn. A preview that is there already stays, since it may be someone rolled up. */
export function startPreviews(sheet) {
  applySwitches();
  const form = sheet.querySelector("form[data-previews]");
  if (form && !sheet.querySelector("[data-preview] *")) previewAfresh(form);
}

// The suggested bribe stays just under the difficulty, until it is rewritten.
on("input", "[name='trial.difficulty']", ({ form, selectedOptions: [chosen] }) => {
  const grade = form.querySelector("[name='trial.grade[]']");
  const untouched = grade.value === grade.defaultValue && form.matches("[data-suggests]");
  if (untouched) grade.defaultValue = grade.value = grade.value.replace(/^\d+/, parseInt(chosen.text) - 2);
});

on("input", "form[data-previews]", (form) => afterTyping(preview, () => preview(form)));
on("submit", "form[data-previews]:not([data-action])", (form, event) => {
  event.preventDefault();
  previewAfresh(form);
});
