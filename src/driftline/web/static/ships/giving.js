// Saving designs in the host's fleet, and giving them to a campaign.

import { fileFrom } from "../api.js";
import { asHost, hostToken } from "../host.js";
import { addShip } from "../shelf.js";
import { attempt, formValues, on, showDialog, toast } from "../ui.js";

const dialog = document.getElementById("gift");
let offered = [];

/** Each asks before it replaces a ship. */
export async function saveToFleet(designs) {
  for (const design of designs) await attempt(async () => addShip(await fileFrom("/api/yard/file?built", { body: { design } })));
}

export async function offerToCampaign(designs) {
  if (!hostToken()) return toast("Only the host can give ships to a campaign. Send the design to them.", "warn");
  offered = designs;
  document.getElementById("gift-form").innerHTML = await asHost("/api/yard/gifts");
  showDialog(dialog);
}

on("submit", "[data-gift]", (form, event) => {
  event.preventDefault();
  attempt(async () => {
    const { names, warnings } = await asHost("/api/yard/gifts", { body: formValues(form, { designs: offered }) });
    dialog.close();
    toast(`${form.elements.campaign.selectedOptions[0].text} now has ${names.length > 3 ? `${names.length} more ships` : names.join(", ")}.`, "good");
    for (const warning of warnings) toast(warning, "warn");
  });
});
