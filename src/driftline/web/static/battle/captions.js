// Keeps a chart's words off each other. Captions hold their size as the chart zooms, so only the browser knows which collide.

const GAP_PIXELS = 3;
const SETTLE_MILLISECONDS = 60;

const timers = new WeakMap();

const boxes = (elements) => [...elements].map((element) => element.getBoundingClientRect());
const meet = (a, b) => a.left < b.right && b.left < a.right && a.top + 1 < b.bottom - 1 && b.top + 1 < a.bottom - 1;
const clearOf = (box, others) => !others.some((other) => meet(box, other));

/** Where a counter's name may stand, as shifts from where it was drawn: there, opposite, to each side, a line further. */
function shifts(box, counter) {
  const rise = counter.top + counter.height / 2 - (box.top + box.height / 2);
  const aside = (box.width + counter.width) / 2 + GAP_PIXELS;
  const line = -Math.sign(rise) * box.height;
  return [[0, 0], [0, 2 * rise], [aside, rise], [-aside, rise], [0, line], [0, 2 * rise - line]];
}

/** A counter's name moves to a free place. A lesser caption gives way, and a box's name gives way to all. */
function arrange(svg) {
  const names = [...svg.querySelectorAll(".counter .caption")];
  const lesser = [".contact .caption", ".drift-name", ".clues .caption", ".backdrop .caption"].flatMap((kind) => [...svg.querySelectorAll(kind)]);
  const boxNames = [...svg.querySelectorAll(".box-names text")];
  for (const text of [...names, ...lesser, ...boxNames]) text.style.transform = text.style.visibility = "";

  // All is measured before anything is moved, so that the page is laid out once.
  const [nameBoxes, lesserBoxes, boxNameBoxes] = [names, lesser, boxNames].map(boxes);
  const counters = boxes(names.map((name) => name.parentNode.querySelector(".hull")));
  const lit = boxes(svg.querySelectorAll(".spot.lit"));
  const taken = [...counters];

  names.forEach((name, index) => {
    const [box, counter] = [nameBoxes[index], counters[index]];
    const places = shifts(box, counter).map(([x, y]) => new DOMRect(box.x + x, box.y + y, box.width, box.height));
    const others = taken.filter((other) => other !== counter);
    const free = places.filter((place) => clearOf(place, others));
    const place = free.find((each) => clearOf(each, lit)) ?? free[0] ?? box;
    name.style.transform = `translate(calc(var(--px) * ${place.x - box.x}px), calc(var(--px) * ${place.y - box.y}px))`;
    taken.push(place);
  });
  lesser.forEach((text, index) => {
    const box = lesserBoxes[index];
    if (clearOf(box, taken) && (text.matches(".name") || clearOf(box, lit))) taken.push(box);
    else text.style.visibility = "hidden";
  });
  taken.push(...lit);
  boxNames.forEach((text, index) => clearOf(boxNameBoxes[index], taken) || (text.style.visibility = "hidden"));
}

/** Arrange a chart's captions once it has come to rest. */
export function tidy(svg) {
  clearTimeout(timers.get(svg));
  timers.set(svg, setTimeout(arrange, SETTLE_MILLISECONDS, svg));
}

document.addEventListener("transitionend", ({ target }) => target.matches(".chart .counter") && tidy(target.closest(".chart")));
