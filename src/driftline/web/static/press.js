// One press acts once, on every page.
//
// A press that acts soon redraws the page, so its double would land on a control that nobody has seen. Until the work
// is done and a double press is over, the same spot or the same key does nothing. Any other press works at once.
// Whatever is sent to the server counts as acting. Anything else that changes the page under the hand calls `acts`.

const DOUBLE_MILLISECONDS = 400;
// How far a hand strays between the halves of a double press, in pixels.
const STRAY = matchMedia("(pointer: coarse)").matches ? 22 : 11;
const TYPED_IN = "textarea, select, input:not([type=checkbox], [type=radio])";
// A second click here undoes the first or takes one more step, in plain sight.
const FIELDS = "input, select, textarea, label";
const MOVING_KEYS = /^(Arrow|Page|Tab|Home|End|Escape|Shift|Control|Alt|Meta|[-+=]$)/;

const root = document.documentElement;

// The latest press: {at, target}, with a `key` or a `spot`. Once it has acted, `working` counts what is unfinished.
let press = null;
let onDouble = () => {};

const acted = () => press?.working !== undefined;

/** Say what to do when the second half of a double press is passed over. */
export const whenDoubled = (listener) => (onDouble = listener);

/** The latest press has begun some work, or with none has changed the page. Gives the work back. */
export function acts(work) {
  const mine = press;
  if (!mine) return work;
  mine.working = (mine.working ?? 0) + 1;
  showSpot();
  const done = () =>
    setTimeout(() => --mine.working || press !== mine || begin(null), mine.at + DOUBLE_MILLISECONDS - performance.now());
  Promise.resolve(work).then(done, done);
  return work;
}

/** The latest press has asked a question. Its work waits for the answer, which may be given at the same spot. */
export function asks() {
  if (press) press = { ...press, working: 0 };
}

/** Go to another page. This one stays on show meanwhile, and its button must not act again. */
export function goTo(url) {
  acts(new Promise((resolve) => addEventListener("pagehide", resolve, { once: true })));
  location.assign(url);
}

function begin(next) {
  press = next && { ...next, at: performance.now() };
  showSpot();
}

/** A ring covers the spot, so that the wait is seen, and a program that drives the page waits too. */
function showSpot() {
  const spot = acted() && press.spot;
  root.toggleAttribute("data-pressed", Boolean(spot));
  if (!spot) return;
  for (const [name, pixels] of Object.entries({ ...spot, reach: STRAY + 2 })) root.style.setProperty(`--press-${name}`, `${pixels}px`);
}

const isNear = ({ clientX, clientY }) => press.spot && Math.hypot(clientX - press.spot.x, clientY - press.spot.y) <= STRAY;

function passOver(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

function double(event) {
  passOver(event);
  onDouble();
}

const listen = (type, handler) => addEventListener(type, handler, true);

// It would take the focus from the next decision.
listen("mousedown", (event) => acted() && isNear(event) && passOver(event));

listen("click", (event) => {
  const { target, detail, clientX: x, clientY: y } = event;
  // With no `detail` it was made by a key, a script or a screen reader, and belongs to any press that led to it.
  if (acted() && (detail ? isNear(event) : target === press.target)) double(event);
  else if (target.closest?.(FIELDS)) begin(null);
  else if (detail) begin({ target, spot: { x, y } });
  else if (press) press.target = target;
  else begin({ target });
});

listen("keydown", (event) => {
  const { key = "", target, repeat } = event;
  const typing = target.matches?.(TYPED_IN) && (key !== "Enter" || target.matches("textarea"));
  if (typing || MOVING_KEYS.test(key) || event.ctrlKey || event.metaKey || event.altKey) begin(null);
  // A held space bar scrolls the page, unless it has begun something.
  else if (repeat) (key !== " " || acted()) && passOver(event);
  else if (acted() && key === press.key) double(event);
  else begin({ key });
});

listen("input", () => press?.key && begin(null));
