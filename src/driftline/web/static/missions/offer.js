// Generated missions in the lobby.

import { asHost } from "../host.js";
import { offerBattle, when } from "../starting.js";
import { formValues } from "../ui.js";

when("submit", "#mission", async (form) => {
  const { kind, ...wanted } = formValues(form);
  const mission = await asHost("/api/missions", { body: { ...wanted, kind: kind || null } });
  form.closest("dialog").close();
  await offerBattle(mission);
});
