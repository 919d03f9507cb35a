// Colour on stretches of text, by the CSS Custom Highlight API: the DOM, and with it the caret and
// any composition, stay as they are.

import { rangeOf } from "../text/offsets.js";

export class Marks {
  #ranges = new Map();

  /**
   * Mark these spans of `element` as `name`, in place of what this object marked so before.
   * @param {string} name
   * @param {HTMLElement} element
   * @param {Span[]} spans
   */
  set(name, element, spans) {
    if (!CSS.highlights.has(name)) CSS.highlights.set(name, new Highlight());
    const highlight = CSS.highlights.get(name);
    for (const range of this.#ranges.get(name) ?? []) highlight.delete(range);
    const ranges = spans.map((span) => rangeOf(element, span));
    for (const range of ranges) highlight.add(range);
    this.#ranges.set(name, ranges);
  }

  clear() {
    for (const name of this.#ranges.keys()) this.set(name, null, []);
  }
}
