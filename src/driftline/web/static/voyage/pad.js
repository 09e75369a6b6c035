// The thrust pad of a hand plot: arrow keys move over it, and each square says what it leads to.

import { on } from "/static/ui.js";

const STEPS = { ArrowUp: [0, 1], ArrowDown: [0, -1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };

function preview({ dataset }) {
  document.querySelectorAll(".aimed").forEach((square) => square.classList.remove("aimed"));
  document.querySelectorAll(`[data-plot="${dataset.plot}"]`).forEach((square) => square.classList.add("aimed"));
  document.getElementById("preview").textContent = document.querySelector("#pad .aimed")?.title ?? "";
}

on("pointerover", "[data-plot]", (square, { pointerType }) => pointerType === "mouse" && preview(square));
on("focusin", "[data-plot]", preview);
on("click", "[data-plot]", () => document.getElementById("preview")?.replaceChildren());

on("keydown", "[data-thrust]", ({ dataset }, event) => {
  const step = STEPS[event.key];
  if (!step) return;
  event.preventDefault();
  const [x, y] = dataset.thrust.split(",").map(Number);
  // The star leaves a hole in the pad, which the second step crosses.
  const squares = [1, 2].map((far) => document.getElementById(`thrust-${x + far * step[0]},${y + far * step[1]}`));
  squares.find(Boolean)?.focus();
});
