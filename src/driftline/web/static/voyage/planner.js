// The route planner. The page holds the state, and the server draws it.

import { call, newId, request } from "/static/api.js";
import { coalesced } from "/static/live.js";
import { morph } from "/static/morph.js";
import { attempt, formValues, on, toast } from "/static/ui.js";
import { whenPlanetMoves } from "/static/voyage/dragging.js";
import "/static/voyage/pad.js";

const FURTHER_TURNS = 4;
const ALL_TURNS = 999;

const page = document.getElementById("board");
const example = () => JSON.parse(page.dataset.example);

// The `plot` outlasts a look at the best routes, and is sent only while `byHand`.
let board = { setup: example(), plot: [], byHand: false };
// The last board that the server accepted, which a refusal goes back to.
let accepted = structuredClone(board);
let search = new AbortController();

/** Changes made while the server is drawing are drawn together afterwards. */
const draw = coalesced(async (outdated) => {
  page.setAttribute("aria-busy", "true");
  const sent = structuredClone(board);
  const { setup, byHand, plot, ...rest } = sent;
  const html = await attempt(() => call("/voyage/board", { body: { ...rest, desk: setup, plot: byHand ? plot : undefined } }));
  if (html !== undefined) accepted = sent;
  if (outdated()) return;
  if (html === undefined) board = structuredClone(accepted);
  else morph(page, html);
  keepInAddress();
  page.removeAttribute("aria-busy");
});

/** The address holds all that the player made, so that a reload or a bookmark brings it back. Routes are found anew. */
function keepInAddress() {
  const { setup, plot, byHand, flying } = board;
  const made = JSON.stringify({ ...setup, ...(plot.length && { plot }), ...(byHand && { byHand, flying }) });
  const hash = made === JSON.stringify(example()) ? "" : `#${encodeURIComponent(made)}`;
  if (hash !== location.hash) history.replaceState(null, "", hash || location.pathname);
}

async function* linesOf(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    const lines = (rest + part.value).split("\n");
    rest = lines.pop();
    yield* lines.map((line) => JSON.parse(line));
  }
}

async function findRoutes(extra) {
  search.abort();
  const { signal } = (search = new AbortController());
  try {
    for await (const found of linesOf(await request("/voyage/routes", { body: { desk: board.setup, extra }, signal }))) {
      if (signal.aborted) return;
      // A search that goes further finds the known routes again first.
      const known = board.found?.paths ?? [];
      board.found = found.paths.length >= known.length ? found : { ...board.found, done: found.done, problem: found.problem };
      draw();
    }
  } catch (error) {
    if (!signal.aborted) toast(error.status === undefined ? "The search was cut short." : error.message, "danger");
  }
}

/** What a route depends on. The planets' names, and all but the trip's two ends, are only drawn. */
function courseOf({ planets, start, destination, ...rest }) {
  return JSON.stringify([rest, [start, destination].map((end) => [planets[end].orbit, planets[end].degrees])]);
}

async function show(next) {
  search.abort();
  board = next;
  await draw();
  if (!board.found?.done) findRoutes();
}

/** A plot and the routes are kept unless the change puts them out of date. Back then brings the plot again. */
async function setUp(change) {
  const copy = structuredClone(board.setup);
  const setup = change(copy) ?? copy;
  if (courseOf(setup) === courseOf(board.setup)) return show({ ...board, setup, found: board.found?.problem ? undefined : board.found });
  const plotted = board.plot.length > 0;
  if (plotted) history.pushState(null, "", location.href);
  await show({ setup, plot: [], byHand: board.byHand });
  if (plotted && !board.plot.length) toast("The trip has changed, so your plot starts again. The browser's Back brings the old one back.", "warn");
}

async function update(changes, focus) {
  Object.assign(board, changes);
  await draw();
  if (focus && !page.contains(document.activeElement)) page.querySelector(focus)?.focus({ preventScroll: true });
}

function addPlanet({ planets }) {
  let number = planets.length + 1;
  while (planets.some(({ name }) => name === `Planet ${number}`)) number += 1;
  const free = [3, 2, 4, 1, 5, 6].find((orbit) => planets.every((planet) => planet.orbit !== orbit));
  planets.push({ name: `Planet ${number}`, orbit: free ?? 3, degrees: (number * 47) % 360 });
}

const ONWARD = "#onward, #again";
const ACTIONS = {
  best: () => update({ byHand: false }),
  plot: () => update({ byHand: true }),
  undo: () => update({ plot: board.plot.slice(0, -1) }, "#pad [tabindex='0']"),
  restart: () => update({ plot: [] }, "#pad [tabindex='0']"),
  further: () => {
    update({ found: { ...board.found, done: false } }, ".routes [aria-pressed=true]");
    findRoutes(Math.min(board.found.searched - board.found.paths[0].length + FURTHER_TURNS, 100));
  },
  fly: async () => {
    await update({ flying: { seed: newId(), turns: 0 } }, ONWARD);
    page.querySelector("#helm").scrollIntoView({ block: "nearest" });
  },
  next: () => update({ flying: { ...board.flying, turns: Math.min(board.flying.turns + 1, ALL_TURNS) } }, ONWARD),
  finish: () => update({ flying: { ...board.flying, turns: ALL_TURNS } }, ONWARD),
  back: () => update({ flying: undefined }, "[data-do=fly]"),
  add: () => setUp(addPlanet),
  reset: () => setUp(example),
};

on("click", "[data-do]", (button) => ACTIONS[button.dataset.do]());
on("click", "[data-choose]", ({ dataset }) => update({ chosen: Number(dataset.choose), byHand: false }));
on("click", "[data-plot]", ({ dataset }) => {
  // The squares on show are for the turn that was last drawn.
  if (board.plot.length !== accepted.plot.length) return;
  update({ plot: [...board.plot, dataset.plot.split(",").map(Number)] }, "#pad [tabindex='0'], [data-do=fly]");
});

on("click", "[data-remove]", ({ dataset }) =>
  setUp((setup) => {
    const index = Number(dataset.remove);
    setup.planets.splice(index, 1);
    for (const end of ["start", "destination"]) if (setup[end] > index) setup[end] -= 1;
  }),
);

on("change", "[data-set]", async (field) => {
  if (!field.reportValidity()) return;
  const typed = field.value;
  await setUp((setup) => {
    const keys = field.dataset.set.split(".");
    const last = keys.pop();
    const holder = keys.reduce((parent, key) => parent[key], setup);
    const value = typeof holder[last] === "number" ? Number(field.value) : field.value;
    // Choosing the other end of the trip turns the trip round.
    const other = { start: "destination", destination: "start" }[last];
    if (other && setup[other] === value) setup[other] = setup[last];
    holder[last] = value;
  });
  // A refused value gives way to the one in force.
  if (field.matches("input") && field.value === typed) field.value = field.defaultValue;
});

on("change", "[data-ship]", ({ value }) => value && setUp((setup) => ({ ...setup, ship: { name: value, card: null }, craft: null })));
on("change", "#craft [name]", ({ form }) => form.reportValidity() && setUp((setup) => ({ ...setup, craft: formValues(form) })));
on("submit", "#craft", (form, event) => event.preventDefault());

on("change", "[data-open-file]", async (field) => {
  const [file] = field.files;
  const read = file && (await attempt(() => call(`/voyage/${field.dataset.openFile}`, { body: file })));
  field.value = "";
  if (read) setUp((setup) => (field.dataset.openFile === "card" ? { ...setup, ship: read, craft: null } : read));
});

whenPlanetMoves((index, move) =>
  setUp(({ planets }) => {
    planets[index].degrees = Math.round(((move(planets[index].degrees) + 360) % 360) * 10) / 10;
  }),
);

function boardInAddress() {
  try {
    const { plot = [], byHand = false, flying, ...setup } = location.hash ? JSON.parse(decodeURIComponent(location.hash.slice(1))) : example();
    return { setup, plot, byHand, flying };
  } catch {
    return undefined;
  }
}

addEventListener("hashchange", () => boardInAddress() && show(boardInAddress()));
show(boardInAddress() ?? board);
