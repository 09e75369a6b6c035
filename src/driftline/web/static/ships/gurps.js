// The GURPS form: its conversion follows the typing, and its card can be saved or added to the lobby.

import { showAnswer, watchForms } from "../answers.js";
import { call, download, fileFrom } from "../api.js";
import { pasted } from "../files/pasted.js";
import { hostToken } from "../host.js";
import { addFile } from "../shelf.js";
import { attempt, formValues, on, toast } from "../ui.js";

const [form, beams, sections, sectioned, panel] = ["design", "beams", "sections", "sectioned", "converted"].map((id) =>
  document.getElementById(id),
);
let beamsMade = 0;

function body() {
  const { weapon = {}, ...design } = formValues(form);
  return { design: { ...design, weapon: Object.values(weapon) } };
}

const convert = () => showAnswer(panel, call("/api/gurps/steps", { body: body() }));

function fill(field, value) {
  if (field.type === "checkbox") field.checked = Boolean(value);
  else field.value = [value ?? ""].flat().join("/");
}

function addBeam(beam) {
  const row = document.getElementById("beam").content.firstElementChild.cloneNode(true);
  for (const field of row.querySelectorAll("[name]")) {
    if (beam) fill(field, beam[field.name]);
    field.name = `weapon.${beamsMade}.${field.name}`;
  }
  beamsMade += 1;
  return beams.appendChild(row);
}

function showSections() {
  sections.hidden = sections.disabled = !sectioned.checked;
}

watchForms("#design", convert, async () => {
  await convert();
  panel.scrollIntoView({ block: "nearest" });
});
on("input", "#sectioned", showSections);
on("click", "#add-beam", () => {
  addBeam().querySelector("input").focus();
  convert();
});
on("click", "[data-remove]", (button) => {
  button.closest("fieldset").remove();
  document.getElementById("add-beam").focus();
  convert();
});
/** Fill the form from a design file or a stat line. What that does not give is left empty, never as it was. */
async function open(file, name) {
  const { design } = await call("/api/gurps/fields", { body: file });
  const { weapon = [], sections: layout, ...plain } = design;
  const given = { array: "basic", reactor: "fusion", ...plain };
  for (const field of form.querySelector(".fields").querySelectorAll("[name]")) fill(field, given[field.name]);
  form.elements.namedItem("name").value ||= name;
  beams.replaceChildren();
  weapon.forEach((beam) => addBeam(beam));
  sectioned.checked = Boolean(layout);
  for (const [third, uses] of Object.entries(layout ?? {})) {
    uses.forEach((use, place) => fill(form.elements[`sections.${third}[]`][place], use));
  }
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
on("click", "[data-add]", () =>
  attempt(async () => {
    if (!hostToken()) return toast("Only the host can add ships. Save the card, and send it to them.", "warn");
    if (!(await addFile(await fileFrom("/api/gurps/card", { body: body() })))) return;
    toast("Added. Choose it under Ships when you set up a battle.", "good");
  }),
);

addBeam();
showSections();
convert();
