// The parts that lists of segments share: a segment's place and texts, and its findings.

import { withDifferences } from "../editor/cards.js";
import { h, show } from "../shell/dom.js";
import { languageName, writtenIn } from "../shell/format.js";
import { reporting } from "../shell/notices.js";
import { withChips } from "../text/chips.js";
import { readable } from "../text/search.js";

export const CHECKS = {
  tags: "Tags",
  placeholders: "Placeholders",
  numbers: "Numbers",
  terms: "Terms",
  length: "Length",
  speed: "Reading speed",
  omission: "Omission",
  addition: "Addition",
  negation: "Negation",
  untranslated: "Untranslated",
  doubled: "Doubled",
  punctuation: "Punctuation",
  consistency: "Consistency",
  spelling: "Spelling",
};

/** @param {Api["Row"]} row */
export const placeName = (row) => `segment ${row.number} of ${row.name} (${row.target_lang})`;

/** @param {Api["Row"]} row */
export function placeCell({ document: id, name, position, number, target_lang }) {
  const href = `#/documents/${encodeURIComponent(id)}/${position + 1}`;
  const file = h("small", {}, h("bdi", {}, name), ` · ${languageName(target_lang)}`);
  return h("td.place", {}, h("a", { href }, `Segment ${number}`), file);
}

/** @param {Api["Row"]} row */
export function sourceCell({ source, source_lang, tags, looks }) {
  return h("td.text", writtenIn(source_lang), withChips(source, tags, looks));
}

/**
 * With `after`, the target shows as the changes that lead to that.
 * @param {Api["Row"]} row
 */
export function targetText({ target, target_lang, tags, looks }, after = target) {
  // A comparison word by word would cut a tag in two, so a change shows without them.
  const texts = after === target ? [target, after] : [readable(target), readable(after)];
  const runs = withDifferences(texts[0], texts[1]).flat();
  const chipped = runs.map((run) => (typeof run === "string" ? withChips(run, tags, looks) : run));
  return h("p.text", writtenIn(target_lang), chipped);
}

/**
 * `dismiss` takes a finding, and whether it is to be dismissed or restored.
 * @param {Api["ShownFinding"][]} findings
 */
export function findingsList(findings, dismiss) {
  function entry(finding) {
    const dismissing = finding.check === "spelling" ? "Accept word" : "Dismiss";
    const verb = finding.dismissed ? "Restore" : dismissing;
    const onclick = reporting(() => dismiss(finding, !finding.dismissed));
    const label = `${verb}: ${finding.message}`;
    return h(
      finding.dismissed ? "li.dismissed" : "li",
      {},
      h(finding.serious ? "span.badge.bad" : "span.badge.warning", {}, CHECKS[finding.check]),
      h("span.message", {}, finding.message),
      h("button.small.quiet", { onclick, "aria-label": label, "data-focus": finding.id }, verb),
    );
  }
  return findings.length > 0 && h("ul.findings", {}, findings.map(entry));
}

/**
 * As `show`, but the focus stays on a control that is made anew with the same `data-focus`.
 * @param {HTMLElement} element
 */
export function showAgain(element, ...children) {
  const key =
    element.contains(document.activeElement) && document.activeElement.getAttribute("data-focus");
  show(element, ...children);
  if (key) /** @type {HTMLElement} */ (element.querySelector(`[data-focus="${key}"]`))?.focus();
}

/**
 * Fill an element once `content` resolves, and until then say what is being done.
 * @param {HTMLElement} element
 * @param {string} doing
 */
export async function showWhenReady(element, doing, content) {
  show(element, h("label.working", {}, doing, h("progress")));
  const failure = (error) => h("p.problem", { role: "alert" }, error.message);
  show(element, await content.catch(failure));
}

/**
 * @param {string} title
 * @param {string} [text]
 */
export function nothingFound(title, text) {
  return h("div.sheet.empty", {}, h("h2", {}, title), text && h("p", {}, text));
}
