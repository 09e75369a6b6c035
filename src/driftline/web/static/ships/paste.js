// Pasted and opened ships: each with what was assumed, to be saved, given to a campaign or taken to the shipyard.

import { showAnswer, watchForms } from "../answers.js";
import { call } from "../api.js";
import { pasted } from "../files/pasted.js";
import { recall, remember } from "../memory.js";
import { openInYard } from "../shelf.js";
import { attempt, on, refusalNote } from "../ui.js";
import { offerToCampaign, saveToFleet } from "./giving.js";

const [form, panel, bar] = ["paste", "pasted", "chosen"].map((id) => document.getElementById(id));
const { text } = form.elements;
const designOf = (element) => JSON.parse(element.closest("[data-design]").dataset.design);
const chosen = () => [...panel.querySelectorAll(":checked")].map(designOf);

function count() {
  const [ticked, all] = [chosen().length, panel.querySelectorAll("[data-design]").length];
  bar.hidden = !ticked;
  bar.querySelector("output").textContent = `${ticked} of ${all} chosen`;
}

/** One file that cannot be read does not hide the others. */
async function htmlOf(file) {
  try {
    return await call("/api/yard/imports", { body: file });
  } catch (error) {
    if (error.status === undefined) throw error;
    return refusalNote(error).outerHTML;
  }
}

async function read(files) {
  await showAnswer(panel, Promise.all(files.map(htmlOf)).then((parts) => parts.join("")));
  count();
}

const readText = () => read(text.value.trim() ? [pasted(text.value)] : []);

watchForms("#paste", readText);
on("input", "#paste", () => remember("pasted-ships", text.value));
on("change", "#ship-files", async (chooser) => {
  if (chooser.files.length) await read([...chooser.files]);
  chooser.value = "";
});
on("change", "#pasted", count);
on("click", "[data-save]", () => saveToFleet(chosen()));
on("click", "[data-give]", () => attempt(() => offerToCampaign(chosen())));
on("click", "[data-design-it]", (button) => openInYard(designOf(button)));

text.value = recall("pasted-ships") ?? "";
readText();
