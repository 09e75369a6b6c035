// Careers in the lobby.

import { call, download } from "../api.js";
import { asHost, hostToken, keepLinks, linksOf } from "../host.js";
import { goTo } from "../press.js";
import { attempt, formValues, on } from "../ui.js";

const idOf = (element) => element.closest("[data-career]").dataset.career;
const enter = (id, role, query = "") => goTo(`/campaign/${id}${query}#${linksOf(id).seats[role].token}`);

on("change", "#career-setup [name=card]", ({ form, dataset }) => {
  for (const sum of form.querySelectorAll("[data-times]")) sum.textContent = `Cr${(sum.dataset.times * dataset.debt).toLocaleString("en")}`;
});

on("submit", "#career-setup", async (form, event) => {
  event.preventDefault();
  const button = form.querySelector("button.primary");
  const values = formValues(form);
  const players = (values.players ?? "").split(/[,;]/).map((name) => name.trim()).filter(Boolean);
  button.disabled = true;
  const career = await attempt(() => asHost("/api/careers", { body: { ...values, players } }));
  button.disabled = false;
  if (!career) return;
  keepLinks(career, []);
  enter(career.id, Object.keys(career.seats)[0], players.length > 1 ? "?invite" : "");
});

on("click", "[data-career-role]", (button) =>
  attempt(async () => {
    const [id, seat] = [idOf(button), button.dataset.careerRole];
    const token = linksOf(id).seats[seat]?.token;
    const works = token && (await call(`/api/campaigns/${id}/recap`, { token }).catch(() => false));
    if (!works) keepLinks({ id, seats: { [seat]: await asHost(`/api/careers/${id}/links`, { body: { seat } }) } });
    enter(id, seat);
  }),
);

on("click", "[data-career-save]", (button) => attempt(() => download(`/api/saved/${idOf(button)}/export`, { token: hostToken() })));
