// Server-sent events over fetch, because EventSource cannot send a token in a header.

import { pause, request } from "./api.js";

const RETRY_MILLISECONDS = { first: 250, longest: 3000 };
const HIDDEN_POLL_MILLISECONDS = 10_000;
// The server speaks every 15 seconds, so a longer silence is a dead connection.
const SILENCE_MILLISECONDS = 40_000;

/**
 * Follow a stream until the returned function is called, resuming from the last cursor after any break.
 * `onEvents` gets each batch of parsed events, and the cursor after it; an empty batch means "look for yourself".
 * A browser allows six connections to a server, so a hidden tab gives its stream up and polls instead.
 */
export function follow(path, { token, cursor = 0, onEvents, onOnline = () => {}, onRefused = () => {} }) {
  const stopped = new AbortController();
  let connection;
  let retry = RETRY_MILLISECONDS.first;

  async function listen(signal) {
    const url = new URL(path, location.origin);
    url.searchParams.set("cursor", cursor);
    const response = await request(url, { token, signal });
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    if (retry > RETRY_MILLISECONDS.first) onEvents([], cursor);
    retry = RETRY_MILLISECONDS.first;
    onOnline(true);
    let unread = "";
    for (;;) {
      const silence = setTimeout(() => reader.cancel().catch(() => {}), SILENCE_MILLISECONDS);
      const { value, done } = await reader.read().finally(() => clearTimeout(silence));
      if (done) return;
      const blocks = (unread + value).split("\n\n");
      unread = blocks.pop();
      const events = blocks.map((block) => /^id: (\d+)\ndata: (.*)$/s.exec(block)).filter(Boolean);
      if (events.length) {
        cursor = Number(events.at(-1)[1]);
        onEvents(events.map((event) => JSON.parse(event[2])), cursor);
      }
    }
  }

  async function stayConnected(signal) {
    while (!signal.aborted) {
      try {
        await listen(signal);
      } catch (error) {
        if (signal.aborted) return;
        if ([401, 403, 404].includes(error.status)) return onRefused(error);
        onOnline(false);
      }
      await pause(retry);
      retry = Math.min(2 * retry, RETRY_MILLISECONDS.longest);
    }
  }

  function adjust() {
    connection?.abort();
    connection = new AbortController();
    if (!document.hidden) stayConnected(connection.signal);
  }

  const poll = setInterval(() => document.hidden && onEvents([], cursor), HIDDEN_POLL_MILLISECONDS);
  document.addEventListener("visibilitychange", adjust, { signal: stopped.signal });
  adjust();
  return () => {
    stopped.abort();
    connection.abort();
    clearInterval(poll);
  };
}
