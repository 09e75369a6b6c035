// A seat's page, for any kind of game: it fetches the server's HTML, keeps it live, and sends orders.
//
// A game's own script imports `table`. Markup alone can send too:
//   <button data-order='{"kind": "pass"}'>      <button data-command='"surrender"' data-confirm="Give up?">
//   <form data-order='{"kind": "fire"}'>        its named fields are laid over the JSON, as `formValues` says

import { call, download, newId } from "./api.js";
import { drawCurtain, nameOf } from "./curtain.js";
import { livePage, untilAnswered } from "./live.js";
import { loadParts, morph } from "./morph.js";
import { acts, goTo } from "./press.js";
import { showSwitches } from "./switches.js";
import { attempt, confirmFirst, copy, formValues, on, toast } from "./ui.js";

const RETRY_MILLISECONDS = 1000;
// These set something outright or name their own prompt, so they mean the same however far the game has gone.
const TIMELESS_COMMANDS = ["standing", "real-dice", "set-modifier", "surrender", "end", "refuse-undo", "play-default", "point", "take-over", "take-command", "assign"];
// At one screen, whoever is told one of these keeps the screen until they pass it on.
const RESULTS = ["fired", "hit-landed", "hit-lowered", "hurt", "docking", "skimmed", "tracked"];

const stage = document.getElementById("stage");
const gameId = location.pathname.split("/")[2];
const tokens = location.hash.slice(1).split(",").filter(Boolean);
const listeners = { render: [], reports: [], clear: [] };

// Who sits at the screen now: {token, look}. `heard` is their stream's cursor, and `lingering` holds the curtain up.
let sitter = null;
// The page was last fetched while nobody was looking.
let unwatched = false;
// What is on its way to the server, by prompt or by command, until its result is drawn.
const sending = new Map();

const live = livePage({
  load,
  draw,
  shut: forgetSeat,
  words: { closed: "This seat is closed", askFor: "Ask the host for a new link.", broken: "This game cannot be shown" },
});

export const table = {
  id: gameId,
  stage,
  /** Several players share this screen. */
  shared: tokens.length > 1,
  token: () => sitter?.token,
  /** The seat's view as the API gives it, or null behind the curtain. */
  view: null,
  /** Sent as the page's query, where the renderer finds them in `seat.options`. */
  options: {},

  /**
   * "render" gets (view, {newPrompt, first}) after each drawing, "reports" gets each live batch of reports, and
   * "clear" means that the page was emptied for another seat: forget all that you hold.
   */
  on(event, listener) {
    listeners[event].push(listener);
    if (event === "render" && table.view) listener(table.view, { newPrompt: true, first: true });
  },

  /** Answer the open prompt. Gives true once it is saved and drawn; a refusal is shown, and gives false. */
  async order(order) {
    const prompt = table.view?.prompt?.id;
    return Boolean(prompt) && send(prompt, "orders", () => ({ prompt, order }));
  },

  /** As `order`. The server refuses it if the game has moved on from the page that it was given on. */
  command(command) {
    const timeless = TIMELESS_COMMANDS.includes(command.kind ?? command);
    return send(JSON.stringify(command), "commands", () => ({ id: newId(), command, cursor: timeless ? undefined : table.view.cursor }));
  },

  /** Call one of this game's routes as this seat: `table.call("hint")`. */
  call: (path, options) => call(address(path), { ...options, token: sitter?.token }),
  download: (path, options) => download(address(path), { ...options, token: sitter?.token }),

  refresh: live.refresh,
};

function address(path, look = sitter?.look) {
  const url = new URL(path, `${location.origin}/api/games/${gameId}/`);
  if (look) url.searchParams.set("seat", look);
  return url;
}

function emit(event, ...details) {
  for (const listener of listeners[event]) {
    try {
      listener(...details);
    } catch (error) {
      reportError(error);
    }
  }
}

/** Messages go one at a time, so that a quick hand's own last press never makes its next one stale. */
function send(key, path, bodyOf) {
  if (sending.has(key)) {
    toast("That is already on its way.", "plain");
    return false;
  }
  const [asked, earlier] = [sitter, [...sending.values()]];
  const sent = (async () => {
    await Promise.allSettled(earlier);
    if (asked !== sitter) return false;
    const [url, body] = [address(path), bodyOf()];
    const receipt = await attempt(() => untilAnswered(() => call(url, { token: asked.token, body })));
    await table.refresh();
    return Boolean(receipt);
  })().finally(() => {
    sending.delete(key);
    if (sending.size) return;
    stage.removeAttribute("aria-busy");
    passIfDone();
  });
  sending.set(key, sent);
  stage.setAttribute("aria-busy", "true");
  return acts(sent);
}

/** Whether anybody can be taken to be looking. A decision that nobody has seen is worth an alert. */
export const isWatched = () => !document.hidden && document.hasFocus();

async function load() {
  unwatched = !isWatched();
  const page = await table.call(`page?${new URLSearchParams({ ...table.options, ...(unwatched && { unwatched }) })}`);
  await loadParts(page);
  return page;
}

function draw({ html, view }, first) {
  const newPrompt = first || view.prompt?.id !== table.view.prompt?.id;
  const hadFocus = stage.contains(document.activeElement);
  table.view = view;
  morph(stage, html);
  showSwitches();
  if (newPrompt) {
    stage.querySelectorAll("form[data-order]").forEach((form) => form.reset());
    if (document.activeElement === document.body || (hadFocus && !stage.contains(document.activeElement))) {
      stage.querySelector("[data-autofocus]")?.focus({ preventScroll: true });
    }
  }
  Object.assign(stage.dataset, { prompt: view.prompt?.id ?? "", cursor: view.cursor, seat: view.table.seat });
  const state = view.over ? "Game over · " : view.prompt ? "● Your move · " : "";
  document.title = `${state}${view.table.title} · Driftline`;
  if (first) listen(view);
  emit("render", view, { newPrompt, first });
  passIfDone();
}

/** The page already announces this where it can be read, and a toast would only cover it. */
const inTheNews = (text) =>
  !document.querySelector("dialog[open]") && [...stage.querySelectorAll("[aria-live] li")].some((line) => line.offsetParent && line.textContent === text);

function listen(view) {
  const { token, look } = sitter;
  sitter.heard = view.cursor;
  const onEvents = (reports, cursor) => {
    sitter.heard = cursor;
    sitter.lingering ||= reports.some((report) => RESULTS.includes(report.kind));
    const notices = reports.filter((report) => report.kind === "table" && !report.quiet);
    if (reports.length) emit("reports", reports);
    table.refresh().finally(() => notices.forEach(({ text }) => inTheNews(text) || toast(text, "warn")));
  };
  live.watchOwn(address("events"), { token, cursor: view.cursor, onEvents });
  // The referee's own feed says when the other sides have moved.
  if (look) live.watch(address("events", null), { token, cursor: sitter.ownCursor });
}

function forgetSeat() {
  sitter = table.view = null;
  table.options = {};
  stage.replaceChildren();
  document.getElementById("pass").hidden = true;
  for (const key of ["prompt", "cursor", "seat"]) delete stage.dataset[key];
  emit("clear");
}

function sit(token, details = {}) {
  live.close();
  sitter = { token, ...details };
  return live.open();
}

// Hot-seat play: the link holds several tokens, and the curtain falls whenever the move passes to another of them.

const peek = () => Promise.all(tokens.map(async (token) => ({ token, view: await call(address("view?unwatched", null), { token }) })));

function offerSeats(seats, last) {
  const next = seats.find(({ token, view }) => view.prompt && token !== last) ?? seats.find(({ token }) => token !== last);
  const name = nameOf(next.view.table.seat);
  const title = next.view.briefing?.sides.find((side) => side.name === next.view.table.seat)?.title;
  live.close();
  drawCurtain(`Pass the screen to ${name}`, `${title && title !== next.view.table.seat ? `That is ${title}. ` : ""}Everyone else, look away.`, [
    [`I am ${name}`, () => sit(next.token, { lingering: Boolean(next.view.table.undo) })],
    ...seats
      .filter((seat) => seat !== next)
      .map(({ token, view }) => [`Show ${nameOf(view.table.seat)}`, () => sit(token, { lingering: !view.prompt })]),
  ]);
}

async function passIfDone(patient = true) {
  const asked = sitter;
  if (tokens.length < 2 || !table.view || sending.size) return;
  clearTimeout(asked.timer);
  const waiting = !table.view.prompt;
  // An undo needs the others' consent, which they can give only with the screen in hand.
  document.getElementById("pass").hidden = !(table.view.table.undo || (waiting && (asked.lingering || table.view.over)));
  if (!waiting) asked.lingering = false;
  if (!waiting || asked.lingering || table.view.over) return;
  // The stream has yet to say whether there is a result to look at.
  if (patient && asked.heard < table.view.cursor) return void (asked.timer = setTimeout(passIfDone, RETRY_MILLISECONDS, false));
  const seats = await peek().catch(() => []);
  if (asked !== sitter || sending.size || asked.lingering) return;
  const awaited = seats.filter(({ view }) => view.prompt).map(({ token }) => token);
  if (awaited.length && !awaited.includes(asked.token)) offerSeats(seats, asked.token);
  else asked.timer = setTimeout(passIfDone, RETRY_MILLISECONDS, false);
}

async function passOn() {
  const last = sitter?.token;
  await peek().then((seats) => offerSeats(seats, last), (error) => (error.status ? live.failed(error) : setTimeout(passOn, RETRY_MILLISECONDS)));
}

async function act(element, submitter) {
  const { order, command, confirm, confirmLabel } = element.dataset;
  const prompt = table.view?.prompt?.id;
  const given = JSON.parse(order ?? command);
  const message = element.matches("form") ? formValues(element, given, submitter) : given;
  if (confirm && !(await confirmFirst(confirm, confirmLabel))) return;
  if (order && prompt !== table.view?.prompt?.id) return toast("The game moved on while you were deciding.", "warn");
  const dialog = element.matches("[data-then-close]") && element.closest("dialog");
  if ((await (order ? table.order(message) : table.command(message))) && dialog) dialog.close();
}

on("click", "[data-order]:not(form), [data-command]:not(form)", (element, event) => {
  event.preventDefault();
  act(element);
});
on("submit", "form[data-order], form[data-command]", (form, event) => {
  event.preventDefault();
  act(form, event.submitter);
});
on("click", "[data-look]", (button) => acts(sit(sitter.token, { look: button.dataset.look, ownCursor: sitter.ownCursor ?? table.view.cursor })));
on("click", "[data-copy-link]", () => copy(`${location.origin}${location.pathname}#${sitter.token}`));
on("click", "[data-home]", (button) => goTo(`${button.dataset.home}#${sitter.token}`));
on("click", "[data-onward]", (button) => goTo(button.dataset.onward + location.hash));
on("click", "#pass button", () => acts(passOn()));
addEventListener("focus", () => unwatched && table.refresh());
document.addEventListener("visibilitychange", () => unwatched && isWatched() && table.refresh());

if (tokens.length > 1) {
  // Back and Forward bring a page back as it was left, to whoever holds the screen by then.
  addEventListener("pagehide", () => {
    live.close();
    drawCurtain("Taking your seat", "");
  });
  addEventListener("pageshow", (event) => event.persisted && passOn());
}

if (!tokens.length) drawCurtain("This link is cut short", "A seat's link has a # and a long code at its end. Copy all of it.");
else if (tokens.length > 1) passOn();
else sit(tokens[0]);
