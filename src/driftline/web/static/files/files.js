// Pasted text and uploaded files go to the same readers, as bytes.

import { call } from "/static/api.js";
import { pasted } from "/static/files/pasted.js";
import { keepForReload, keptFromReload } from "/static/memory.js";
import { morph } from "/static/morph.js";
import { addShip, openInYard } from "/static/shelf.js";
import { bundle, StarMap } from "/static/stars/stars.js";
import { attempt, byId, make, on, selectTab } from "/static/ui.js";

const LARGEST_FILE = 20 * 1024 * 1024;

const opened = {};
const latest = {};
let sectors;

/** The server keeps the last few sectors that it has read. If ours have made way, they are sent again. */
async function askAboutSectors(query) {
  const read = document.getElementById("atlas")?.dataset.read;
  try {
    if (read) return await call(`/files/sector?${query}&${new URLSearchParams({ read })}`, { body: new Blob() });
  } catch (error) {
    if (error.code !== "stale") throw error;
  }
  return call(`/files/sector?${query}&${new URLSearchParams({ files: sectors.files })}`, { body: sectors.body });
}

const starMap = new StarMap(document.getElementById("sector-read"), askAboutSectors);

async function show(kind, files) {
  const place = document.getElementById(`${kind}-read`);
  if (kind === "sector") {
    sectors = bundle(files);
    place.replaceChildren();
    await starMap.show();
    return place.scrollIntoView({ block: "start" });
  }
  const asked = (latest[kind] = {});
  const html = await call(`/files/${kind}`, { body: files[0] });
  if (latest[kind] === asked) morph(place, html);
}

async function read(form, files) {
  const kind = form.dataset.reader;
  const refuse = (textContent) => byId(`${kind}-read`).replaceChildren(make("p", { className: "note danger refusal", role: "alert", textContent }));
  if (new Blob(files).size > LARGEST_FILE) return refuse(`${files[1] ? "Together, the files are" : `${files[0].name}: the file is`} larger than the limit of 20 MB.`);
  form.setAttribute("aria-busy", "true");
  try {
    await show(kind, files);
  } catch (error) {
    if (error.status === undefined) throw error;
    if (files[1] || !(await readElsewhere(form, files[0]))) refuse(error.message);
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
  opened[kind] = [file];
  delete opened[form.dataset.reader];
  document.getElementById(`${form.dataset.reader}-read`).replaceChildren();
  selectTab(document.getElementById(`${kind}-tab`));
  await read(other, [file]);
  return true;
}

/** With nothing typed, "Read it" means the file that is open. */
function readText(form) {
  const { value } = form.elements.text;
  return read(form, value.trim() ? [pasted(value)] : (opened[form.dataset.reader] ?? [pasted("")]));
}

function openFiles(form, [...files]) {
  form.elements.text.value = "";
  opened[form.dataset.reader] = files;
  return read(form, files);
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
  if (field.files.length) await openFiles(field.form, field.files);
  field.value = "";
});
on("dragover", "[data-reader]", (form, event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
on("drop", "[data-reader]", (form, event) => {
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  openFiles(form, event.dataTransfer.files);
});

on("click", "[data-add-ship]", (button) => {
  const { file, specification } = button.closest("article").dataset;
  attempt(() => addShip(new File([specification], file)));
});
on("click", "[data-design]", (button) => openInYard(JSON.parse(button.dataset.design)));

const readers = [...document.querySelectorAll("[data-reader]")];
const kept = keptFromReload("files");
keepForReload("files", () => ({
  tab: document.querySelector("[role=tab][aria-selected=true]").id,
  texts: readers.map((form) => form.elements.text.value),
}));
if (kept) {
  selectTab(byId(kept.tab));
  readers.forEach((form, at) => (form.elements.text.value = kept.texts[at]));
  readers.filter((form) => form.elements.text.value.trim()).forEach(readText);
}
