// The replay in a file of its own, which holds every turn ready drawn.

import { fitCharts } from "../debrief/report.js";
import { showSwitches } from "../switches.js";
import { openPlayer } from "./player.js";

const [turns, backdrops] = [".turn-drawn", ".backdrop-drawn"].map((selector) => document.querySelectorAll(selector));

function turnFromFile(turn) {
  const screens = document.createElement("div");
  screens.append(turns[turn].content.cloneNode(true));
  for (const place of screens.querySelectorAll("[data-backdrop]")) {
    place.replaceWith(backdrops[place.dataset.backdrop].content.querySelector(".backdrop").cloneNode(true));
  }
  return screens.innerHTML;
}

showSwitches();
fitCharts(document.getElementById("ending"));
openPlayer(turnFromFile);
