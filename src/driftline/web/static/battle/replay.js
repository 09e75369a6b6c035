// The replay: the server draws one turn at a time, and the charts pan and zoom together.

import { pause } from "../api.js";
import { morph } from "../morph.js";
import { table } from "../seat.js";
import { attempt, on } from "../ui.js";
import { boxOf, Camera } from "./camera.js";
import { tidy } from "./captions.js";

const TURN_MILLISECONDS = 1100;

const byId = (id) => document.getElementById(id);
const resized = new ResizeObserver(() => cameras.forEach((camera) => camera.show(boxOf(camera.svg.dataset.frame), false)));

let cameras = [];
let loading = false;
let playing = null;

function wanted() {
  return byId("replay")?.open && `replay?turn=${byId("replay-turn").value}&beliefs=${Number(byId("replay-beliefs").checked)}`;
}

async function load() {
  if (loading) return;
  loading = true;
  // The slider may move again while a turn is on its way.
  for (let shown; wanted() && shown !== wanted(); ) {
    shown = wanted();
    const html = await attempt(() => table.call(shown));
    if (html && wanted()) draw(html);
  }
  loading = false;
}

function draw(html) {
  const screens = byId("screens");
  morph(screens, html);
  const turn = Number(screens.firstElementChild.dataset.turn);
  byId("replay-when").textContent = turn ? `Turn ${turn}` : "Set-up";
  screens.querySelectorAll(".chart").forEach(tidy);
  if (cameras[0]?.svg.isConnected) return;
  cameras = [...screens.querySelectorAll(".chart")].map((svg) => {
    const camera = new Camera(svg, svg, (byHand) => byHand && cameras.forEach((other) => other !== camera && other.set(camera)));
    return camera;
  });
  resized.disconnect();
  resized.observe(screens);
}

function stop() {
  playing = null;
  byId("replay-play")?.setAttribute("aria-pressed", false);
}

async function play() {
  const [run, slider] = [(playing = {}), byId("replay-turn")];
  byId("replay-play").setAttribute("aria-pressed", true);
  while (playing === run && wanted()) {
    slider.value = slider.value === slider.max ? 0 : Number(slider.value) + 1;
    await load();
    if (slider.value === slider.max) break;
    await pause(TURN_MILLISECONDS);
  }
  if (playing === run) stop();
}

on("click", "[data-open=replay]", load);
on("input", "#replay-turn", () => (stop(), load()));
on("change", "#replay-beliefs", load);
on("click", "#replay-play", () => (playing ? stop() : play()));
