// Tracked changes.

import { withDifferences } from "../editor/cards.js";
import { h } from "../shell/dom.js";
import { writtenIn } from "../shell/format.js";
import { readable } from "../text/search.js";

/**
 * `after`, with what was taken out of `before` and what was put in. Without `before`, as it is.
 * @param {string} before
 * @param {string} after
 * @param {string} lang
 */
export function tracked(before, after, lang) {
  const content = withDifferences(readable(before ?? after), readable(after));
  return h("p.tracked", writtenIn(lang), content);
}
