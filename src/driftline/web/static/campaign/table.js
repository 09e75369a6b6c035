// The campaign's page: the server's HTML, kept live.

import { call, download } from "../api.js";
import { livePage } from "../live.js";
import { morph } from "../morph.js";
import { goTo } from "../press.js";
import { keepTab } from "./tabs.js";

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
  goTo(`/play/${game}#${token}`);
}

let scene = null;

const live = livePage({
  load: () => ask(`page?${new URLSearchParams(options)}`),
  draw,
  shut: () => (scene = null),
  words: { closed: "This link is closed", askFor: "Ask the referee for a new one.", broken: "This campaign cannot be shown" },
});
export const { open, refresh } = live;

function draw({ html, title, cursor, playing }, first) {
  const asked = stage.querySelector("[data-mine]")?.id;
  morph(stage, html);
  keepTab();
  const roll = stage.querySelector("[data-mine]");
  if (roll && roll.id !== asked) roll.scrollIntoView({ block: "center" });
  document.title = title;
  stage.dispatchEvent(new Event("drawn"));
  if (first) live.watchOwn(address("events"), { token, cursor });
  if (playing?.game === scene?.game) return;
  scene?.stop();
  scene = playing && { game: playing.game, stop: live.watch(`/api/games/${playing.game}/events`, { token, cursor: playing.cursor }) };
  // A scene that begins while someone is watching takes them to it, unless they are in the middle of typing.
  const busy = document.querySelector("dialog[open]:not(#stars)") || document.activeElement.matches("input:not(:placeholder-shown)");
  // Whoever comes back from one scene goes straight on to the next, such as the boarding after a battle.
  const missed = !first || ![null, playing?.game].includes(sessionStorage.getItem(LAST_SCENE));
  if (playing && missed && !busy) play(playing.game);
  else if (!playing) sessionStorage.removeItem(LAST_SCENE);
}
