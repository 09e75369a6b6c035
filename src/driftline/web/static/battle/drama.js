// On a seat's chart, plays what the seat has not yet watched.

import { recall, remember } from "../memory.js";
import { table } from "../seat.js";
import { cuesOn, Show, whenSkipped } from "./effects.js";

const SEATS_REMEMBERED = 30;

// By seat, the cursor that it has watched to. What a curtain cuts short is played when that seat comes back.
const watched = new Map();

let show = null;
let key = null;
let queuedTo = 0;
let rewinds = 0;

/** So that a page which is opened again plays what happened meanwhile, and a reload plays nothing. */
function keep() {
  const others = (recall("watched") ?? []).filter(([other]) => other !== key);
  remember("watched", [[key, queuedTo], ...others].slice(0, SEATS_REMEMBERED));
}

function play() {
  const { view } = table;
  if (!view || document.hidden) return;
  const svg = document.getElementById("chart");
  key = `${table.id}/${view.table.seat}`;
  if (show?.svg !== svg) {
    // Whoever is looking away can still hear.
    show = new Show(svg, { loud: !table.shared });
    queuedTo = watched.get(key) ?? new Map(recall("watched")).get(key) ?? view.cursor;
  } else if (rewinds !== view.table.rewinds) {
    show.skip();
    queuedTo = view.cursor;
  }
  show.add(cuesOn(svg).filter((cue) => Number(cue.dataset.cursor) > queuedTo));
  show.play();
  [queuedTo, rewinds] = [view.cursor, view.table.rewinds];
  keep();
}

table.on("render", play);
table.on("clear", () => {
  if (!show) return;
  const [cut] = show.queue;
  watched.set(key, cut ? cut.dataset.cursor - 1 : queuedTo);
  show.skip();
  show = null;
});
document.addEventListener("visibilitychange", play);
whenSkipped(() => show?.skip());
