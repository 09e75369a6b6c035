// The GURPS form: its conversion follows the typing, and its card can be saved or added to the lobby.

import { showAnswer, watchForms } from "../answers.js";
import { call, download, fileFrom } from "../api.js";
import { pasted } from "../files/pasted.js";
import { keepForReload, keptFromReload } from "../memory.js";
import { addShip } from "../shelf.js";
import { attempt, byId, formValues, on } from "../ui.js";

const [form, weapons, sections, sectioned, panel, statLine] = ["design", "weapons", "sections", "sectioned", "converted", "stat-line"].map(byId);
let weaponsMade = 0;

function body() {
  const { weapon = {}, ...design } = formValues(form);
  return { design: { ...design, weapon: Object.values(weapon) } };
}

const convert = () => showAnswer(panel, call("/api/gurps/steps", { body: body() }));

function fill(field, value) {
  if (field.type === "checkbox") field.checked = Boolean(value);
  else field.value = [value ?? ""].flat().join("/");
}

function addWeapon(kind, given) {
  const row = document.getElementById(kind).content.firstElementChild.cloneNode(true);
  for (const field of row.querySelectorAll("[name]")) {
    if (given) fill(field, given[field.name]);
    field.name = `weapon.${weaponsMade}.${field.name}`;
  }
  weaponsMade += 1;
  return weapons.appendChild(row);
}

function showSections() {
  sections.hidden = sections.disabled = !sectioned.checked;
}

watchForms("#design", convert, async () => {
  await convert();
  panel.scrollIntoView({ block: "nearest" });
});
on("input", "#sectioned", showSections);
on("click", "[data-add-weapon]", (button) => {
  addWeapon(button.dataset.addWeapon).querySelector("label input").focus();
  convert();
});
on("click", "[data-remove]", (button) => {
  button.closest("fieldset").remove();
  form.querySelector("[data-add-weapon]").focus();
  convert();
});

/** What the design does not give is left empty, never as it was. */
function fillForm({ weapon = [], sections: layout, ...plain }) {
  const given = { array: "basic", reactor: "fusion", ...plain };
  for (const field of form.querySelector(".fields").querySelectorAll("[name]")) fill(field, given[field.name]);
  weapons.replaceChildren();
  for (const each of weapon) {
    const kind = ["gun", "missile"].find((one) => one === String(each.kind).toLowerCase()) ?? "beam";
    addWeapon(kind, { mount: "top", ...each, kind });
  }
  sectioned.checked = Boolean(layout);
  for (const [third, uses] of Object.entries(layout ?? {})) {
    uses.forEach((use, place) => fill(form.elements[`sections.${third}[]`][place], use));
  }
}

/** Fill the form from a design file or a stat line. */
async function open(file, name) {
  const { design } = await call("/api/gurps/fields", { body: file });
  fillForm({ ...design, name: design.name || name });
  showSections();
  await convert();
}

on("change", "#design-file", async (chooser) => {
  const [file] = chooser.files;
  if (file) await attempt(() => open(file, file.name.replace(/\.\w+$/, "")));
  chooser.value = "";
});
function readStatLine(field) {
  if (!field.value.trim() || field.value === field.dataset.read) return;
  field.dataset.read = field.value;
  attempt(() => open(pasted(field.value), "New ship"));
}

on("paste", "#stat-line", (field) => setTimeout(() => readStatLine(field)));
on("change", "#stat-line", readStatLine);
on("click", "[data-save]", () => attempt(() => download("/api/gurps/card", { body: body() })));
on("click", "[data-add]", () => attempt(async () => addShip(await fileFrom("/api/gurps/card", { body: body() }))));

const kept = keptFromReload("gurps");
keepForReload("gurps", () => ({ ...body(), line: statLine.value }));
if (kept) {
  fillForm(kept.design);
  statLine.value = kept.line;
} else addWeapon("beam");
showSections();
convert();
