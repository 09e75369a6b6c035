// A seat's page, for any kind of game: it fetches the server's HTML, keeps it live, and sends orders.
//
// A game's own script imports `table`. Markup alone can send too:
//   <button data-order='{"kind": "pass"}'>      <button data-command='"surrender"' data-confirm="Give up?">
//   <form data-order='{"kind": "fire"}'>        its named fields are laid over the JSON, as `formValues` says

import { call, download, newId, pause } from "./api.js";
import { drawCurtain, liftCurtain, nameOf } from "./curtain.js";
import { loadParts, morph } from "./morph.js";
import { follow } from "./stream.js";
import { attempt, confirmFirst, copy, formValues, on, toast } from "./ui.js";

const SEND_TRIES = 8;
const RETRY_MILLISECONDS = 1000;

const stage = document.getElementById("stage");
const gameId = location.pathname.split("/")[2];
const tokens = location.hash.slice(1).split(",").filter(Boolean);
const listeners = { render: [], reports: [], clear: [] };

// Who sits at the screen now: {token, look, stops}. A reply meant for an earlier sitter is dropped.
let sitter = null;
let refreshing = null;
let dirty = false;
const answering = new Set();

export const table = {
  id: gameId,
  stage,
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
    if (!prompt || answering.has(prompt)) return false;
    answering.add(prompt);
    return send("orders", { prompt, order }).finally(() => answering.delete(prompt));
  },

  command: (command) => send("commands", { id: newId(), command }),

  /** Call one of this game's routes as this seat: `table.call("hint")`. */
  call: (path, options) => call(address(path), { ...options, token: sitter?.token }),
  download: (path, options) => download(address(path), { ...options, token: sitter?.token }),

  refresh() {
    dirty = true;
    return (refreshing ??= redraw().finally(() => (refreshing = null)));
  },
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

function setOnline(online) {
  document.getElementById("offline").hidden = online;
}

async function send(path, body) {
  const [url, token] = [address(path), sitter?.token];
  stage.setAttribute("aria-busy", "true");
  const receipt = await attempt(async () => {
    // Sending twice acts once, so a lost reply is simply asked for again.
    for (let tries = 1; ; tries++) {
      try {
        return await call(url, { token, body });
      } catch (error) {
        if (error.status !== 0 || tries === SEND_TRIES) throw error;
        await pause(RETRY_MILLISECONDS);
      }
    }
  });
  await table.refresh();
  stage.removeAttribute("aria-busy");
  return Boolean(receipt);
}

async function redraw() {
  while (dirty && sitter) {
    dirty = false;
    const asked = sitter;
    try {
      const page = await table.call(`page?${new URLSearchParams(table.options)}`);
      await loadParts(page);
      if (asked === sitter) draw(page);
    } catch (error) {
      if (asked === sitter) failed(error);
    }
  }
}

function failed(error) {
  if (error.status === undefined) throw error;
  if ([401, 403, 404].includes(error.status)) {
    leave();
    drawCurtain("This seat is closed", `${error.message} Ask the host for a new link.`);
  } else if ([0, 429, 502, 503, 504].includes(error.status) && error.code !== "damaged") {
    setOnline(false);
    setTimeout(table.refresh, RETRY_MILLISECONDS);
  } else if (table.view) {
    toast(error.message, "danger");
  } else {
    drawCurtain("This game cannot be shown", error.message);
  }
}

function draw({ html, view }) {
  const first = !table.view;
  const newPrompt = first || view.prompt?.id !== table.view.prompt?.id;
  const hadFocus = stage.contains(document.activeElement);
  table.view = view;
  setOnline(true);
  liftCurtain();
  morph(stage, html);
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
  if (tokens.length > 1) passIfDone();
}

function listen(view) {
  const { token, look, stops } = sitter;
  const onEvents = (reports) => {
    reports.filter((report) => report.kind === "table").forEach((notice) => toast(notice.text, "warn"));
    if (reports.length) emit("reports", reports);
    table.refresh();
  };
  stops.push(follow(address("events"), { token, cursor: view.cursor, onEvents, onOnline: setOnline, onRefused: failed }));
  // The referee's own feed says when the other sides have moved.
  if (look) stops.push(follow(address("events", null), { token, cursor: sitter.ownCursor, onEvents: table.refresh }));
}

function leave() {
  sitter?.stops.forEach((stop) => stop());
  sitter = table.view = null;
  table.options = {};
  stage.replaceChildren();
  for (const key of ["prompt", "cursor", "seat"]) delete stage.dataset[key];
  emit("clear");
}

function sit(token, details = {}) {
  leave();
  sitter = { token, stops: [], ...details };
  table.refresh();
}

// Hot-seat play: the link holds several tokens, and the curtain falls whenever the move passes to another of them.

const peek = () => Promise.all(tokens.map(async (token) => ({ token, view: await call(address("view", null), { token }) })));

function offerSeats(seats, last) {
  const next = seats.find(({ token, view }) => view.prompt && token !== last) ?? seats.find(({ token }) => token !== last);
  const name = nameOf(next.view.table.seat);
  const title = next.view.briefing?.sides.find((side) => side.name === next.view.table.seat)?.title;
  leave();
  drawCurtain(`Pass the screen to ${name}`, `${title && title !== next.view.table.seat ? `That is ${title}. ` : ""}Everyone else, look away.`, [
    [`I am ${name}`, () => sit(next.token, { lingering: Boolean(next.view.table.undo) })],
    ...seats
      .filter((seat) => seat !== next)
      .map(({ token, view }) => [`Show ${nameOf(view.table.seat)}`, () => sit(token, { lingering: !view.prompt })]),
  ]);
}

async function passIfDone() {
  const asked = sitter;
  if (!asked) return;
  clearTimeout(asked.timer);
  const waiting = !table.view.prompt;
  // An undo needs the others' consent, which they can give only with the screen in hand.
  document.getElementById("pass").hidden = !(table.view.table.undo || (waiting && (asked.lingering || table.view.over)));
  if (!waiting) asked.lingering = false;
  if (!waiting || asked.lingering || table.view.over) return;
  const seats = await peek().catch(() => []);
  if (asked !== sitter) return;
  const awaited = seats.filter(({ view }) => view.prompt).map(({ token }) => token);
  if (awaited.length && !awaited.includes(asked.token)) offerSeats(seats, asked.token);
  else asked.timer = setTimeout(passIfDone, RETRY_MILLISECONDS);
}

async function passOn() {
  const last = sitter?.token;
  await peek().then((seats) => offerSeats(seats, last), (error) => (error.status ? failed(error) : setTimeout(passOn, RETRY_MILLISECONDS)));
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
on("click", "[data-look]", (button) => sit(sitter.token, { look: button.dataset.look, ownCursor: sitter.ownCursor ?? table.view.cursor }));
on("click", "[data-copy-link]", () => copy(`${location.origin}${location.pathname}#${sitter.token}`));
on("click", "[data-home]", (button) => location.assign(`${button.dataset.home}#${sitter.token}`));
on("click", "#pass button", passOn);
addEventListener("hashchange", () => location.reload());

if (!tokens.length) drawCurtain("This link is cut short", "A seat's link has a # and a long code at its end. Copy all of it.");
else if (tokens.length > 1) passOn();
else sit(tokens[0]);
