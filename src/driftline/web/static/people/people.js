// The People page: each form asks the server one question, and shows its answer.

import { followTabs, showAnswer, watchForms } from "../answers.js";
import { call } from "../api.js";
import { hostToken } from "../host.js";
import { recall, remember } from "../memory.js";
import { formValues, make, on } from "../ui.js";
import { applySwitches } from "./switch.js";

const asked = new WeakSet();
const character = document.getElementById("character-form");

function simulate(body) {
  return call("/api/group-odds", { body, token: hostToken() }).catch((error) => {
    if (error.status === 401) error.message = "Only the host can run a simulation.";
    throw error;
  });
}

async function ask(form, name, changes = {}) {
  const panel = document.getElementById(`${form.dataset.question}-answer`);
  const { dice = "", ...question } = { ...formValues(form), ...changes };
  const body = { question, dice };
  asked.add(form);
  await showAnswer(panel, name === "groups" ? simulate(body) : call(`/api/people/${name}`, { body }));
  return panel;
}

/** Show what can be known before any dice are rolled. The answer to an earlier question never stays. */
function preview(form) {
  const { question, live } = form.dataset;
  const wrong = form.querySelector("input:invalid");
  if (live && !wrong) {
    return ask(form, ["same", "odds"].includes(live) ? question : live, { dice: "", ...(live === "odds" && { odds: true }) });
  }
  const text = wrong ? `${wrong.labels[0].textContent.trim()}: ${wrong.validationMessage}` : `Press ${form.querySelector("button").textContent} for the answer.`;
  const note = make("p", { className: "muted", textContent: text });
  showAnswer(document.getElementById(`${question}-answer`), Promise.resolve(note.outerHTML));
}

watchForms("form[data-question]", preview, async (form) => (await ask(form, form.dataset.question)).scrollIntoView({ block: "nearest" }));

// Classic wounds

const wound = document.getElementById("wound-form");

on("click", "[data-place]", async (button) => {
  const { dice } = button.closest("[data-dice]").dataset;
  const panel = await ask(wound, "wound", { dice, assign: button.dataset.place.split(",").filter(Boolean) });
  if (button.disabled) panel.querySelector("[data-commit]:enabled, [data-place]:enabled")?.focus();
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
on("input", "#character-form", () => remember("character", sheetFields().map(({ value, checked }) => ({ value, checked }))));

const saved = recall("character") ?? [];
if (saved.length === sheetFields().length) sheetFields().forEach((field, index) => Object.assign(field, saved[index]));

applySwitches();
followTabs((panel) => [...panel.querySelectorAll("form")].filter((form) => !asked.has(form)).forEach(preview));
