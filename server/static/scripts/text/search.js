// Finding given strings in a text.

import { h } from "../shell/dom.js";

/** @param {string} string */
export const escaped = (string) => string.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

/** @param {string[]} strings */
export function longestFirst(strings) {
  return [...new Set(strings)].filter(Boolean).sort((a, b) => b.length - a.length);
}

/**
 * The source of a regular expression whose one group is any of these strings.
 * @param {string[]} strings
 */
function anyOf(strings) {
  return `(${longestFirst(strings).map(escaped).join("|") || "[]"})`;
}

/**
 * `text` cut at these strings, which are the odd parts.
 * @param {string} text
 * @param {string[]} strings
 */
export function splitAt(text, strings) {
  return text.split(new RegExp(anyOf(strings)));
}

/**
 * Without a document's codes, which would bury the words. One that stands alone leaves a mark.
 * @param {string} text
 */
export function readable(text) {
  return text.replace(/<g_* id="\d+">|<\/g_*>/g, "").replace(/<x_* id="\d+"\/>/g, "◆");
}

/**
 * Whether a text holds each word of a query, in any order and case.
 * @param {string} text
 * @param {string} query
 */
export function hasWords(text, query) {
  const plain = readable(text).toLowerCase();
  return query
    .toLowerCase()
    .split(/\s+/)
    .every((word) => plain.includes(word));
}

/**
 * `text` as it is read, with these strings marked, in any case.
 * @param {string} text
 * @param {string[]} strings
 */
export function withMarks(text, strings, { wholeWords = false } = {}) {
  // Only letters that have a case count as going on with a word: Chinese has no spaces to ask for.
  const pattern = wholeWords ? `(?<!\\p{LC})${anyOf(strings)}(?!\\p{LC})` : anyOf(strings);
  const parts = readable(text).split(new RegExp(pattern, "iu"));
  return parts.map((part, index) => (index % 2 ? h("mark", {}, part) : part));
}
