// The People page: each form asks the server one question, and shows its answer.

import { call } from "../api.js";
import { hostToken } from "../host.js";
import { morph } from "../morph.js";
import { formValues, on, selectTab } from "../ui.js";
import { applySwitches } from "./switch.js";

const TYPING_MILLISECONDS = 200;
const SHEET_KEY = "driftline:character";
const latest = new WeakMap();
const timers = new WeakMap();
const character = document.getElementById("character-form");

async function ask(form, name, changes = {}) {
  const panel = document.getElementById(`${form.dataset.question}-answer`);
  const { dice = "", ...question } = { ...formValues(form), ...changes };
  const path = name === "groups" ? "/api/group-odds" : `/api/people/${name}`;
  const mine = {};
  clearTimeout(timers.get(form));
  latest.set(form, mine);
  panel.setAttribute("aria-busy", "true");
  let html;
  try {
    html = await call(path, { body: { question, dice }, token: name === "groups" ? hostToken() : undefined });
  } catch (error) {
    if (error.status === undefined) throw error;
    const text = error.status === 401 ? "Only the host can run a simulation." : error.message;
    html = Object.assign(document.createElement("p"), { className: "note danger", textContent: text }).outerHTML;
  }
  if (latest.get(form) !== mine) return;
  morph(panel, html);
  panel.removeAttribute("aria-busy");
  return panel;
}

/** Show what can be known before any dice are rolled. */
function preview(form) {
  const { question, live } = form.dataset;
  const { hazard, care } = formValues(form);
  if (!live || !form.checkValidity() || hazard === "disease" || care === "facility") return;
  ask(form, ["same", "odds"].includes(live) ? question : live, { dice: "", ...(live === "odds" && { odds: true }) });
}

function showTab(tab) {
  history.replaceState(null, "", `#${tab.id.slice("tab-".length)}`);
  const forms = document.getElementById(tab.getAttribute("aria-controls")).querySelectorAll("form");
  [...forms].filter((form) => !latest.has(form)).forEach(preview);
}

on("click", "[role=tab]", showTab);
on("input", "form[data-question]", (form, event) => {
  if (event.target.name === "dice") return;
  clearTimeout(timers.get(form));
  timers.set(form, setTimeout(() => preview(form), TYPING_MILLISECONDS));
});
on("submit", "form[data-question]", async (form, event) => {
  event.preventDefault();
  (await ask(form, form.dataset.question))?.scrollIntoView({ block: "nearest" });
});

// Classic wounds

const wound = document.getElementById("wound-form");

on("click", "[data-place]", async (button) => {
  const { dice } = button.closest("[data-dice]").dataset;
  const panel = await ask(wound, "wound", { dice, assign: button.dataset.place.split(",").filter(Boolean) });
  if (button.disabled) panel?.querySelector("[data-commit]:enabled, [data-place]:enabled").focus();
});
on("click", "[data-commit]", (button) => {
  const recover = document.getElementById("recover-form");
  recover.elements.stats.value = wound.elements.stats.value;
  recover.elements.current.value = wound.elements.current.value = button.dataset.commit;
  wound.elements.dice.value = "";
  wound.elements.errata.checked = false;
  wound.querySelector("button").focus();
  [wound, recover].forEach(preview);
});

// The character sheet

const sheetFields = () => [...character.querySelectorAll("input")];
const ranks = [...character.querySelectorAll("[data-ranked] input")];

// Giving one trait another's rank swaps the two.
on("input", "[data-ranked] input", (field) => {
  const unused = ranks.map((rank) => rank.defaultValue).find((value) => ranks.every((rank) => rank.value !== value));
  const twin = ranks.find((rank) => rank !== field && rank.value === field.value);
  if (twin && unused && !character.elements.npc.checked) twin.value = unused;
});
on("click", "[data-print]", () => print());
on("input", "#character-form", () => {
  try {
    localStorage.setItem(SHEET_KEY, JSON.stringify(sheetFields().map(({ value, checked }) => ({ value, checked }))));
  } catch {
    // With storage switched off, the sheet lasts as long as the page.
  }
});

try {
  const saved = JSON.parse(localStorage.getItem(SHEET_KEY)) ?? [];
  if (saved.length === sheetFields().length) sheetFields().forEach((field, index) => Object.assign(field, saved[index]));
} catch {
  // As above.
}

const first = document.getElementById(`tab-${location.hash.slice(1)}`) ?? document.querySelector("[role=tab]");
applySwitches();
selectTab(first);
showTab(first);
