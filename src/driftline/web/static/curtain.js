// The curtain: all that a live page shows while it loads, when a link fails, and between players at one screen.

import { acts } from "./press.js";
import { make } from "./ui.js";

const curtain = document.getElementById("curtain");

export const nameOf = (seat) => (seat === "referee" ? "the referee" : `side ${seat}`);

/** `choices` are `[label, action]`, and the first is the expected one. */
export function drawCurtain(heading, text, choices = []) {
  document.getElementById("stage").replaceChildren();
  document.getElementById("toasts").replaceChildren();
  document.querySelectorAll("dialog[open]").forEach((dialog) => dialog.close());
  document.title = "Driftline";
  curtain.querySelector("h1").textContent = heading;
  curtain.querySelector("p").textContent = text;
  curtain.querySelector(".row")?.replaceChildren(
    ...choices.map(([label, action], index) =>
      make("button", { className: index ? "quiet" : "primary large", textContent: label, onclick: () => acts(action()) }),
    ),
  );
  curtain.hidden = false;
  // Not a button: the last player's Enter may still be held down.
  curtain.focus();
}

export function liftCurtain() {
  curtain.hidden = true;
}
