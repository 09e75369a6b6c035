// The page's tabs. The chosen one outlasts a reload, and `data-tab="port"` on any button goes to that one.

import { on, selectTab } from "../ui.js";

const CHOSEN = `tab-${location.pathname}`;

/** After each drawing. A tab that has gone gives way to the first. */
export function keepTab() {
  const tab = document.getElementById(sessionStorage.getItem(CHOSEN)) ?? document.querySelector("#tabs [role=tab]");
  if (tab) selectTab(tab);
}

on("click", "#tabs [role=tab]", (tab) => {
  sessionStorage.setItem(CHOSEN, tab.id);
  // On a phone the bar is fixed, and the panels may be far above it or below.
  const desk = document.getElementById("desk");
  const { top } = desk.getBoundingClientRect();
  if (top < 0 || top > innerHeight / 3) desk.scrollIntoView();
});

on("click", "[data-tab]", (button) => {
  button.closest("dialog")?.close();
  document.getElementById(`tab-${button.dataset.tab}`).click();
});
