// Other translations of the phrase at the caret, offered under the field.

import { api } from "../shell/api.js";
import { h, show } from "../shell/dom.js";
import { writtenIn } from "../shell/format.js";
import { tagsIn } from "../text/chips.js";
import { Marks } from "./marks.js";

const MOST = 6;

export class Alternatives {
  element = h("div.alternatives", { role: "group", "aria-label": "Alternatives", hidden: true });
  #row;
  #header;
  #marks = new Marks();
  #turn = 0;

  constructor(row, header) {
    this.#row = row;
    this.#header = header;
    this.element.addEventListener("keydown", (event) => this.#walk(event));
  }

  /** Offer alternatives for the phrase at the caret. Resolves to whether there is a phrase. */
  async open({ focus }) {
    this.close();
    const turn = this.#turn;
    const { field, phrases, segment, source } = this.#row;
    const [start, end] = field.selection;
    const around = phrases.filter(({ target }) => target[0] <= start && end <= target[1]);
    const phrase = around.findLast(({ target }) => /\p{L}/u.test(field.text.slice(...target)));
    if (!phrase?.source.length) return false;
    this.#marks.set("chosen", field.element, [phrase.target]);
    this.#marks.set("aligned", source, phrase.source);

    const original = segment.source.slice(phrase.source[0][0], phrase.source.at(-1)[1]);
    const answer = await api.translate(this.#header, { text: original, nbest: MOST + 1 });
    if (turn !== this.#turn) return true;
    const current = field.text.slice(...phrase.target);
    const tags = (text) => tagsIn(text, segment.tags).sort().join();
    const fits = (text) => text && text !== current && tags(text) === tags(current);
    const others = [answer.translation, ...answer.alternatives].filter(fits);
    const offer = (text) => {
      const onclick = () => field.replace(phrase.target, text);
      return h("button", { type: "button", onclick, ...writtenIn(this.#header.target_lang) }, text);
    };
    const label = others.length ? "Alternatives for " : "No alternatives for ";
    const heading = h("span", {}, label, h("q", writtenIn(this.#header.source_lang), original));
    show(this.element, heading, others.slice(0, MOST).map(offer)).hidden = false;
    if (focus) this.element.querySelector("button")?.focus();
    return true;
  }

  close() {
    this.#turn++;
    this.#marks.clear();
    this.element.hidden = true;
  }

  #walk(event) {
    const step = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key];
    if (!step || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const buttons = [...this.element.querySelectorAll("button")];
    buttons.at((buttons.indexOf(event.target) + step) % buttons.length).focus();
  }
}
