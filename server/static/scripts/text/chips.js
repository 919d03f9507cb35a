// Tags and placeholders shown as chips. A chip holds the tag's own text, so copying, pasting and
// dragging it need no code: wherever that text lands, it is shown as a chip again.

import { h } from "../shell/dom.js";
import { splitAt } from "./search.js";

/**
 * @param {string} text
 * @param {string[]} tags
 */
export function tagsIn(text, tags) {
  return splitAt(text, tags).filter((_, index) => index % 2);
}

const CHIP = { contenteditable: "false", dir: "ltr" };

/** @param {string} tag */
function chip(tag) {
  const [, head, middle, tail] = /^(.{12})(.{4,})(.{2})$/su.exec(tag) ?? [];
  const label = middle ? [head, h("span.elided", {}, middle), tail] : tag;
  return h("span.chip", { ...CHIP, title: tag }, label);
}

/**
 * A document's own code shows a label, and hides its tag.
 * @param {string} tag
 * @param {string} kind
 * @param {string} label
 * @param {string} title
 */
function code(tag, kind, label, title) {
  // The brackets of a pair must face their text, whichever way that runs.
  const dir = kind === "alone" ? "ltr" : null;
  const attributes = { ...CHIP, dir, title, "data-kind": kind, "data-label": label };
  return h("span.chip", attributes, h("span.unseen", {}, tag));
}

/**
 * `looks` gives, by tag, the formatting of a pair or what a code stands for.
 * @param {string} text
 * @param {string[]} tags
 */
export function withChips(text, tags, looks = {}) {
  const opened = [];
  const hasPairs = Object.keys(looks).some((tag) => tag.startsWith("<g"));
  function node(part, index) {
    if (index % 2 === 0) {
      const look = opened.join(" ").trim();
      return part && look ? h("span", { "data-look": look }, part) : part;
    }
    if (hasPairs && /^<\/g_*>$/.test(part)) {
      return code(part, "close", "", `End of ${opened.pop() || "formatting"}`);
    }
    if (!Object.hasOwn(looks, part)) return chip(part);
    const [look, [number]] = [looks[part], /\d+/.exec(part)];
    if (part.startsWith("<x")) return code(part, "alone", look.slice(0, 40) || number, look);
    opened.push(look);
    return code(part, "open", look ? "" : number, `Start of ${look || "formatting"}`);
  }
  return splitAt(text, tags).map(node).filter(Boolean);
}
