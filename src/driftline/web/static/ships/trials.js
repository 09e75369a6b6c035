// The shipyard's sea trials. What was chosen and the last score outlast a reload.

import { asHost, hostToken, keepLinks, sit } from "../host.js";
import { recall, remember } from "../memory.js";
import { Progress } from "../progress.js";
import { attempt, formValues, on } from "../ui.js";

const [holder, score, outdated] = ["trial-form", "score", "outdated"].map((id) => document.getElementById(id));

/** `slip()` gives the design as it stands. Gives functions to call when it changes, and when the fleet does. */
export function seaTrials(key, slip) {
  const tried = `tried:${key}`;
  const compare = () => (outdated.hidden = !score.children.length || recall(tried) === JSON.stringify(slip().design));
  const progress = new Progress(score, key, { shown: compare });

  async function offer() {
    const html = hostToken() && (await attempt(() => asHost("/api/yard/trials")));
    if (!html) return;
    holder.innerHTML = html;
    for (const field of holder.querySelectorAll("[name]")) {
      const [usual, kept] = [field.value, recall("trial")?.[field.name]];
      field.value = kept ?? usual;
      field.value ||= usual;
    }
  }

  on("input", "#trial", (form) => remember("trial", formValues(form)));
  on("submit", "#trial", (form, event) => {
    event.preventDefault();
    const body = formValues(form, slip());
    attempt(async () => {
      await progress.start("/api/yard/trials", body);
      remember(tried, JSON.stringify(body.design));
      compare();
    });
  });
  on("click", "[data-fly]", ({ form }) =>
    attempt(async () => {
      if (!form.reportValidity()) return;
      const game = await asHost("/api/yard/battles", { body: formValues(form, slip()) });
      keepLinks(game);
      sit(game.id, ["A"]);
    }),
  );
  offer();
  return { compare, offer };
}
