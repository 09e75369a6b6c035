// The replay's player, on a seat's page or in a file. Its charts pan and zoom together.

import { morph } from "../morph.js";
import { pause } from "../pause.js";
import { byId, on } from "../ui.js";
import { boxOf, Camera } from "./camera.js";
import { tidy } from "./captions.js";
import { CALM, cuesOn, isShot, Show, whenSkipped } from "./effects.js";

const TURN_MILLISECONDS = 1100;
const PAN_PIXELS = 80;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const pressed = (id) => byId(id).getAttribute("aria-pressed") === "true";
const press = (id, wanted) => byId(id).setAttribute("aria-pressed", wanted);
const resized = new ResizeObserver(() => aim(false));

// While the player is open: gives the HTML of a turn, with or without the guesses.
let source = null;
let cameras = [];
let shows = [];
let shownTurn = null;
let drama = null;
let loading = null;
let playing = null;

/** It starts by itself, unless the reader has asked for less motion. */
export async function openPlayer(turnSource) {
  source = turnSource;
  await load();
  if (source && !playing && !CALM.matches) play();
}

export function closePlayer() {
  stop();
  shows.forEach((show) => show.skip());
  cameras.forEach((camera) => camera.halt());
  source = null;
}

const wanted = () => [Number(byId("replay-turn").value), pressed("replay-beliefs")];

/** The slider may move again while a turn is on its way. */
async function catchUp() {
  for (let shown; source && `${shown}` !== `${wanted()}`; ) {
    const html = await source(...(shown = wanted()));
    if (!html) return stop();
    if (source) draw(html);
  }
}

const load = () => (loading ??= catchUp().finally(() => (loading = null)));

function draw(html) {
  const screens = byId("screens");
  shows.forEach((show) => show.skip());
  morph(screens, html);
  const [turn, charts] = [Number(screens.querySelector(".screen").dataset.turn), [...screens.querySelectorAll(".chart")]];
  byId("replay-when").textContent = turn ? `Turn ${turn}` : "Set-up";
  charts.forEach(tidy);
  const known = cameras[0]?.svg === charts[0];
  if (!known) {
    cameras = charts.map((svg, index) => new Camera(svg, svg, (byHand) => byHand && lead(cameras[index])));
    // One side's ears are enough.
    shows = charts.map((svg, index) => new Show(svg, { loud: index === 1 }));
    resized.disconnect();
    resized.observe(screens);
  }
  if (pressed("replay-follow")) aim(known);
  if (known && turn === shownTurn + 1) drama = perform();
  shownTurn = turn;
}

/** However long each side spends on its scans, the shots are fired on every chart at once. */
async function perform() {
  shows.forEach((show) => show.add(cuesOn(show.svg)));
  await Promise.all(shows.map((show) => show.play(isShot)));
  await Promise.all(shows.map((show) => show.play()));
}

/** The other charts go where a hand has put this one. */
function lead(camera) {
  press("replay-follow", false);
  for (const other of cameras) if (other !== camera) other.go(camera, false);
}

function aim(glide) {
  if (!source) return;
  const [first] = cameras;
  const placed = first.corner && !pressed("replay-follow");
  const view = placed ? first : first.fitting([boxOf(first.svg.dataset.action)]);
  cameras.forEach((camera) => camera.go(view, glide));
}

function stop() {
  playing = null;
  byId("replay-play")?.setAttribute("aria-label", "Play");
}

async function play() {
  const [run, slider] = [(playing = {}), byId("replay-turn")];
  byId("replay-play").setAttribute("aria-label", "Pause");
  if (slider.value === slider.max) slider.value = 0;
  for (;;) {
    await load();
    if (slider.value !== slider.max) await Promise.all([pause(TURN_MILLISECONDS), drama]);
    if (playing !== run) return;
    if (slider.value === slider.max) return stop();
    slider.stepUp();
  }
}

function goTo(turn) {
  stop();
  byId("replay-turn").value = turn;
  load();
}

on("input", "#replay-turn", (slider) => goTo(slider.value));
on("click", "#replay-play", () => (playing ? stop() : play()));
on("click", "[data-replay-zoom]", (button) => cameras[0]?.zoom(Number(button.dataset.replayZoom)));
on("click", "#replay-all", () => {
  press("replay-follow", false);
  cameras.forEach((camera) => camera.show(boxOf(camera.svg.dataset.frame)));
});
on("click", "#replay-follow", ({ id }) => {
  press(id, !pressed(id));
  if (cameras.length) aim(true);
});
on("click", "#replay-beliefs", ({ id }) => {
  press(id, !pressed(id));
  load();
});
on("click", "[data-screen]", (chosen) => {
  for (const tab of chosen.parentElement.children) {
    tab.setAttribute("aria-current", tab === chosen);
    byId(tab.dataset.screen).classList.toggle("shown", tab === chosen);
  }
});
whenSkipped(() => shows.forEach((show) => show.skip()));

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (!source || !cameras.length || event.ctrlKey || event.metaKey || event.altKey) return;
  const scrolledAway = byId("screens").getBoundingClientRect().bottom < innerHeight / 2;
  if (scrolledAway || target.closest(".log") || (key === " " && target.matches("button"))) return;
  const [slider, [east, south] = []] = [byId("replay-turn"), ARROWS[key]];
  const button = document.querySelector(`[data-replay-key="${CSS.escape(key === "=" ? "+" : key.toLowerCase())}"]`);
  if (ARROWS[key] && event.shiftKey) cameras[0].pan(east * PAN_PIXELS, south * PAN_PIXELS);
  else if (east) goTo(Number(slider.value) + east);
  else if (button) button.click();
  else return;
  event.preventDefault();
});
