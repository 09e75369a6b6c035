// The Ships page. The host also sees the cards that were added in the lobby.

import { followTabs } from "../answers.js";
import { asHost, hostToken } from "../host.js";
import { morph } from "../morph.js";
import { attempt } from "../ui.js";

const reopen = followTabs(() => {});
const fleet = hostToken() && (await attempt(() => asHost("/api/ships")));
if (fleet) {
  morph(document.getElementById("fleet"), fleet);
  reopen();
}
