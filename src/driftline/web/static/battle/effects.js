// Plays a chart's cues one after another. The server draws them unseen, and effects.css moves the one that is playing.

import { pause } from "../pause.js";
import { sound } from "../sound.js";
import { isOn } from "../switches.js";

// For each kind of cue, its sound and the milliseconds until the next begins.
const KINDS = {
  move: [null, 600],
  sweep: ["sweep", 520],
  ping: ["ping", 380],
  lock: ["lock", 420],
  beam: ["beam", 380],
  missile: ["missile", 560],
  alarm: ["alarm", 480],
  parry: ["parry", 520],
  hit: ["hit", 620],
  kill: ["kill", 800],
};
// However much has happened, it is hurried into this.
const LONGEST_MILLISECONDS = 4000;
const FADED_MILLISECONDS = 1200;

export const CALM = matchMedia("(prefers-reduced-motion: reduce)");

const isMove = (cue) => cue?.dataset.cue === "move";

export const isShot = ({ dataset }) => ["beam", "missile", "alarm"].includes(dataset.cue) && !dataset.reveals;

/** Ships that move one after another are seen to move together. */
const lasts = (cue, next) => (isMove(cue) && isMove(next) ? 0 : KINDS[cue.dataset.cue][1]);

export class Show {
  constructor(svg, { loud = true } = {}) {
    Object.assign(this, { svg, loud, queue: [], run: null });
  }

  /** These will play after any that are waiting. */
  add(cues) {
    this.queue.push(...cues);
    if (isOn("effects") && !CALM.matches) cues.forEach((cue) => cue.classList.add("queued"));
    this.holdBack();
  }

  /** The chart already shows how things ended, so whatever a waiting cue is about is hidden, or kept where it was. */
  holdBack() {
    const waiting = this.queue.filter((cue) => cue.matches(".queued"));
    for (const thing of this.svg.querySelectorAll("[data-of]")) {
      const cues = waiting.filter((cue) => cue.dataset.reveals === thing.dataset.of);
      const turning = thing.matches(".counter") && thing.querySelector(".turning");
      thing.style.opacity = cues.every((cue) => turning && isMove(cue)) ? "" : 0;
      if (!turning) continue;
      const { from, facing = "" } = cues.find(isMove)?.dataset ?? {};
      thing.style.transform = from ? `matrix(1, 0, 0, 1, ${from})` : "";
      turning.style.transform = facing.replaceAll(" ", ",");
    }
  }

  /** Play what is waiting, up to any cue that it `stopsAt`. */
  async play(stopsAt = () => false) {
    if (this.run) return;
    const [run, { queue }] = [(this.run = {}), this];
    for (let pace = 1; queue.length && !stopsAt(queue[0]); ) {
      const [cue, next] = queue;
      const [noise] = KINDS[cue.dataset.cue];
      pace = Math.min(pace, LONGEST_MILLISECONDS / queue.reduce((sum, each, at) => sum + lasts(each, queue[at + 1]), 0));
      if (this.loud && noise) sound(noise);
      if (cue.matches(".queued")) {
        cue.classList.add("playing");
        setTimeout(() => cue.classList.remove("playing"), FADED_MILLISECONDS);
      }
      // A missile is there once it has flown.
      if (cue.dataset.cue !== "missile") this.release(cue);
      if (lasts(cue, next)) await pause(lasts(cue, next) * pace);
      if (this.run !== run) return;
      this.release(cue);
      queue.shift();
    }
    this.run = null;
  }

  release(...cues) {
    cues.forEach((cue) => cue.classList.remove("queued"));
    this.holdBack();
  }

  /** Stop, and leave the chart as it ended. */
  skip() {
    this.release(...this.queue.splice(0));
    this.svg.querySelectorAll(".playing").forEach((cue) => cue.classList.remove("playing"));
    this.run = null;
  }
}

export const cuesOn = (svg) => [...svg.querySelectorAll("[data-cue]")];

/** Any press skips, and still does what it was meant to. */
export function whenSkipped(skip) {
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, skip, true);
  CALM.addEventListener("change", skip);
}
