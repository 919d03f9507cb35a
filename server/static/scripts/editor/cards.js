// Pairs of sentences, as the side panel and the tooltip show them.

import { h } from "../shell/dom.js";
import { date, writtenIn } from "../shell/format.js";
import { diff } from "../text/diff.js";
import { withMarks } from "../text/search.js";

export function card(languages, source, target, ...footer) {
  return h(
    "div.card",
    {},
    h("p.text.original", writtenIn(languages.source_lang), source),
    h("p.text", writtenIn(languages.target_lang), target),
    footer.length > 0 && h("div.about", {}, footer),
  );
}

/** Where a post-edit came from, as in "Segment 3 · Ana · 4 May 2026". */
export function origin({ id, document: scope, translator, created }, header) {
  const place = scope === header.id ? `Segment ${id.split(".").at(-1)}` : scope || "Memory";
  return h("span.origin", {}, [place, translator, date(created)].filter(Boolean).join(" · "));
}

/** What to change in `before` to get `after`. */
export function withDifferences(before, after) {
  return diff(before, after).map((run) => {
    const [removed, added] = [before.slice(...run.before), after.slice(...run.after)];
    if (run.same) return added;
    return [removed && h("del", {}, removed), added && h("ins", {}, added)].filter(Boolean);
  });
}

/** A post-edit, with the phrases marked that a row's suggestion has from it. */
export function lessonCard(postedit, { segment, phrases }, header) {
  const taught = phrases.filter((phrase) => phrase.teacher === postedit);
  const words = (text) => (span) => text.slice(...span);
  const sources = taught.flatMap((phrase) => phrase.source).map(words(segment.source));
  const targets = taught.map((phrase) => phrase.target).map(words(segment.text));
  const telling = (list) => list.filter((text) => /\p{L}/u.test(text));
  return card(
    header,
    withMarks(postedit.source, telling(sources)),
    withMarks(postedit.target, telling(targets)),
    origin(postedit, header),
  );
}
