// The route planner. The page holds the state, and the server draws it.

import { call, newId, request } from "/static/api.js";
import { morph } from "/static/morph.js";
import { attempt, formValues, on, toast } from "/static/ui.js";
import { whenPlanetMoves } from "/static/voyage/dragging.js";
import "/static/voyage/pad.js";

const FURTHER_TURNS = 4;
const ALL_TURNS = 999;

const page = document.getElementById("board");
const example = () => JSON.parse(page.dataset.desk);

let board = { desk: example() };
// The last board that the server accepted, which a refusal goes back to.
let accepted = structuredClone(board);
let drawing = null;
let stale = false;
let search = new AbortController();

/** Changes made while the server is drawing are drawn together afterwards. */
function draw() {
  stale = true;
  drawing ??= (async () => {
    page.setAttribute("aria-busy", "true");
    try {
      while (stale) await drawOnce();
    } finally {
      page.removeAttribute("aria-busy");
      drawing = null;
    }
  })();
  return drawing;
}

async function drawOnce() {
  stale = false;
  const sent = structuredClone(board);
  const html = await attempt(() => call("/voyage/board", { body: sent }));
  if (html !== undefined) accepted = sent;
  else if (!stale) board = structuredClone(accepted);
  if (html !== undefined && !stale) morph(page, html);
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
    for await (const found of linesOf(await request("/voyage/routes", { body: { desk: board.desk, extra }, signal }))) {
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

/** A new desk makes every route and plot out of date. */
async function setDesk(change) {
  const desk = structuredClone(board.desk);
  const next = change(desk) ?? desk;
  search.abort();
  board = { desk: next, plot: board.plot && [] };
  await draw();
  const changed = JSON.stringify(board.desk) !== JSON.stringify(example());
  history.replaceState(null, "", changed ? `#${encodeURIComponent(JSON.stringify(board.desk))}` : location.pathname);
  if (!board.found?.done) findRoutes();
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
  best: () => update({ plot: undefined }),
  plot: () => update({ plot: board.plot ?? [] }),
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
  add: () => setDesk(addPlanet),
  reset: () => setDesk(example),
};

on("click", "[data-do]", (button) => ACTIONS[button.dataset.do]());
on("click", "[data-choose]", ({ dataset }) => update({ chosen: Number(dataset.choose), plot: undefined }));
on("click", "[data-plot]", ({ dataset }) => {
  // The squares on show are for the turn that was last drawn.
  if (board.plot?.length !== accepted.plot?.length) return;
  update({ plot: [...board.plot, dataset.plot.split(",").map(Number)] }, "#pad [tabindex='0'], [data-do=fly]");
});

on("click", "[data-remove]", ({ dataset }) =>
  setDesk((desk) => {
    const index = Number(dataset.remove);
    desk.planets.splice(index, 1);
    for (const end of ["start", "destination"]) if (desk[end] > index) desk[end] -= 1;
  }),
);

on("change", "[data-set]", async (field) => {
  if (!field.reportValidity()) return;
  const typed = field.value;
  await setDesk((desk) => {
    const keys = field.dataset.set.split(".");
    const last = keys.pop();
    const holder = keys.reduce((parent, key) => parent[key], desk);
    const value = typeof holder[last] === "number" ? Number(field.value) : field.value;
    // Choosing the other end of the trip turns the trip round.
    const other = { start: "destination", destination: "start" }[last];
    if (other && desk[other] === value) desk[other] = desk[last];
    holder[last] = value;
  });
  // A refused value gives way to the one in force.
  if (field.matches("input") && field.value === typed) field.value = field.defaultValue;
});

on("change", "[data-ship]", ({ value }) => value && setDesk((desk) => ({ ...desk, ship: { name: value, card: null }, craft: null })));
on("change", "#craft [name]", ({ form }) => form.reportValidity() && setDesk((desk) => ({ ...desk, craft: formValues(form) })));
on("submit", "#craft", (form, event) => event.preventDefault());

on("change", "[data-open-file]", async (field) => {
  const [file] = field.files;
  const read = file && (await attempt(() => call(`/voyage/${field.dataset.openFile}`, { body: file })));
  field.value = "";
  if (read) setDesk((desk) => (field.dataset.openFile === "card" ? { ...desk, ship: read, craft: null } : read));
});

whenPlanetMoves((index, move) =>
  setDesk(({ planets }) => {
    planets[index].degrees = Math.round(((move(planets[index].degrees) + 360) % 360) * 10) / 10;
  }),
);

function deskInAddress() {
  try {
    return JSON.parse(decodeURIComponent(location.hash.slice(1)));
  } catch {
    return undefined;
  }
}

addEventListener("hashchange", () => deskInAddress() && setDesk(deskInAddress));
setDesk(() => deskInAddress());
