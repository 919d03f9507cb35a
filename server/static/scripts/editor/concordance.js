// Search for words in the post-edits and in the model's bitext.

import { api } from "../shell/api.js";
import { h, searchBox, show } from "../shell/dom.js";
import { withMarks } from "../text/search.js";
import { card, list, origin } from "./cards.js";

export class Concordance {
  /** @type {Header} */
  #header;
  #turn = 0;
  #results = h("div", { role: "status" });
  #input = searchBox("Search post-edits and bitext");

  /** @param {Header} header */
  constructor(header) {
    this.#header = header;
    const onsubmit = (event) => {
      event.preventDefault();
      this.#search();
    };
    this.element = h("form.concordance", { onsubmit }, this.#input, this.#results);
  }

  /** @param {string} query */
  open(query) {
    if (query) this.#input.value = query;
    this.#input.focus();
    this.#input.select();
    this.#search();
  }

  async #search() {
    const turn = ++this.#turn;
    const query = this.#input.value.trim();
    if (!query) return show(this.#results);
    const found = await api.concordance(this.#header.id, query).catch((error) => error);
    if (turn !== this.#turn) return;
    if (found instanceof Error) return list(this.#results, [], found.message);
    const entry = ({ source, target }, about) =>
      card(this.#header, withMarks(source, [query]), withMarks(target, [query]), about);
    const cards = [
      ...found.postedits.map((postedit) => entry(postedit, origin(postedit, this.#header))),
      ...found.bitext.map((pair) => entry(pair, h("span.origin", {}, "Bitext"))),
    ];
    list(this.#results, cards, "Nothing found.");
    this.element.parentElement.scrollIntoView({ block: "start" });
  }
}
