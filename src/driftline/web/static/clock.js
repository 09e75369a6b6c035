// A seat's page while time passes: its own time left, and a chime when the move comes to it.

import { hostToken } from "./host.js";
import "./post.js";
import { isWatched, table } from "./seat.js";
import { sound } from "./sound.js";

// A bot answers within this, to somebody who has not looked away.
const LONG_WAIT_MILLISECONDS = 3000;
const WARN_AT = 1 / 5;
const UNITS = [["d", 86_400], ["h", 3600], ["min", 60], ["s", 1]];

let waitingSince = null;
let secondsLeft = null;
let countedAt = 0;

/** The largest unit and the next. Seconds show only in the last ten minutes. */
function span(seconds) {
  const first = UNITS.findIndex(([, size]) => seconds >= size);
  const units = first < 0 ? UNITS.slice(-1) : UNITS.slice(first, first + (seconds >= 600 && first === 2 ? 1 : 2));
  const counts = units.map(([, size], at) => Math.floor((at ? seconds % units[0][1] : seconds) / size));
  return units.flatMap(([name], at) => (at && !counts[at] ? [] : `${counts[at]} ${name}`)).join(" ");
}

function count() {
  const [chip, now] = [document.getElementById("time-left"), performance.now()];
  // Time does not run while the table is down.
  if (secondsLeft && document.getElementById("offline").hidden) secondsLeft = Math.max(0, secondsLeft - (now - countedAt) / 1000);
  countedAt = now;
  if (!chip || !table.view) return;
  const short = secondsLeft <= WARN_AT * 3600 * table.view.table.deadline.hours;
  if (short && chip.textContent && !chip.matches(".warn") && table.view.prompt) sound("chime");
  chip.classList.toggle("warn", short);
  chip.textContent = `${span(Math.ceil(secondsLeft))} left`;
}

function chimeIfCalled(view, { newPrompt, first }) {
  const { players, crew, seat } = view.table;
  const company = crew || Object.entries(players).some(([other, player]) => other !== seat && player === "human");
  const waited = waitingSince !== null && (company || performance.now() - waitingSince > LONG_WAIT_MILLISECONDS);
  if (view.prompt && newPrompt && !first && (waited || !isWatched())) sound("chime");
  waitingSince = view.prompt ? null : (waitingSince ?? performance.now());
}

table.on("render", (view, change) => {
  [secondsLeft, countedAt] = [view.table.seconds_left, performance.now()];
  count();
  chimeIfCalled(view, change);
  if (hostToken()) for (const part of table.stage.querySelectorAll("#table-post, #table-post [data-post]")) part.hidden = false;
});
setInterval(count, 1000);
