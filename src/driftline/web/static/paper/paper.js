// The Paper page. What is shown is what is printed: the print styles hide everything else.

import { followTabs, showAnswer, watchForms } from "../answers.js";
import { call, download } from "../api.js";
import { asHost, hostToken } from "../host.js";
import { attempt, formValues, on } from "../ui.js";

const [press, preview, roster] = ["press", "preview", "roster"].map((id) => document.getElementById(id));

/** The path and options of the request for the sheet that is chosen. */
function order(query = {}) {
  const form = document.querySelector("[role=tabpanel]:not([hidden]) form");
  const [file] = form.contains(roster) ? roster.files : [];
  const unused = form.querySelector("[data-unless-scenario]");
  if (unused) unused.hidden = unused.disabled = Boolean(form.elements.scenario.value);
  if (file) return [`/api/paper/roster?${new URLSearchParams(formValues(press, query))}`, { body: file }];
  const body = formValues(form, formValues(press));
  return [`/api/paper/${form.dataset.sheet}?${new URLSearchParams(query)}`, { body, token: hostToken() }];
}

const show = () => showAnswer(preview, call(...order()));

function offer(name, titles) {
  const wanted = new URLSearchParams(location.search).get(name);
  for (const select of document.querySelectorAll(`select[name=${name}]`)) {
    select.append(...Object.entries(titles).map(([value, title]) => new Option(title, value, false, value === wanted)));
  }
}

watchForms("form[data-sheet], #press", show);
on("change", "#roster", show);
on("input", "[data-sheet=classic] [name]", () => (roster.value = ""));
on("click", "[data-print]", () => print());
on("click", "[data-save]", () => attempt(() => download(...order({ download: "" }))));

const { cards = {}, scenarios = {} } = (await attempt(() => asHost("/api/paper"))) ?? {};
offer("card", cards);
offer("scenario", scenarios);
followTabs(show);
