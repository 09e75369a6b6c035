// Talk in a seat's log: sending it, keeping a half-typed message, and counting what has not been read.

import { recall, remember } from "./memory.js";
import { table } from "./seat.js";
import { on } from "./ui.js";

const form = () => document.getElementById("talk");

/** People at one browser each have their own: at one screen, or at two stations. */
function keyOf(what) {
  const { seat, crew, awaited } = table.view.table;
  return `${what}:${table.id}:${awaited ? "referee/" : ""}${seat}/${crew?.you ?? ""}`;
}

function keepDraft() {
  const { text, to } = form().elements;
  remember(keyOf("saying"), { text: text.value, to: to.value });
}

/** Who is to hear it is kept with it, or a reload could turn a whisper into a shout. */
function restoreDraft() {
  const { text, to } = form().elements;
  const draft = recall(keyOf("saying"));
  if (!draft || ![...to.options].some((option) => option.value === draft.to)) return;
  if (text.value !== draft.text) text.value = draft.text;
  to.value = draft.to;
}

let inSight = false;
const sight = new IntersectionObserver((changes) => {
  inSight = changes.at(-1).isIntersecting;
  countUnread();
});

function countUnread() {
  if (!table.view || !form()) return;
  const read = recall(keyOf("read")) ?? 0;
  const unread = [...table.stage.querySelectorAll("[data-said]")].filter((said) => Number(said.dataset.said) > read);
  const reading = inSight && !document.hidden;
  const mark = document.getElementById("unread");
  if (mark) mark.textContent = (!reading && unread.length) || "";
  if (!reading || !unread.length) return;
  unread.sort((one, other) => one.dataset.said - other.dataset.said).forEach((said) => (said.dataset.new = ""));
  remember(keyOf("read"), Number(unread.at(-1).dataset.said));
  bringUp(unread.at(-1));
}

/** Scrolls only the log: scrollIntoView would move a phone's whole page. */
function bringUp(said) {
  const log = form().parentElement;
  const [line, top, bottom] = [said.getBoundingClientRect(), form().getBoundingClientRect().bottom, log.getBoundingClientRect().bottom];
  log.scrollTop += Math.max(0, line.bottom + 8 - bottom) + Math.min(0, line.top - 8 - top);
}

let watched = null;

table.on("render", () => {
  if (form() !== watched) {
    sight.disconnect();
    [watched, inSight] = [form(), false];
    if (watched) sight.observe(watched);
  }
  if (watched) restoreDraft();
  countUnread();
});

document.addEventListener("visibilitychange", countUnread);
on("input", "#talk", keepDraft);
on("change", "#talk", keepDraft);
on("keydown", "#talk", (_, event) => event.key === "Escape" && table.stage.querySelector("[data-autofocus]")?.focus());
on("click", "[data-to-talk]", () => form().elements.text.focus());

on("submit", "#talk", async ({ elements: { text, to } }, event) => {
  event.preventDefault();
  const [said, key] = [text.value, keyOf("saying")];
  if (!said.trim() || !(await table.command({ kind: "say", text: said, ...JSON.parse(to.value) }))) return;
  // The next message may have been begun meanwhile.
  if (text.value.startsWith(said)) text.value = text.value.slice(said.length);
  remember(key, { text: text.value, to: to.value });
});
