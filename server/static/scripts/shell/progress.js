// How far a document has come.

import { h } from "./dom.js";
import { number } from "./format.js";

export function progressBar({ total, done, drafts }) {
  const part = (kind, segments) => {
    const element = h(`span.${kind}`);
    element.style.width = `${(100 * segments) / total}%`;
    return element;
  };
  const bar = h("span.bar", {}, part("done", done), part("drafts", drafts));
  return h("div.progress", {}, bar, h("span", {}, `${number(done)} of ${number(total)} done`));
}
