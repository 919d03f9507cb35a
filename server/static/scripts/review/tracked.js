// Tracked changes.

import { withDifferences } from "../editor/cards.js";
import { h } from "../shell/dom.js";
import { writtenIn } from "../shell/format.js";

// A document's codes would bury the words. A code that stands alone leaves a mark.
const readable = (text) =>
  text.replace(/<g_* id="\d+">|<\/g_*>/g, "").replace(/<x_* id="\d+"\/>/g, "◆");

/** `after`, with what was taken out of `before` and what was put in. Without `before`, as it is. */
export function tracked(before, after, lang) {
  const content = withDifferences(readable(before ?? after), readable(after));
  return h("p.tracked", writtenIn(lang), content);
}
