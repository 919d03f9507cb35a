// Changes that earlier post-edits or terms suggest for the active segment, offered under the field.
// The engine learns from the confirmed text whether each was taken, so nothing is sent from here.

import { h, show } from "../shell/dom.js";
import { writtenIn } from "../shell/format.js";
import { keysOf } from "./shortcuts.js";

export class Hints {
  element = h("div.alternatives", { role: "group", "aria-label": "Hints", hidden: true });
  /** @type {Row} */
  #row;
  /** @type {Header} */
  #header;
  #shown = "";

  /**
   * @param {Row} row
   * @param {Header} header
   */
  constructor(row, header) {
    this.#row = row;
    this.#header = header;
  }

  /** Shows those whose words are still in the text. */
  update() {
    const { hints } = this.#row;
    // Rebuilding unchanged buttons would take the focus from them.
    const shown = JSON.stringify(hints);
    if (shown === this.#shown) return;
    this.#shown = shown;
    const buttons = hints.map((hint) => {
      const attributes = { onclick: () => this.take(hint), ...writtenIn(this.#header.target_lang) };
      return h("button", attributes, `${hint.old} → ${hint.new}`);
    });
    const isLearned = hints.some(({ postedits }) => postedits.length > 0);
    const isListed = hints.some(({ postedits }) => postedits.length === 0);
    const who = isLearned ? `${isListed ? "Terms and earlier" : "Earlier"} post-edits` : "Terms";
    const heading = h("span", {}, `${who} suggest `, h("kbd", {}, keysOf("hint")));
    show(this.element, heading, buttons).hidden = !hints.length;
  }

  /** By default the hint at the caret, or else the likeliest. */
  take(hint = this.#atCaret() ?? this.#row.hints[0]) {
    if (hint) this.#row.field.replace(hint.target, hint.new);
  }

  #atCaret() {
    return this.#row.hints.find(({ target }) => this.#row.field.isWithin(target));
  }
}
