// For pages whose forms ask the server as you type, and show its answer beside them.

import { morph } from "./morph.js";
import { on, refusalNote, selectTab } from "./ui.js";

const TYPING_MILLISECONDS = 200;
const latest = new WeakMap();
const timers = new WeakMap();

/** Show the HTML that a request gives, or its refusal, unless a later one has begun. True if it was answered. */
export async function showAnswer(panel, request) {
  latest.set(panel, request);
  panel.setAttribute("aria-busy", "true");
  let html;
  let answered = true;
  try {
    html = await request;
  } catch (error) {
    if (error.status === undefined) throw error;
    answered = false;
    html = refusalNote(error).outerHTML;
  }
  if (latest.get(panel) !== request) return false;
  morph(panel, html);
  panel.removeAttribute("aria-busy");
  return answered;
}

export const stopWaiting = (key) => clearTimeout(timers.get(key));

/** Call `action` when typing pauses, in place of any that is waiting under the same key. */
export function afterTyping(key, action) {
  stopWaiting(key);
  timers.set(key, setTimeout(action, TYPING_MILLISECONDS));
}

/** Call `preview(form)` when typing pauses in a matching form, and `submit(form)` when it is sent. */
export function watchForms(selector, preview, submit = preview) {
  on("input", selector, (form, event) => {
    if (!event.target.matches("[name=dice], [type=file]")) afterTyping(form, () => preview(form));
  });
  on("submit", selector, (form, event) => {
    event.preventDefault();
    stopWaiting(form);
    submit(form);
  });
}

/** Keep the chosen tab in the address, and call `shown(panel)` whenever one opens. Gives a function to look again. */
export function followTabs(shown) {
  const panelOf = (tab) => document.getElementById(tab.getAttribute("aria-controls"));
  const open = () => {
    const tab = document.getElementById(`tab-${location.hash.slice(1)}`) ?? document.querySelector("[role=tab]");
    selectTab(tab);
    tab.scrollIntoView({ block: "nearest", inline: "nearest" });
    shown(panelOf(tab));
  };
  on("click", "[role=tab]", (tab) => {
    history.replaceState(null, "", `#${tab.id.slice("tab-".length)}`);
    shown(panelOf(tab));
  });
  addEventListener("hashchange", open);
  open();
  return open;
}
