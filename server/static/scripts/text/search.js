// Finding given strings in a text.

import { h } from "../shell/dom.js";

export const escaped = (string) => string.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

export function longestFirst(strings) {
  return [...new Set(strings)].filter(Boolean).sort((a, b) => b.length - a.length);
}

/** The source of a regular expression whose one group is any of these strings. */
function anyOf(strings) {
  return `(${longestFirst(strings).map(escaped).join("|") || "[]"})`;
}

/** `text` cut at these strings, which are the odd parts. */
export function splitAt(text, strings) {
  return text.split(new RegExp(anyOf(strings)));
}

/** `text` with these strings marked, in any case. */
export function withMarks(text, strings, { wholeWords = false } = {}) {
  // Only letters that have a case count as going on with a word: Chinese has no spaces to ask for.
  const pattern = wholeWords ? `(?<!\\p{LC})${anyOf(strings)}(?!\\p{LC})` : anyOf(strings);
  const parts = text.split(new RegExp(pattern, "iu"));
  return parts.map((part, index) => (index % 2 ? h("mark", {}, part) : part));
}
