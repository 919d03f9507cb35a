// What learning has saved, for the dashboard. It comes late, since drafts are made anew for it.

import { showWhenReady } from "../quality/lists.js";
import { api } from "../shell/api.js";
import { h } from "../shell/dom.js";
import { count, number, percent } from "../shell/format.js";

/** @param {Api["Savings"]} savings */
function comparison({ segments, compared, edits, untaught_edits: untaught }) {
  if (!segments) return h("p.hint", {}, "No segment here can be compared with an untaught draft.");
  const bar = (kind, name, value) => {
    const filled = h(`span.${kind}`);
    filled.style.width = `${(100 * value) / Math.max(edits, untaught, 1)}%`;
    return h("div", {}, h("dt", {}, name), h("dd", {}, filled, number(value)));
  };
  const change = percent(Math.abs(untaught - edits) / (untaught || 1));
  const verdict = edits <= untaught ? `${change} fewer edits` : `${change} more edits`;
  const basis = compared < segments ? `, estimated from ${number(compared)} of them` : "";
  return [
    h("p.verdict", {}, verdict),
    h(
      "dl",
      {},
      bar("untaught", "Untaught drafts", untaught),
      bar("taught", "With learning", edits),
    ),
    h(
      "p.hint",
      {},
      `Word edits in the latest ${count(segments, "segment")}${basis}. Translators keep what they are shown where they can, so this somewhat favours learning.`,
    ),
  ];
}

/**
 * @param {{ document?: string, translator?: string }} scopes
 * @param {AbortSignal} signal
 */
export function savingsSection(scopes, signal) {
  const content = h("div", { role: "status" });
  showWhenReady(content, "Drafting untaught…", api.savings(scopes, signal).then(comparison));
  return h("section.sheet.savings", {}, h("h2", {}, "What learning has saved"), content);
}
