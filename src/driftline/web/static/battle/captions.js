// Keeps a chart's words off each other. Captions hold their size as the chart zooms, so only the browser knows which collide.

const GAP_PIXELS = 3;
const SETTLE_MILLISECONDS = 60;
// Who chooses first. What a pointer brings up comes last, so that nothing else jumps as it moves.
const RANKS = [".named .caption", ".counter .caption", ".contact .caption", ".pointer .caption", "#choices .caption:not(.stop)", ".clues .caption", ".backdrop .caption", "#previews > :is(.on, :not(.preview)) .caption"];
const ARROWS = ["→", "↘", "↓", "↙", "←", "↖", "↑", "↗"];

const timers = new WeakMap();

const boxOn = (element) => element.getBoundingClientRect();
const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
const clearOf = (box, others) => !others.some((other) => meet(box, other));
const inside = (box, frame) => box.left >= frame.left && box.right <= frame.right && box.top >= frame.top && box.bottom <= frame.bottom;
const shifted = (box, x, y) => new DOMRect(box.x + x, box.y + y, box.width, box.height);
const middle = (box) => [box.x + box.width / 2, box.y + box.height / 2];
const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

/** Where a caption may stand: as drawn, or slid into the frame. A counter's may also go opposite, beside, or lines further. */
function places(box, counter, frame) {
  const slid = (place) => shifted(place, clamp(place.x, frame.left + GAP_PIXELS, frame.right - place.width - GAP_PIXELS) - place.x, 0);
  if (!counter) return meet(box, frame) ? [slid(box)] : [];
  if (!inside(new DOMRect(...middle(counter)), frame)) return [];
  const rise = middle(counter)[1] - middle(box)[1];
  const aside = (box.width + counter.width) / 2 + 2 * GAP_PIXELS;
  const line = -Math.sign(rise) * (box.height + 1);
  const further = [1, 2, 3].flatMap((lines) => [[0, lines * line], [0, 2 * rise - lines * line]]);
  return [[0, 0], [0, 2 * rise], [aside, rise], [-aside, rise], ...further].map(([x, y]) => slid(shifted(box, x, y)));
}

/** Each caption takes the first free place that it may, or is hidden. A box's name gives way to all. */
function arrange(svg) {
  if (!svg.isConnected) return;
  const all = (selector) => [...svg.querySelectorAll(selector)];
  const [captions, boxNames] = [RANKS.flatMap(all), all(".box-names text")];
  for (const text of [...captions, ...boxNames]) text.style.transform = text.style.visibility = "";

  // All is measured before anything is moved, so that the page is laid out once.
  const battle = svg.id === "chart";
  const frame = boxOn(battle ? document.getElementById("window") : svg);
  const [boxes, boxNameBoxes, lit] = [captions, boxNames, all(".spot.lit")].map((elements) => elements.map(boxOn));
  const counters = captions.map((text) => text.closest(".counter, .contact, .pointer, .named")?.querySelector(".hull, .diamond, .aim-ring, .anchor").getBoundingClientRect());
  const covers = battle ? document.querySelectorAll("#news li, .lens button, .panes button") : [];
  const taken = [...all(".counter .hull, .counter .prow, .contact .diamond, .sign, .stop, .thoughts .hull, #previews > :not(.preview) .hull"), ...covers].map(boxOn);
  if (battle) taken.push(...pointBeyond(svg, frame, [...taken, ...lit]));

  captions.forEach((text, index) => {
    const box = boxes[index];
    const free = places(box, counters[index], frame).filter((place) => inside(place, frame) && clearOf(place, taken));
    const place = free.find((each) => clearOf(each, lit)) ?? (text.matches(".name") ? free[0] : null);
    if (!place) return void (text.style.visibility = "hidden");
    text.style.transform = `translate(calc(var(--px) * ${place.x - box.x}px), calc(var(--px) * ${place.y - box.y}px))`;
    taken.push(place);
  });
  taken.push(...lit);
  const kept = [];
  boxNames.forEach((text, index) => {
    const box = boxNameBoxes[index];
    if (clearOf(box, taken) && clearOf(box, kept)) kept.push(box);
    else text.style.visibility = "hidden";
  });
}

/** At the edge of the chart, an arrow towards each thing of note that is out of the frame. Gives the room that they take. */
function pointBeyond(svg, frame, taken) {
  const [tray, clearing] = ["beyond", "clearing"].map((id) => document.getElementById(id));
  const [edge, used] = [boxOn(clearing), []];
  tray.replaceChildren();
  for (const thing of [...svg.querySelectorAll("[data-called]")].reverse()) {
    const { e: x, f: y } = thing.getScreenCTM();
    if (inside(new DOMRect(x, y), frame) && clearOf(new DOMRect(x, y, 1, 1), [boxOn(document.getElementById("news"))])) continue;
    const [east, south] = [x - middle(edge)[0], y - middle(edge)[1]];
    const pointer = tray.appendChild(document.createElement("span"));
    pointer.textContent = `${ARROWS.at(Math.round(Math.atan2(south, east) / (Math.PI / 4)))} ${thing.dataset.called}`;
    pointer.style.color = getComputedStyle(thing).getPropertyValue("--tone");
    const { width, height } = boxOn(pointer);
    const part = Math.min(edge.width / 2 / Math.abs(east), edge.height / 2 / Math.abs(south));
    const place = [[0, 0], [0, 1], [0, -1], [1, 0], [-1, 0], [2, 0], [-2, 0]]
      .map(([across, down]) => {
        const left = middle(edge)[0] + east * part + (across * 1.1 - 0.5) * width;
        const top = middle(edge)[1] + south * part + (down * 1.6 - 0.5) * height;
        return new DOMRect(clamp(left, edge.left, edge.right - width), clamp(top, edge.top, edge.bottom - height), width, height);
      })
      .find((each) => clearOf(each, [...taken, ...used]));
    if (!place) pointer.remove();
    else {
      pointer.style.translate = `${place.x - edge.x}px ${place.y - edge.y}px`;
      used.push(place);
    }
  }
  return used;
}

/** Arrange a chart's captions once it has come to rest. Until then it is marked `data-untidy`. */
export function tidy(svg) {
  clearTimeout(timers.get(svg));
  svg.dataset.untidy = "";
  const settled = () => {
    arrange(svg);
    delete svg.dataset.untidy;
  };
  timers.set(svg, setTimeout(settled, SETTLE_MILLISECONDS));
}

document.addEventListener("transitionend", ({ target }) => target.matches(".chart .counter") && tidy(target.closest(".chart")));
