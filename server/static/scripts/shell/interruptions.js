// Says so when a tab was closed or reloaded in the middle of sending files, and leads on from there.

import { h } from "./dom.js";
import { notify } from "./notices.js";
import { thisTab, whenClosed } from "./tabs.js";

let prefix = "";

/**
 * Do some work. If this page ends before it does, the next one shows `text` and links to `href`.
 * @param {string} text
 * @param {string} href
 */
export async function unlessInterrupted(text, href, work) {
  localStorage.setItem(prefix + thisTab, JSON.stringify({ text, href }));
  try {
    return await work();
  } finally {
    localStorage.removeItem(prefix + thisTab);
  }
}

/** @param {string} workspace */
export function tellOfInterruptions(workspace) {
  prefix = `redraft.sending.${JSON.stringify(workspace)}.`;
  for (const key of Object.keys(localStorage).filter((it) => it.startsWith(prefix))) {
    whenClosed(key.slice(prefix.length), () => {
      const { text, href } = JSON.parse(localStorage.getItem(key)) ?? {};
      localStorage.removeItem(key);
      if (text) notify([`${text} `, h("a", { href }, "See what is there")], { error: true });
    });
  }
}
