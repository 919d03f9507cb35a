// Server-sent events. They are read with `fetch`, since an `EventSource` cannot send a key.

import { send } from "./http.js";

const SILENCE = 45_000; // The server says something every 15 s, so by now the line is dead.
const RETRY_AFTER = 1000;

/** @param {number} milliseconds */
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/**
 * Resolves when the stream ends. Each event's handler is awaited before the next is called.
 * @param {string} id
 * @param {AbortSignal} signal
 */
async function readOnce(id, query, handlers, signal) {
  const hangUp = new AbortController();
  let watchdog = setTimeout(() => hangUp.abort(), SILENCE);
  // A browser has six connections to a server, and the tabs out of sight must not hold them all.
  document.addEventListener("visibilitychange", () => document.hidden && hangUp.abort(), hangUp);

  async function read(response) {
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    for (let text = "", chunk; !(chunk = await reader.read()).done; ) {
      clearTimeout(watchdog);
      watchdog = setTimeout(() => hangUp.abort(), SILENCE);
      const blocks = (text + chunk.value).split("\n\n");
      text = blocks.pop();
      for (const block of blocks) {
        const [, name, data] = /^event: (\w+)\ndata: (.*)$/s.exec(block) ?? [];
        if (name) await handlers[name](JSON.parse(data));
      }
    }
  }

  try {
    await send("GET", "/editor/documents/{id}/events", {
      path: { id },
      query,
      read,
      signal: AbortSignal.any([signal, hangUp.signal]),
    });
  } finally {
    clearTimeout(watchdog);
    hangUp.abort();
  }
}

/**
 * Follow a document's stream until `signal` aborts, through any outage. `query` is asked anew for each
 * connection, so that it goes on where the last one stopped. Rejects if the server refuses.
 * @param {string} id
 * @param {AbortSignal} signal
 */
export async function listen(id, query, handlers, signal) {
  while (!signal.aborted) {
    if (document.hidden) {
      const options = { once: true, signal };
      await new Promise((back) => document.addEventListener("visibilitychange", back, options));
    }
    await readOnce(id, query(), handlers, signal).catch((error) => {
      if (!error.passing) throw error;
    });
    if (!document.hidden) await pause(RETRY_AFTER);
  }
}
