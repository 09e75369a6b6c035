// Planets slide along their rings, by pointer or by arrow keys.

import { on } from "/static/ui.js";

/** `moved` gets the planet's index, and a function from its old angle to its new one, in degrees. */
export function whenPlanetMoves(moved) {
  on("pointerdown", "[data-planet]", (planet, event) => {
    const map = planet.ownerSVGElement;
    const centre = map.viewBox.baseVal.width / 2;
    const radius = Number(planet.dataset.radius);
    const dragging = new AbortController();
    const listen = (type, handler) => planet.addEventListener(type, handler, { signal: dragging.signal });
    let angle;
    planet.setPointerCapture(event.pointerId);
    listen("pointermove", ({ clientX, clientY }) => {
      if (angle === undefined && Math.hypot(clientX - event.clientX, clientY - event.clientY) < 4) return;
      const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(map.getScreenCTM().inverse());
      angle = Math.atan2(centre - y, x - centre);
      planet.style.transform = `translate(${centre + radius * Math.cos(angle)}px, ${centre - radius * Math.sin(angle)}px)`;
    });
    listen("lostpointercapture", async () => {
      dragging.abort();
      if (angle !== undefined) await moved(Number(planet.dataset.planet), () => (angle * 180) / Math.PI);
      planet.style.transform = "";
    });
  });

  on("keydown", "[data-planet]", ({ dataset }, event) => {
    const squares = { ArrowUp: 1, ArrowRight: 1, ArrowDown: -1, ArrowLeft: -1, PageUp: 5, PageDown: -5 }[event.key];
    if (!squares) return;
    event.preventDefault();
    moved(Number(dataset.planet), (degrees) => degrees + squares * Math.max(Number(dataset.step), 0.1));
  });

  // A browser would take a finger's drag for a scroll, and `touch-action` does not reach inside an SVG.
  document.addEventListener("touchstart", (event) => event.target.closest?.("[data-planet]") && event.preventDefault(), { passive: false });
}
