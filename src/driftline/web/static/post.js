// The host's sheet for a game's alerts and deadline. Any button with `data-post="GAME"` opens it.

import { asHost } from "./host.js";
import { loadParts, morph } from "./morph.js";
import { acts } from "./press.js";
import { attempt, formValues, make, on, showDialog, toast } from "./ui.js";

const sheet = make("dialog", { id: "post" });
sheet.setAttribute("aria-labelledby", "post-title");
let gameId;
loadParts({ styles: ["post.css"], scripts: [] });

async function draw(id) {
  const html = await asHost(`/api/lobby/post/${id}`);
  if (id !== gameId) return;
  const hadFocus = sheet.contains(document.activeElement);
  morph(sheet, html);
  if (hadFocus && !sheet.contains(document.activeElement)) sheet.querySelector("[data-close]").focus();
}

/** `action` gets the control, a way to call the game's routes, and the seat of the control's row. */
function changing(type, selector, action) {
  on(type, `#post ${selector}`, (control, event) => {
    event.preventDefault();
    if (control.hasAttribute("aria-busy")) return;
    const id = gameId;
    const work = async () => {
      await action(control, (path, options) => asHost(`/api/games/${id}/${path}`, options), control.closest("[data-address]")?.dataset.address);
      await draw(id);
    };
    control.setAttribute("aria-busy", "true");
    acts(attempt(work).finally(() => control.removeAttribute("aria-busy")));
  });
}

const pathOf = (seat) => `alerts/${encodeURIComponent(seat)}`;

changing("submit", "[data-address] form", (form, ask, seat) => ask("alerts", { body: { seat, ...formValues(form) } }));
changing("click", "[data-remove-address]", (_, ask, seat) => ask(pathOf(seat), { method: "DELETE" }));
changing("click", "[data-test-address]", async (_, ask, seat) => {
  const address = (await ask(`${pathOf(seat)}/test`, { method: "POST" })).alerts[seat];
  if (address?.failed) toast(`The test did not get through to ${address.service}.`, "danger");
  else if (address) toast(`The test was sent by ${address.service}.`, "good");
});
changing("submit", "#deadline", (form, ask) => ask("deadline", { body: formValues(form) }));
changing("click", "[data-lift-deadline]", (_, ask) => ask("deadline", { method: "DELETE" }));

on("click", "[data-post]", (button) => {
  const open = async () => {
    sheet.replaceChildren();
    await draw((gameId = button.dataset.post));
    if (!sheet.isConnected) document.body.append(sheet);
    showDialog(sheet);
  };
  acts(attempt(open));
});

// A half-typed address must not wait for the next person at this screen.
sheet.addEventListener("close", () => sheet.open || sheet.replaceChildren());
