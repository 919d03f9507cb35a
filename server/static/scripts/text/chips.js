// Tags and placeholders shown as chips. A chip holds the tag's own text, so copying, pasting and
// dragging it need no code: wherever that text lands, it is shown as a chip again.

import { h } from "../shell/dom.js";
import { splitAt } from "./search.js";

export function tagsIn(text, tags) {
  return splitAt(text, tags).filter((_, index) => index % 2);
}

function chip(tag) {
  const [, head, middle, tail] = /^(.{12})(.{4,})(.{2})$/su.exec(tag) ?? [];
  const label = middle ? [head, h("span.elided", {}, middle), tail] : tag;
  return h("span.chip", { contenteditable: "false", dir: "ltr", title: tag }, label);
}

export function withChips(text, tags) {
  return splitAt(text, tags)
    .map((part, index) => (index % 2 ? chip(part) : part))
    .filter(Boolean);
}
