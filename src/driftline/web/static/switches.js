// Settings of this browser, each on until it is switched off: <button data-switch="sound">.

import { recall, remember } from "./memory.js";
import { on } from "./ui.js";

export const isOn = (name) => recall(`switch:${name}`) ?? true;

export function showSwitches() {
  for (const button of document.querySelectorAll("[data-switch]")) button.setAttribute("aria-pressed", isOn(button.dataset.switch));
}

on("click", "[data-switch]", ({ dataset }) => {
  remember(`switch:${dataset.switch}`, !isOn(dataset.switch));
  showSwitches();
});
