// The quick battle's form. It opens as it was last left.

import { Draft } from "../drafts.js";
import { openInEditor } from "../editing.js";
import { asHost } from "../host.js";
import { morph } from "../morph.js";
import { start, when } from "../starting.js";
import { showDialog } from "../ui.js";

const AT_FIRST = {
  sides: [{ player: "@here", ships: ["scout"] }, { player: "cadet", ships: ["corsair"] }],
  place: "planet",
  goal: "fight",
};

const dialog = document.getElementById("quick-battle");
const ask = (body) => asHost("/api/lobby/quick", { body });
const draft = new Draft("quick-battle", { root: dialog, ask, show: ({ html }) => morph(dialog, html) });

when("click", "[data-quick-battle]", async () => {
  await draft.open(draft.value ?? AT_FIRST);
  if (dialog.children.length) showDialog(dialog);
});

when("submit", "#quick-form", async () => {
  const { file, text, seats } = await ask(draft.value);
  await start({ scenario: file, text, seats });
  dialog.close();
});

when("click", "#quick-form [data-edit]", async () => openInEditor(await ask(draft.value)));
