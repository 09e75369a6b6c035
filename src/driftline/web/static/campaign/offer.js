// Campaigns in the lobby.

import { asHost, exportSaved } from "../host.js";
import { attempt, confirmFirst, on } from "../ui.js";
import { enter, resume, whenBegun } from "./entering.js";

const idOf = (element) => element.closest("[data-campaign]").dataset.campaign;

whenBegun("#campaigns [data-begin]", ({ id }, players) => enter(id, "referee", players.length ? "?invite" : ""));

on("click", "[data-campaign] [data-referee]", (button) =>
  attempt(async () => {
    const [id, replace] = [idOf(button), button.dataset.referee === "replace"];
    if (replace && !(await confirmFirst("Make a new link for the referee? The old ones will stop working.", "Reissue"))) return;
    await resume(id, "referee", () => asHost(`/api/campaigns/${id}/referee-link?replace=${replace}`, { body: {} }), replace);
  }),
);

on("click", "[data-campaign] [data-save]", async (button) => {
  if (!(await confirmFirst("The file holds every secret of the campaign. Keep it from the players.", "Export"))) return;
  await attempt(() => exportSaved(idOf(button), true));
});
