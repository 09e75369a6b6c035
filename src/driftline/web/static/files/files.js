// Pasted text and uploaded files go to the same readers, as bytes.

import { call } from "/static/api.js";
import { pasted } from "/static/files/pasted.js";
import { morph } from "/static/morph.js";
import { addShip, openInYard } from "/static/shelf.js";
import { attempt, on, selectTab } from "/static/ui.js";

const LARGEST_FILE = 20 * 1024 * 1024;

const files = {};
const opened = {};
const latest = {};

async function ask(kind, query = {}) {
  const asked = (latest[kind] = {});
  const html = await call(`/files/${kind}?${new URLSearchParams(query)}`, { body: files[kind] });
  if (latest[kind] === asked) morph(document.getElementById(`${kind}-read`), html);
}

async function read(form, file) {
  const kind = form.dataset.reader;
  const refuse = (textContent) =>
    document
      .getElementById(`${kind}-read`)
      .replaceChildren(Object.assign(document.createElement("p"), { className: "note danger refusal", role: "alert", textContent }));
  if (file.size > LARGEST_FILE) return refuse(`${file.name}: the file is larger than the limit of 20 MB.`);
  files[kind] = file;
  form.setAttribute("aria-busy", "true");
  try {
    await ask(kind);
  } catch (error) {
    if (error.status === undefined) throw error;
    if (!(await readElsewhere(form, file))) refuse(error.message);
  } finally {
    form.removeAttribute("aria-busy");
  }
}

/** Take a file that is of another tab's kind to that tab. What was typed goes with it, unless it would replace something. */
async function readElsewhere(form, file) {
  const { kind } = await call("/files/kind", { body: file });
  const other = document.querySelector(`[data-reader="${kind}"]`);
  if (!other || other === form) return false;
  if (!other.elements.text.value.trim()) [other.elements.text.value, form.elements.text.value] = [form.elements.text.value, ""];
  opened[kind] = file;
  delete opened[form.dataset.reader];
  document.getElementById(`${form.dataset.reader}-read`).replaceChildren();
  selectTab(document.getElementById(`${kind}-tab`));
  await read(other, file);
  return true;
}

/** With nothing typed, "Read it" means the file that is open. */
function readText(form) {
  const { value } = form.elements.text;
  return read(form, value.trim() ? pasted(value) : (opened[form.dataset.reader] ?? pasted("")));
}

function openFile(form, file) {
  form.elements.text.value = "";
  opened[form.dataset.reader] = file;
  return read(form, file);
}

on("submit", "[data-reader]", (form, event) => {
  event.preventDefault();
  readText(form);
});
on("paste", "[data-reader] textarea", ({ form }) => setTimeout(() => readText(form)));
on("click", "[data-example]", ({ form }) => {
  form.elements.text.value = form.elements.text.placeholder;
  readText(form);
});
on("change", "[data-reader] [type=file]", async (field) => {
  if (field.files.length) await openFile(field.form, field.files[0]);
  field.value = "";
});
on("dragover", "[data-reader]", (form, event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
on("drop", "[data-reader]", (form, event) => {
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  openFile(form, event.dataTransfer.files[0]);
});

on("click", "[data-add-ship]", (button) => {
  const { file, specification } = button.closest("article").dataset;
  attempt(() => addShip(new File([specification], file)));
});

function showWorld(query) {
  const { sector, at } = document.getElementById("atlas").dataset;
  const jump = document.querySelector("#reach :checked").value;
  return attempt(() => ask("sector", { sector, hex: at, jump, ...query }));
}

on("click", "[data-hex]", async (element) => {
  await showWorld({ hex: element.dataset.hex });
  if (element.closest("table")) document.querySelector("#world h2").focus();
});
on("change", "#reach", () => showWorld());
on("change", "[data-sectors]", ({ value, selectedOptions }) => showWorld({ sector: value, hex: selectedOptions[0].dataset.at }));
on("submit", "#find", (form, event) => {
  event.preventDefault();
  showWorld({ find: form.elements.find.value });
});
on("click", "[data-design]", (button) => openInYard(JSON.parse(button.dataset.design)));
