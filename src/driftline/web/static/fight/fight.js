// A fight's page. What is picked here goes to the server as options, and comes back drawn, with its odds.

import { keepLinks } from "../host.js";
import { applySwitches } from "../people/switch.js";
import { table } from "../seat.js";
import { attempt, confirmFirst, formValues, make, on, showDialog } from "../ui.js";

let lastActor = null;

function choose(options) {
  for (const [key, value] of Object.entries(options)) {
    if (value === null) delete table.options[key];
    else table.options[key] = value;
  }
  return table.refresh();
}

function fitFloor() {
  const floor = document.getElementById("floor");
  const size = floor && `${Math.min(2000, floor.clientWidth)},${Math.min(2000, floor.clientHeight)}`;
  if (size && size !== table.options.size) choose({ size });
}

/** Picks belong to one prompt. The weapon, and a target who still stands, last for one person's turn. */
function forgetPicks({ prompt, scene }) {
  const actor = prompt?.kind === "dice" ? lastActor : prompt?.person;
  const fallen = document.getElementById(`person-${table.options.target}`)?.matches(".out");
  const keys = ["spot", "place"];
  if (scene.progress.phase === "fighting" && actor !== lastActor) keys.push("target", "weapon", "stun");
  if (scene.progress.phase === "fighting" && fallen) keys.push("target");
  lastActor = actor;
  const held = keys.filter((key) => key in table.options);
  if (held.length) choose(Object.fromEntries(held.map((key) => [key, null])));
}

table.on("render", (view, { newPrompt }) => {
  applySwitches();
  if (newPrompt) {
    forgetPicks(view);
    reveal(document.querySelector(".roster .acting"));
  }
  fitFloor();
});

/** Scrolls only the list of people: scrollIntoView would move a phone's whole page. */
function reveal(card) {
  const list = card?.parentElement;
  list?.scrollTo({ left: card.offsetLeft - 16, top: card.offsetTop - list.clientHeight / 2, behavior: "smooth" });
}

addEventListener("resize", fitFloor);

on("click", "[data-option]", (button) => choose(JSON.parse(button.dataset.option)));
on("change", "#weapon", (select) => choose({ weapon: select.value }));
on("click", "[data-person]", (element) => choose({ target: element.dataset.person, spot: null }));
on("click", "[data-clears]", (button) => delete table.options[button.dataset.clears]);

on("click", "#floor-plan", (plan, event) => {
  if (event.target.closest("[data-person]")) return;
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(plan.getScreenCTM().inverse());
  const [left, top] = plan.dataset.origin.split(",");
  choose({ spot: [x - left, y - top].map((pixels) => (pixels / plan.dataset.scale).toFixed(1)).join() });
});

on("click", "[data-place]", async (button) => {
  await choose({ place: button.dataset.place });
  if (button.disabled) document.querySelector(".placer [data-order]:enabled, .placer [data-place]:enabled")?.focus();
});

on("input", ".faces input", (die) => die.checkValidity() && die.nextElementSibling?.focus());

on("change", "[data-treat]", async (select) => {
  const done = await table.command({ kind: "treat", person: select.dataset.treat, tl: select.value ? Number(select.value) : null });
  if (!done) for (const option of select.options) option.selected = option.defaultSelected;
});

/** Let time pass, after a warning if someone may not live through it. */
async function wait(control, seconds) {
  const prompt = table.view.prompt?.id;
  const doomed = JSON.parse(control.closest("[data-doomed]").dataset.doomed).filter(([left]) => left <= seconds);
  const warning = `${doomed.map(([, name]) => name).join(", ")} may die in that time, unless someone helps.`;
  if (doomed.length && !(await confirmFirst(warning, "Let it pass"))) return;
  if (prompt === table.view.prompt?.id) table.order({ kind: "wait", seconds });
}

on("click", "[data-wait]", (button) => wait(button, Number(button.dataset.wait)));
on("submit", "#wait", (form, event) => {
  event.preventDefault();
  const { amount, unit } = formValues(form);
  wait(form, Math.round(amount * unit));
});

on("submit", "#invite-form", async (form, event) => {
  event.preventDefault();
  const { seat, person } = formValues(form);
  const seated = table.view.scene.terms.seats.includes(seat.trim());
  const command = seated ? person && { kind: "override", person, seat } : { kind: "invite", seat, person };
  if (command && !(await table.command(command))) return;
  const game = await attempt(() => table.call("fight-links", { body: { seat } }));
  if (!game) return;
  keepLinks(game);
  form.reset();
  form.closest("dialog").close();
  await table.refresh();
  showLink(game.html);
});

/** Outside the stage, which is redrawn as the fight goes on. */
function showLink(html) {
  const dialog = make("dialog", { id: "late-link", ariaLabel: "The player's link" });
  dialog.innerHTML = `<div class="stack">${html}<button type="button" class="primary" data-close>Done</button></div>`;
  dialog.addEventListener("close", () => dialog.remove());
  showDialog(document.body.appendChild(dialog));
}

on("click", "[data-edit]", async (button) => {
  await choose({ edit: button.dataset.edit });
  document.querySelectorAll("#edit form").forEach((form) => form.reset());
  document.getElementById("edit")?.showModal();
});

function touched(field) {
  if (field.matches("select")) return !field.selectedOptions[0].defaultSelected;
  return field.type === "checkbox" ? field.checked !== field.defaultChecked : field.value !== field.defaultValue;
}

// Only what the referee changed is sent, so a wound taken meanwhile is not undone.
on("submit", "[data-override]", async (form, event) => {
  event.preventDefault();
  const values = formValues(form);
  const command = { kind: "override", person: form.dataset.override };
  for (const field of [...form.querySelectorAll("input, select")].filter(touched)) {
    const key = field.name.replace("[]", "");
    const parts = () => field.value.split(key === "effects" ? ";" : /[,;]/).filter((part) => part.trim());
    command[key] = field.matches("[data-list]") ? parts() : (values[key] ?? (key === "dying" ? 0 : undefined));
  }
  if (await table.command(command)) document.getElementById("edit")?.close();
});
