// A page that the server draws and a script keeps up to date, as a seat's and a campaign's are.

import { pause } from "./api.js";
import { drawCurtain, liftCurtain } from "./curtain.js";
import { follow } from "./stream.js";
import { toast } from "./ui.js";

const RETRY_MILLISECONDS = 1000;
const SEND_TRIES = 8;

/** One run of `work` at a time. Calls that come during a run share one more, and each waits for the last. */
export function coalesced(work) {
  let running = null;
  let wanted = false;
  async function run() {
    try {
      while (wanted) {
        wanted = false;
        await work(() => wanted);
      }
    } finally {
      running = null;
    }
  }
  return () => {
    wanted = true;
    return (running ??= run());
  };
}

/** For a message that acts once however often it is sent: a lost reply is simply asked for again. */
export async function untilAnswered(send) {
  for (let tries = 1; ; tries++) {
    try {
      return await send();
    } catch (error) {
      if (error.status !== 0 || tries === SEND_TRIES) throw error;
      await pause(RETRY_MILLISECONDS);
    }
  }
}

const setOnline = (online) => (document.getElementById("offline").hidden = online);

/**
 * `load()` fetches the page, and `draw(page, first)` shows it. `shut()` forgets it, before the curtain says why.
 * `words` are `closed` and `askFor`, for a link that no longer works, and `broken`, for a page that cannot be drawn.
 */
export function livePage({ load, draw, shut, words }) {
  // From `open` to `close`. A reply meant for an earlier showing is dropped.
  let showing = null;

  const refresh = coalesced(async () => {
    const asked = showing;
    if (!asked) return;
    try {
      const page = await load();
      if (asked !== showing) return;
      const first = !asked.drawn;
      asked.drawn = true;
      setOnline(true);
      liftCurtain();
      draw(page, first);
    } catch (error) {
      if (asked === showing) failed(error);
    }
  });

  function failed(error) {
    if (error.status === undefined) throw error;
    if ([401, 403, 404].includes(error.status)) {
      close();
      drawCurtain(words.closed, `${error.message} ${words.askFor}`);
    } else if ([0, 429, 502, 503, 504].includes(error.status) && error.code !== "damaged") {
      setOnline(false);
      setTimeout(refresh, RETRY_MILLISECONDS);
    } else if (showing?.drawn) {
      toast(error.message, "danger");
    } else {
      drawCurtain(words.broken, error.message);
    }
  }

  function close() {
    showing?.stops.forEach((stop) => stop());
    showing = null;
    shut();
  }

  function open() {
    showing = { stops: [] };
    return refresh();
  }

  /** Draw again at each event of a stream, until the page closes or the returned function is called. */
  function watch(path, options) {
    const stop = follow(path, { onEvents: refresh, ...options });
    showing.stops.push(stop);
    return stop;
  }

  /** As `watch`, for the page's own stream, which also says whether the table is in reach and the link still good. */
  const watchOwn = (path, options) => watch(path, { ...options, onOnline: setOnline, onRefused: failed });

  addEventListener("hashchange", () => location.reload());
  addEventListener("pageshow", (event) => event.persisted && refresh());
  return { open, close, refresh, watch, watchOwn, failed };
}
