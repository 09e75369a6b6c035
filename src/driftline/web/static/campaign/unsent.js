// What has been typed into a dialog outlives a reload, or a phone that drops the page in the background.

import { keepForReload, keptFromReload } from "../memory.js";
import { token } from "./table.js";

const KEPT = `unsent-${token}`;

const isTicked = (control) => control.matches("[type=checkbox], [type=radio]");
const sheetField = (control) => control.closest("[data-field]");

/** By keys that hold although the dialog is drawn again with other people in it. */
function controlsOf(dialog) {
  const found = new Map();
  for (const control of dialog.querySelectorAll("input:not([type=file], [type=hidden]), select, textarea")) {
    let key = `${control.name || sheetField(control)?.dataset.field} ${isTicked(control) ? control.value : ""}`;
    while (found.has(key)) key += "+";
    found.set(key, control);
  }
  return found;
}

function isChanged(control) {
  if (isTicked(control)) return control.checked !== control.defaultChecked;
  if (!control.options) return control.value !== control.defaultValue;
  return control.selectedIndex !== Math.max(0, [...control.options].findIndex((option) => option.defaultSelected));
}

/** `unsent()` names the dialog's form, unless it is being sent, when it may have acted already. */
export function keepUnsent(dialog, unsent) {
  keepForReload(KEPT, () => {
    const form = dialog.open && unsent();
    const typed = [...(form ? controlsOf(dialog) : [])]
      .filter(([, control]) => isChanged(control))
      .map(([key, control]) => ({ key, value: control.value, checked: control.checked, was: sheetField(control)?.dataset.was }));
    return typed.length ? { form, typed } : null;
  });
}

export async function restoreUnsent(dialog, openForm) {
  const kept = keptFromReload(KEPT);
  if (!kept) return;
  await openForm(kept.form);
  const controls = controlsOf(dialog);
  for (const { key, value, checked, was } of kept.typed) {
    const control = controls.get(key);
    if (!control || (control.options && ![...control.options].some((option) => option.value === value))) continue;
    Object.assign(control, isTicked(control) ? { checked } : { value });
    // So that a change which someone else has made meanwhile is still noticed.
    if (was !== undefined) sheetField(control).dataset.was = was;
    control.closest("details")?.setAttribute("open", "");
    control.dispatchEvent(new Event("input", { bubbles: true }));
  }
}
