// Pairs of sentences, as the side panel and the tooltip show them.

import { h, show } from "../shell/dom.js";
import { date, documentName, writtenIn } from "../shell/format.js";
import { personName } from "../shell/people.js";
import { diff } from "../text/diff.js";
import { withMarks } from "../text/search.js";

/** @param {Languages} languages */
export function card(languages, source, target, ...footer) {
  return h(
    "div.card",
    {},
    h("p.text.original", writtenIn(languages.source_lang), source),
    h("p.text", writtenIn(languages.target_lang), target),
    footer.length > 0 && h("div.about", {}, footer),
  );
}

/**
 * Show entries in an element, or else why there are none.
 * @param {HTMLElement} element
 * @param {string} excuse
 */
export function list(element, entries, excuse) {
  show(element, entries.length ? entries : h("p.nothing", {}, excuse));
}

/**
 * Where a post-edit came from, as in "Segment 3 · Translator A · 4 May 2026".
 * @param {Api["StoredPostEdit"]} postEdit
 * @param {Header} header
 */
export function origin({ id, document: scope, translator, reviewer, created }, header) {
  if (id.startsWith("corpus:")) return h("span.origin", {}, "The model’s corpus");
  if (id.startsWith("shared:"))
    return h("span.origin", {}, `Shared by ${scope.slice("shared:".length)}`);
  const number = header.numberOf(id);
  const place = number ? `Segment ${number}` : documentName(scope, header.names) || "Memory";
  const who = reviewer === undefined ? translator : `approved by ${personName(reviewer)}`;
  const text = [place, who, date(created)].filter(Boolean).join(" · ");
  return h("span.origin", { title: text }, text);
}

/**
 * What to change in `before` to get `after`.
 * @param {string} before
 * @param {string} after
 */
export function withDifferences(before, after) {
  return diff(before, after).map((run) => {
    const [removed, added] = [before.slice(...run.before), after.slice(...run.after)];
    if (run.same) return added;
    return [removed && h("del", {}, removed), added && h("ins", {}, added)].filter(Boolean);
  });
}

/**
 * A post-edit, with the phrases marked that a segment's suggestion has from it.
 * @param {Api["StoredPostEdit"]} postedit
 * @param {Segment} segment
 * @param {Header} header
 */
export function lessonCard(postedit, { source, suggestion }, header) {
  const taught = suggestion.phrases.filter((phrase) => phrase.postedit === postedit.id);
  const sources = taught.flatMap((phrase) => phrase.source).map((span) => source.slice(...span));
  const targets = taught.map((phrase) => suggestion.text.slice(...phrase.target));
  return card(
    header,
    withMarks(postedit.source, sources, { wholeWords: true }),
    withMarks(postedit.target, targets, { wholeWords: true }),
    origin(postedit, header),
  );
}
