// The Tools page: the odds follow the form, and its button rolls.

import { followTabs, showAnswer, watchForms } from "../answers.js";
import { call } from "../api.js";

const asked = new WeakSet();

async function ask(form, roll) {
  const { question } = form.dataset;
  const { dice = "", ...fields } = Object.fromEntries(new FormData(form));
  const panel = document.getElementById(`${question}-answer`);
  asked.add(form);
  await showAnswer(panel, call(`/api/tools/${question}`, { body: { fields, roll, dice: roll ? dice : "" } }));
  if (roll) panel.scrollIntoView({ block: "nearest" });
}

watchForms(
  "form[data-question]",
  (form) => ask(form, false),
  (form) => ask(form, true),
);
followTabs((panel) => {
  const form = panel.querySelector("form");
  if (!asked.has(form)) ask(form, false);
});
