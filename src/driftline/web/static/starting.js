// Starting a battle: the sheet that asks who plays, and then the game's links. The page needs a dialog `#sheet`.

import { nameOf } from "./curtain.js";
import { openInEditor } from "./editing.js";
import { asHost, keepLinks, linksOf, openSeats, sit } from "./host.js";
import "./post.js";
import { acts, goTo } from "./press.js";
import { attempt, confirmFirst, formValues, make, on, showDialog, toast } from "./ui.js";

const sheet = document.getElementById("sheet");

export const chip = (text, tone = "") => make("span", { className: `chip ${tone}`, textContent: text });

/** Ask who plays a scenario that is not in the lobby, from its TOML. */
export const offerBattle = async ({ text, file }) => showSheet(await asHost("/api/lobby/setup", { body: { text, file } }));

export function showSheet(html) {
  sheet.innerHTML = html;
  showDialog(sheet);
  return sheet;
}

export async function showLinks(id) {
  const { seats, mine } = linksOf(id);
  const tokens = Object.fromEntries(Object.entries(seats).map(([seat, link]) => [seat, link.token]));
  showSheet(await asHost(`/api/lobby/links/${id}`, { body: { tokens } }));
  const myRows = [...sheet.querySelectorAll("[data-seat]:has([data-sit])")].filter((row) => mine.includes(row.dataset.seat));
  for (const row of myRows) {
    // So that a friend looking for a code to scan cannot take the wrong one.
    row.classList.add("mine");
    Object.assign(row.querySelector("[data-copy]"), { textContent: "Copy my own link", className: "small quiet" });
    row.querySelector("[data-mine]").append(chip("Yours", "ours"));
  }
  sheet.querySelector("[data-resume]").hidden = !myRows.length;
  // An older export does not say that it was played at one screen.
  sheet.querySelector("[data-sit-all]").hidden = myRows.length > 0 || sheet.querySelectorAll("[data-sit]").length < 2;
  sheet.querySelector("[data-resume]:not([hidden]), [data-copy], [data-new-link]")?.focus({ preventScroll: true });
}

/** `body` is as the API has it, but that a person's seat is "@here" or "@link". */
export async function start(body) {
  const choices = Object.entries(body.seats).filter(([, choice]) => choice);
  const seats = Object.fromEntries(choices.map(([seat, choice]) => [seat, choice.startsWith("@") ? "human" : choice]));
  const mine = choices.filter(([, choice]) => choice === "@here").map(([seat]) => seat);
  const allHere = mine.length > 0 && !choices.some(([, choice]) => choice === "@link");
  const deadline = body.deadline?.days || body.deadline?.hours ? body.deadline : undefined;
  const game = await asHost("/api/games", { body: { ...body, seats, deadline, hot_seat: allHere && mine.length > 1, on_record: mine.length > 0 } });
  keepLinks(game, mine);
  if (allHere) return openSeats(game.id, mine);
  await showLinks(game.id);
  document.dispatchEvent(new Event("game-started"));
}

/** Listen for a click or the like, one at a time, and show any refusal. */
export function when(type, selector, action) {
  let busy = false;
  on(type, selector, async (element, event) => {
    if (type === "submit") event.preventDefault();
    if (busy) return toast("Still at work on that.", "plain");
    busy = true;
    await acts(attempt(() => action(element, element.closest("[data-game]")?.dataset.game))).finally(() => (busy = false));
  });
}

when("submit", "#setup", (form) => start(formValues(form)));
when("click", "#setup [data-edit]", ({ form }) => {
  const { scenario, text } = formValues(form);
  return text === undefined ? goTo(`/editor?${new URLSearchParams({ scenario })}`) : openInEditor({ text, file: scenario });
});
when("click", "[data-game] [data-resume]", (_, id) => (linksOf(id).mine.length ? openSeats(id, linksOf(id).mine) : showLinks(id)));

/** Seats that were not this browser's hold a friend's secrets, so everyone hears that they were opened. */
async function announce(button, id, seats) {
  if (button.closest("[data-over], [data-hot-seat]")) return;
  for (const seat of seats) await asHost(`/api/games/${id}/visits`, { body: { seat } });
}

async function sitInAll(button, id) {
  const seats = Object.keys(linksOf(id).seats);
  await announce(button, id, seats);
  sit(id, seats);
}

when("click", "#sheet [data-sit-all]", sitInAll);
when("click", "#sheet :is([data-sit], [data-stations])", async (button, id) => {
  const { seat } = button.closest("[data-seat]").dataset;
  const { mine } = linksOf(id);
  if (button.closest("[data-hot-seat]")) return sitInAll(button, id);
  const query = button.matches("[data-stations]") ? "?stations" : "";
  if (mine.includes(seat)) return openSeats(id, query ? [seat] : mine, query);
  const question = `This is the seat of ${nameOf(seat)}, and you will see its secrets. Every player will be told that you opened it.`;
  if (mine.length && !button.closest("[data-over]") && !(await confirmFirst(question, "Open it, and tell them"))) return;
  await announce(button, id, [seat]);
  (mine.length ? openSeats : sit)(id, [seat], query);
});
on("focusin", "#sheet input[readonly]", (field) => field.select());

when("click", "#sheet [data-new-link]", async (button, id) => {
  const seat = button.closest("[data-seat]").dataset.seat;
  const replace = button.dataset.newLink === "replace";
  if (replace && !(await confirmFirst("Make a new link to this seat? Its old links will stop working.", "Reissue"))) return;
  keepLinks({ id, seats: { [seat]: await asHost(`/api/games/${id}/links`, { body: { seat, replace } }) } });
  await showLinks(id);
});
