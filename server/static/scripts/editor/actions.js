// The bar under the active segment's field.

import { h } from "../shell/dom.js";
import { icon, iconButton } from "../shell/icons.js";
import { keysOf } from "./shortcuts.js";

const RATINGS = ["Useless", "Needed much work", "Needed little work", "Right as it was"];

export class Actions {
  #ratings;
  #rating;
  #exception;
  #reject;
  #unconfirm;
  #tag;
  #confirm;

  /**
   * `run` takes the name of a command, as in `shortcuts.js`.
   * @param {(command: string, digit?: number) => unknown} run
   * @param {boolean} canRecut
   */
  constructor(run, canRecut) {
    const button = (selector, command, ...label) =>
      h(selector, { title: keysOf(command), onclick: () => run(command) }, label);
    this.#ratings = RATINGS.map((meaning, index) => {
      const [title, onclick] = [`${index + 1}: ${meaning}`, () => run("rate", index + 1)];
      return h("button", { title, "aria-label": title, onclick }, index + 1);
    });
    const tool = (symbol, command, label) => {
      const element = iconButton(symbol, label, () => run(command));
      element.title += ` (${keysOf(command)})`;
      return element;
    };
    const group = { role: "group", "aria-label": "Rate the suggestion" };
    this.#rating = h("div.rating", group, h("span", {}, "Rate"), this.#ratings);
    this.#exception = tool("apart", "exception", "Make an exception to its repetitions");
    this.#reject = button("button", "reject", icon("return"), "Send back");
    this.#tag = button("button.quiet", "tag", "Insert tag");
    this.#unconfirm = button("button.quiet", "unconfirm", "Un-confirm");
    this.#confirm = h("span");
    this.element = h(
      "div.actions",
      { onmousedown: (event) => event.preventDefault() }, // The caret stays in the field.
      this.#rating,
      tool("comment", "comment", "Comment"),
      this.#exception,
      canRecut && tool("split", "split", "Split"),
      canRecut && tool("join", "join", "Join"),
      this.#tag,
      this.#unconfirm,
      this.#reject,
      button("button.primary", "confirm", icon("check"), this.#confirm),
    );
  }

  /** @param {Segment} segment */
  update({ rating, done, repeated, stored, target }, { lacksTags, warned, reviewing }) {
    for (const [index, it] of this.#ratings.entries())
      it.ariaPressed = String(rating === index + 1);
    this.#tag.hidden = !lacksTags;
    this.#rating.hidden = reviewing;
    this.#exception.hidden = !repeated;
    this.#exception.ariaPressed = String(stored.exception);
    this.#unconfirm.hidden = reviewing || (!done && !stored.learned);
    this.#reject.hidden = !reviewing || !target;
    const verb = reviewing ? "Approve" : "Confirm";
    this.#confirm.textContent = warned ? `${verb} anyway` : verb;
  }
}
