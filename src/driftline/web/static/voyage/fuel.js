// Each form asks the server again whenever it changes, and is redrawn with its answer.

import { call } from "/static/api.js";
import { morph } from "/static/morph.js";
import { attempt, formValues, on } from "/static/ui.js";

const latest = new WeakMap();

async function ask(form, field) {
  const resets = field.dataset.resets;
  if (!resets && !form.reportValidity()) return;
  const body = formValues(form);
  delete body[resets];
  latest.set(form, body);
  const html = await attempt(() => call(form.dataset.ask, { body }));
  if (html !== undefined && latest.get(form) === body) morph(form, html);
}

on("change", "[data-ask]", (form, { target }) => ask(form, target));
on("submit", "[data-ask]", (form, event) => event.preventDefault());
