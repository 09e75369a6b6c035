// Long work on the server, shown in a panel with its bar and its result so far. It outlasts a reload.

import { call, pause } from "./api.js";
import { hostToken } from "./host.js";
import { recall, remember } from "./memory.js";
import { morph } from "./morph.js";
import { attempt } from "./ui.js";

const LOOK_MILLISECONDS = 500;

export class Progress {
  /** `key` names the panel's work in this browser. `shown(progress)` is called after each drawing, and `lost()` if the server forgets the work. */
  constructor(panel, key, { token = hostToken(), shown = () => {}, lost = () => {} } = {}) {
    Object.assign(this, { panel, key: `work:${key}`, token, shown, lost });
    panel.addEventListener("click", ({ target }) => target.closest("[data-stop-work]") && attempt(() => this.stop()));
    this.id = recall(this.key);
    this.follow(this.id);
  }

  /** Post to a route that calls `start_work`. It takes the place of the panel's earlier work. */
  async start(path, body) {
    await this.clear();
    const progress = await call(path, { token: this.token, body });
    remember(this.key, (this.id = progress.id));
    this.show(progress);
    this.follow(this.id);
  }

  /** Post to a route whose work has a key. The server remembers that, so the browser need not. */
  async join(path) {
    const progress = await call(path, { token: this.token, method: "POST" });
    this.id = progress.id;
    this.show(progress);
    this.follow(this.id);
  }

  async stop() {
    this.show(await call(`/api/work/${this.id}`, { token: this.token, method: "DELETE" }));
  }

  /** Stop any work, and empty the panel. */
  async clear() {
    if (this.running) await this.stop().catch(() => {});
    this.forget();
  }

  forget() {
    remember(this.key, (this.id = undefined));
    this.running = false;
    this.panel.replaceChildren();
  }

  show(progress) {
    if (progress.id !== this.id) return;
    this.running = progress.running;
    morph(this.panel, progress.html);
    this.shown(progress);
  }

  async follow(id) {
    while (id && id === this.id && this.running !== false) {
      try {
        this.show(await call(`/api/work/${id}`, { token: this.token }));
      } catch (error) {
        if (error.status === undefined) throw error;
        // A server that is out of reach may come back. One that has restarted has forgotten the work.
        if (error.status && error.status !== 429 && id === this.id) (this.forget(), this.lost());
      }
      await pause(LOOK_MILLISECONDS);
    }
  }
}
