// Handing a scenario to the editor, and getting it back. It travels as the text of its file.

import { recall, remember } from "./memory.js";
import { goTo } from "./press.js";

function take(key) {
  const parcel = recall(key);
  remember(key, undefined);
  return parcel;
}

/** With `back`, which is `{label, url}` and whatever else its page needs, the editor has a button that returns there. */
export function openInEditor({ text, file, back }) {
  remember("to-editor", { text, file, back });
  goTo("/editor");
}

/** On the page that was returned to: `{text, back}`, once. */
export const takeEdited = () => take("from-editor");

export const takeOpened = () => take("to-editor");

export function handBack({ text, back }) {
  remember("from-editor", { text, back });
  goTo(back.url);
}
