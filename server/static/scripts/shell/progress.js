// How far a document or a project has come.

import { h } from "./dom.js";
import { number } from "./format.js";

export function progressBar({ total, done, drafts, approved }) {
  const part = (kind, segments) => {
    const element = h(`span.${kind}`);
    element.style.width = `${(100 * segments) / (total || 1)}%`;
    return element;
  };
  const parts = [part("approved", approved), part("done", done - approved), part("drafts", drafts)];
  const reviewed = approved ? `, ${number(approved)} approved` : "";
  const words = `${number(done)} of ${number(total)} done${reviewed}`;
  return h("div.progress", {}, h("span.bar", {}, parts), h("span", {}, words));
}

/** @param {Api["Listed"][]} documents */
export function totalProgress(documents) {
  const sum = (name) => documents.reduce((count, { progress }) => count + progress[name], 0);
  return {
    total: sum("total"),
    done: sum("done"),
    drafts: sum("drafts"),
    approved: sum("approved"),
    rejected: sum("rejected"),
  };
}
