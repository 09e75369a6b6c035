// Campaigns in the lobby.

import { call, download } from "../api.js";
import { asHost, hostToken, keepLinks, linksOf } from "../host.js";
import { goTo } from "../press.js";
import { attempt, confirmFirst, formValues, on } from "../ui.js";

const idOf = (element) => element.closest("[data-campaign]").dataset.campaign;
const enter = (id, query = "") => goTo(`/campaign/${id}${query}#${linksOf(id).seats.referee.token}`);

on("submit", "#campaigns [data-begin]", async (form, event) => {
  event.preventDefault();
  const button = form.querySelector("button.primary");
  const values = formValues(form);
  const players = values.players.split(/[,;]/).map((name) => name.trim()).filter(Boolean);
  button.disabled = true;
  const campaign = await attempt(() => asHost(form.dataset.begin, { body: { ...values, players } }));
  button.disabled = false;
  if (!campaign) return;
  keepLinks(campaign, []);
  enter(campaign.id, players.length ? "?invite" : "");
});

on("click", "[data-campaign] [data-referee]", (button) =>
  attempt(async () => {
    const [id, replace] = [idOf(button), button.dataset.referee === "replace"];
    if (replace && !(await confirmFirst("Make a new link for the referee? The old ones will stop working.", "Reissue"))) return;
    const token = linksOf(id).seats.referee?.token;
    const works = !replace && token && (await call(`/api/campaigns/${id}/recap`, { token }).catch(() => false));
    if (!works) keepLinks({ id, seats: { referee: await asHost(`/api/campaigns/${id}/referee-link?replace=${replace}`, { body: {} }) } });
    enter(id);
  }),
);

on("click", "[data-campaign] [data-save]", async (button) => {
  if (!(await confirmFirst("The file holds every secret of the campaign. Keep it from the players.", "Export"))) return;
  await attempt(() => download(`/api/saved/${idOf(button)}/export?reveal=true`, { token: hostToken() }));
});
