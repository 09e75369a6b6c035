// Behaviour that every page has: toasts, asking first, dialogs, tabs, copying, and reading forms.

import { acts, asks, whenDoubled } from "./press.js";

const TOAST_MILLISECONDS = { danger: 8000, other: 4000 };

export const byId = (id) => document.getElementById(id);
export const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
/** A refusal that stays on the page. */
export const refusalNote = (error) => make("p", { className: "note danger", textContent: error.message });

export function toast(text, tone = "ours") {
  const tray = document.getElementById("toasts");
  const note = make("p", { className: `toast ${tone}`, textContent: text });
  [...tray.children].filter((old) => old.textContent === text).forEach((old) => old.remove());
  tray.append(note);
  while (tray.children.length > 3) tray.firstChild.remove();
  // Showing it afresh lifts it above any open dialog.
  tray.togglePopover?.(false);
  tray.togglePopover?.(true);
  setTimeout(() => note.remove(), TOAST_MILLISECONDS[tone] ?? TOAST_MILLISECONDS.other);
}

/** Run an action, and show its refusal if it has one. Gives the action's result, or undefined. */
export async function attempt(action) {
  try {
    return await action();
  } catch (error) {
    if (error.status === undefined) throw error;
    toast(error.message, "danger");
  }
}

/** It opens under the hand, so the double of the press that opened it must not answer it. */
export function showDialog(dialog) {
  acts();
  if (!dialog.open) dialog.showModal();
}

/** Ask before doing something that cannot be taken back. */
export function confirmFirst(question, label = "Yes") {
  const dialog = document.getElementById("confirm");
  dialog.querySelector("p").textContent = question;
  dialog.querySelector("[value=yes]").textContent = label;
  dialog.returnValue = "no";
  asks();
  showDialog(dialog);
  return new Promise((resolve) => {
    const answered = () => {
      dialog.querySelector("p").textContent = "";
      resolve(dialog.returnValue === "yes");
    };
    dialog.addEventListener("close", answered, { once: true });
  });
}

export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // Plain HTTP has no clipboard interface.
    const focused = document.activeElement;
    const field = make("textarea", { value: text, className: "visually-hidden" });
    (document.querySelector("dialog[open]") ?? document.body).append(field);
    field.select();
    const copied = document.execCommand("copy");
    field.remove();
    focused?.focus();
    if (!copied) return toast("This browser will not copy. Select the text and copy it yourself.", "warn");
  }
  toast("Copied.");
}

/** Listen for an event on whatever matches a selector, now or later. The handler gets the element and the event. */
export function on(type, selector, handler) {
  document.addEventListener(type, (event) => {
    const element = event.target.closest?.(selector);
    if (element) handler(element, event);
  });
}

/**
 * A form as JSON, laid over `start`. `a.b` nests, and `a[]` collects a list. Number fields give numbers, a lone
 * checkbox gives true or false, and a field in or with `data-json` is parsed. An empty number field is left out.
 */
export function formValues(form, start = {}, submitter = null) {
  const values = structuredClone(start);
  for (const field of form.elements) {
    if (!field.name || field.matches(":disabled, fieldset, output")) continue;
    if (field.matches("button") && field !== submitter) continue;
    const list = field.name.endsWith("[]");
    const keys = field.name.replace(/\[\]$/, "").split(".");
    const last = keys.pop();
    const parent = keys.reduce((object, key) => (object[key] ??= {}), values);
    const value = valueOf(field, list);
    if (list) (parent[last] ??= []).push(...(value === undefined ? [] : [value]));
    else if (value !== undefined) parent[last] = value;
  }
  return values;
}

function valueOf(field, list) {
  if (field.type === "checkbox" && !list) return field.checked;
  if (["checkbox", "radio"].includes(field.type) && !field.checked) return undefined;
  if (["number", "range"].includes(field.type)) return field.value === "" ? undefined : Number(field.value);
  if (!field.closest("[data-json]")) return field.value;
  try {
    return field.value === "" ? undefined : JSON.parse(field.value);
  } catch {
    return field.value;
  }
}

export function selectTab(chosen) {
  for (const tab of chosen.closest("[role=tablist]").querySelectorAll("[role=tab]")) {
    tab.setAttribute("aria-selected", tab === chosen);
    tab.tabIndex = tab === chosen ? 0 : -1;
    document.getElementById(tab.getAttribute("aria-controls"))?.toggleAttribute("hidden", tab !== chosen);
  }
}

whenDoubled(() => toast("A double press counts as one.", "plain"));
// Closing a dialog uncovers other buttons.
on("click", "[data-close], form[method=dialog] button", () => acts());

on("click", "[role=tab]", selectTab);
on("keydown", "[role=tab]", (tab, event) => {
  const tabs = [...tab.closest("[role=tablist]").querySelectorAll("[role=tab]")];
  const at = tabs.indexOf(tab);
  const to = { ArrowLeft: at - 1, ArrowRight: (at + 1) % tabs.length, Home: 0, End: -1 }[event.key];
  if (to === undefined) return;
  event.preventDefault();
  tabs.at(to).focus();
  tabs.at(to).click();
});

on("click", "[data-open]", (button) => showDialog(document.getElementById(button.dataset.open)));
on("click", "[data-close]", (button) => button.closest("dialog")?.close());
on("click", "[data-copy]", (button) => copy(button.dataset.copy));
