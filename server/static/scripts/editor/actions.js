// The bar under the active segment's field.

import { h } from "../shell/dom.js";
import { icon } from "../shell/icons.js";
import { keysOf } from "./shortcuts.js";

const RATINGS = ["Useless", "Needed much work", "Needed little work", "Right as it was"];

export class Actions {
  #ratings;
  #unconfirm;
  #tag;
  #confirm;

  /** `run` takes the name of a command, as in `shortcuts.js`. */
  constructor(run, canRecut) {
    const button = (selector, command, ...label) =>
      h(selector, { title: keysOf(command), onclick: () => run(command) }, label);
    this.#ratings = RATINGS.map((meaning, index) => {
      const [title, onclick] = [`${index + 1}: ${meaning}`, () => run("rate", index + 1)];
      return h("button", { title, "aria-label": title, onclick }, index + 1);
    });
    this.#tag = button("button.quiet", "tag", "Insert tag");
    this.#unconfirm = button("button.quiet", "unconfirm", "Un-confirm");
    this.#confirm = h("span");
    this.element = h(
      "div.actions",
      { onmousedown: (event) => event.preventDefault() }, // The caret stays in the field.
      h(
        "div.rating",
        { role: "group", "aria-label": "Rate the suggestion" },
        h("span", {}, "Rate"),
        this.#ratings,
      ),
      canRecut && button("button.quiet", "split", "Split"),
      canRecut && button("button.quiet", "join", "Join"),
      this.#tag,
      this.#unconfirm,
      button("button.primary", "confirm", icon("check"), this.#confirm),
    );
  }

  update({ rating, done, stored }, { lacksTags, warned }) {
    this.#ratings.forEach((it, index) => it.setAttribute("aria-pressed", rating === index + 1));
    this.#tag.hidden = !lacksTags;
    this.#unconfirm.hidden = !done && !stored.learned;
    this.#confirm.textContent = warned ? "Confirm anyway" : "Confirm";
  }
}
