// The campaign's page: the server's HTML, kept live.

import { call, download } from "../api.js";
import { morph } from "../morph.js";
import { follow } from "../stream.js";
import { toast } from "../ui.js";

const RETRY_MILLISECONDS = 1000;

export const id = location.pathname.split("/")[2];
export const token = location.hash.slice(1);
export const stage = document.getElementById("stage");
export const options = {};

const address = (path) => `/api/campaigns/${id}/${path}`;
export const ask = (path, more) => call(address(path), { ...more, token });
export const save = (path) => download(address(path), { token });
const LAST_SCENE = `scene-${id}`;

export function play(game) {
  sessionStorage.setItem(LAST_SCENE, game);
  location.assign(`/play/${game}#${token}`);
}

const curtain = document.getElementById("curtain");
const setOnline = (online) => (document.getElementById("offline").hidden = online);

let stopFollowing = null;
let scene = null;
let refreshing = null;
let dirty = false;

export function refresh() {
  dirty = true;
  return (refreshing ??= redraw().finally(() => (refreshing = null)));
}

async function redraw() {
  while (dirty) {
    dirty = false;
    await ask(`page?${new URLSearchParams(options)}`).then(draw, failed);
  }
}

function draw({ html, title, cursor, playing }) {
  const first = !stopFollowing;
  const asked = stage.querySelector("[data-mine]")?.id;
  morph(stage, html);
  const roll = stage.querySelector("[data-mine]");
  if (roll && roll.id !== asked) roll.scrollIntoView({ block: "center" });
  document.title = title;
  curtain.hidden = true;
  setOnline(true);
  stopFollowing ??= follow(address("events"), { token, cursor, onEvents: refresh, onOnline: setOnline, onRefused: failed });
  if (playing?.game === scene?.game) return;
  scene?.stop();
  scene = playing && { game: playing.game, stop: follow(`/api/games/${playing.game}/events`, { token, cursor: playing.cursor, onEvents: refresh }) };
  // A scene that begins while someone is watching takes them to it, unless they are in the middle of typing.
  const busy = document.querySelector("dialog[open]") || document.activeElement.matches("input:not(:placeholder-shown)");
  // Whoever comes back from one scene goes straight on to the next, such as the boarding after a battle.
  const missed = !first || ![null, playing?.game].includes(sessionStorage.getItem(LAST_SCENE));
  if (playing && missed && !busy) play(playing.game);
  else if (!playing) sessionStorage.removeItem(LAST_SCENE);
}

export function close(heading, text) {
  stopFollowing?.();
  scene?.stop();
  stage.replaceChildren();
  document.querySelectorAll("dialog[open]").forEach((dialog) => dialog.close());
  curtain.querySelector("h1").textContent = heading;
  curtain.querySelector("p").textContent = text;
  curtain.hidden = false;
  document.title = "Driftline";
}

function failed(error) {
  if (error.status === undefined) throw error;
  if ([401, 403, 404].includes(error.status)) {
    close("This link is closed", `${error.message} Ask the referee for a new one.`);
  } else if ([0, 429, 502, 503, 504].includes(error.status) && error.code !== "damaged") {
    setOnline(false);
    setTimeout(refresh, RETRY_MILLISECONDS);
  } else if (stopFollowing) {
    toast(error.message, "danger");
  } else {
    close("This campaign cannot be shown", error.message);
  }
}
