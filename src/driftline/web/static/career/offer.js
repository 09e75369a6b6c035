// Careers in the lobby.

import { enter, resume, whenBegun } from "../campaign/entering.js";
import { asHost, exportSaved } from "../host.js";
import { attempt, on } from "../ui.js";

const idOf = (element) => element.closest("[data-career]").dataset.career;

on("change", "#career-setup [name=card]", ({ form, dataset }) => {
  for (const sum of form.querySelectorAll("[data-times]")) sum.textContent = `Cr${(sum.dataset.times * dataset.debt).toLocaleString("en")}`;
});

whenBegun("#career-setup", ({ id, seats }, players) => enter(id, Object.keys(seats)[0], players.length > 1 ? "?invite" : ""));

on("click", "[data-career-role]", (button) => {
  const [id, seat] = [idOf(button), button.dataset.careerRole];
  attempt(() => resume(id, seat, () => asHost(`/api/careers/${id}/links`, { body: { seat } })));
});

on("click", "[data-career-save]", (button) => attempt(() => exportSaved(idOf(button))));
