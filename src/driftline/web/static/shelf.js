// Saving a ship or a scenario in the lobby.

import { asHost } from "./host.js";
import { confirmFirst } from "./ui.js";

/** Add a card or scenario File, asking first if it would replace one. Gives nothing if the host says no. */
export async function addFile(file) {
  try {
    return await asHost("/api/files?replace=no", { body: file });
  } catch (error) {
    if (error.code !== "taken") throw error;
    if (await confirmFirst(error.message, "Replace it")) return asHost("/api/files", { body: file });
  }
}
