// Finding given strings in a text.

import { h } from "../shell/dom.js";

/** `text` cut at these strings, longest first. The odd parts are the strings, as found. */
export function splitAt(text, strings, flags = "") {
  const sought = [...new Set(strings)].filter(Boolean).sort((a, b) => b.length - a.length);
  if (!sought.length) return [text];
  const escaped = sought.map((it) => it.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  return text.split(new RegExp(`(${escaped.join("|")})`, flags));
}

/** `text` with these strings marked, in any case. */
export function withMarks(text, strings) {
  return splitAt(text, strings, "iu").map((part, index) =>
    index % 2 ? h("mark", {}, part) : part,
  );
}
