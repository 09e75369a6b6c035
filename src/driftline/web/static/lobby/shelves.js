// The lobby's tabs, and its folded lists.

import { recall, remember } from "../memory.js";
import { on, selectTab } from "../ui.js";

/** Open the tab that was last chosen, or else one that has a saved campaign or career. */
export function openShelf() {
  const saved = document.querySelector("#shelves [role=tabpanel]:has([data-campaign], [data-career])");
  const tab = document.getElementById(recall("shelf") ?? saved?.getAttribute("aria-labelledby"));
  if (tab) selectTab(tab);
}

// The record is looked at, and not come back to.
on("click", "#shelves > .tabs [role=tab]:not(#tab-record)", (tab) => remember("shelf", tab.id));
on("click", "[data-unfold]", (button) => button.setAttribute("aria-expanded", button.getAttribute("aria-expanded") !== "true"));
