// The campaign's star map. `data-stars="route"` on a button opens it at that tab, on any world of `data-at`.
// A reload opens it as it was.

import { StarMap } from "../stars/stars.js";
import { attempt, on, selectTab, showDialog } from "../ui.js";
import { ask, id, stage } from "./table.js";

const dialog = document.getElementById("stars");
const KEPT = `stars-${id}`;
const kept = JSON.parse(sessionStorage.getItem(KEPT)) ?? {};
const keep = (changes) => sessionStorage.setItem(KEPT, JSON.stringify(Object.assign(kept, changes)));

const map = new StarMap(dialog, (query) => ask(`stars?${query}`), () => keep({ choices: map.choices }));

export async function openMap(world, tab) {
  dialog.replaceChildren();
  await map.show({ ...kept.choices, world });
  document.getElementById("sheet").close();
  showDialog(dialog);
  keep({ open: true, tab });
  if (tab) selectTab(dialog.querySelector(`#${tab}-tab`));
  dialog.querySelector("#heading h2").focus({ preventScroll: true });
  map.frame(false);
}

on("click", "[data-stars]", (button) => attempt(() => openMap(button.dataset.at ?? "", button.dataset.stars)));
on("click", "#chart [data-world]", (world) => attempt(() => openMap(world.dataset.world)));
on("click", "#stars [role=tab]", (tab) => keep({ tab: tab.getAttribute("aria-controls") }));
dialog.addEventListener("close", () => keep({ open: false }));
// The world that was chosen may be gone.
stage.addEventListener("drawn", () => dialog.open && map.refresh().catch(() => dialog.close()));
if (kept.open) stage.addEventListener("drawn", () => attempt(() => openMap(kept.choices.world, kept.tab)), { once: true });
