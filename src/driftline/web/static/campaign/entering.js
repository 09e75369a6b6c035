// From the lobby into a campaign, or a career, which is one with no referee.

import { call } from "../api.js";
import { asHost, keepLinks, linksOf } from "../host.js";
import { goTo } from "../press.js";
import { attempt, formValues, on } from "../ui.js";

export const enter = (id, role, query = "") => goTo(`/campaign/${id}${query}#${linksOf(id).seats[role].token}`);

/** Enter by the link that this browser has kept, if it still works, or else by one from `newLink()`. */
export async function resume(id, role, newLink, replace = false) {
  const token = linksOf(id).seats[role]?.token;
  const works = !replace && token && (await call(`/api/campaigns/${id}/recap`, { token }).catch(() => false));
  if (!works) keepLinks({ id, seats: { [role]: await newLink() } });
  enter(id, role);
}

/** A matching form posts to its `data-begin`. `begun` gets the new campaign, and its players' names. */
export function whenBegun(selector, begun) {
  on("submit", selector, async (form, event) => {
    event.preventDefault();
    const button = form.querySelector("button.primary");
    const values = formValues(form);
    const players = values.players.split(/[,;]/).map((name) => name.trim()).filter(Boolean);
    button.disabled = true;
    const campaign = await attempt(() => asHost(form.dataset.begin, { body: { ...values, players } }));
    button.disabled = false;
    if (!campaign) return;
    keepLinks(campaign, []);
    begun(campaign, players);
  });
}
