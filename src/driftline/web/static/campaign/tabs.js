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
  // The bar sticks to the top, so a new tab would open part of the way down.
  const desk = document.getElementById("desk");
  if (desk.getBoundingClientRect().top < 0) desk.scrollIntoView();
});

on("click", "[data-tab]", (button) => {
  button.closest("dialog")?.close();
  const tab = document.getElementById(`tab-${button.dataset.tab}`);
  tab.click();
  if (tab.getBoundingClientRect().top > innerHeight / 3) tab.scrollIntoView();
});
