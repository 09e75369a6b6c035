// Saving a ship or a scenario in the lobby.

import { asHost, hostToken } from "./host.js";
import { remember } from "./memory.js";
import { goTo } from "./press.js";
import { confirmFirst, toast } from "./ui.js";

/** Add a card or scenario File, asking first if it would replace one. Gives nothing if the host says no. */
export async function addFile(file) {
  try {
    return await asHost("/api/files?replace=no", { body: file });
  } catch (error) {
    if (error.code !== "taken") throw error;
    if (await confirmFirst(error.message, "Replace it")) return asHost("/api/files", { body: file });
  }
}

/** For a public page's "Add to the lobby", which says how it went. */
export async function addShip(file) {
  if (!hostToken()) return toast("Only the host can add ships. Download it, and send the file to them.", "warn");
  if (await addFile(file)) toast("Added. Choose it under Ships when you set up a battle.", "good");
}

/** Go to the shipyard with a specification. */
export function openInYard(design) {
  remember("for-the-yard", design);
  goTo("/ships/yard");
}
