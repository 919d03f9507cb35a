// Other translations of the phrase at the caret, offered under the field.

import { api } from "../shell/api.js";
import { h, show } from "../shell/dom.js";
import { writtenIn } from "../shell/format.js";
import { tagsIn } from "../text/chips.js";
import { Marks } from "./marks.js";

const [ASKED, MOST_SHOWN] = [10, 6];
const MOST_WORDS = 4; // The alternatives for a longer phrase seldom differ in the word at hand.

export class Alternatives {
  element = h("div.alternatives", { role: "group", "aria-label": "Alternatives", hidden: true });
  /** @type {Row} */
  #row;
  /** @type {Header} */
  #header;
  #marks = new Marks();
  #turn = 0;

  /**
   * @param {Row} row
   * @param {Header} header
   */
  constructor(row, header) {
    this.#row = row;
    this.#header = header;
    this.element.addEventListener("keydown", (event) => this.#walk(event));
  }

  /** Offer alternatives for the phrase at the caret. Resolves to whether there is a phrase. */
  async open({ focus }) {
    this.close();
    const turn = this.#turn;
    const { field, segment, source } = this.#row;
    const phrase = this.#phraseAtCaret();
    if (!phrase) return false;
    this.#marks.set("chosen", field.element, [phrase.target]);
    this.#marks.set("aligned", source, phrase.source);

    const original = segment.source.slice(...phrase.source[0]);
    const answer = await api.translate(this.#header, { text: original, nbest: ASKED });
    if (turn !== this.#turn) return true;
    const offers = this.#fitting(phrase, [answer.translation, ...answer.alternatives]).map(
      (text) => {
        const onclick = () => field.replace(phrase.target, text);
        return h("button", { onclick, ...writtenIn(this.#header.target_lang) }, text);
      },
    );
    const label = offers.length ? "Alternatives for " : "No alternatives for ";
    const heading = h("span", {}, label, h("q", writtenIn(this.#header.source_lang), original));
    show(this.element, heading, offers).hidden = false;
    if (focus) offers[0]?.focus();
    return true;
  }

  close() {
    this.#turn++;
    this.#marks.clear();
    this.element.hidden = true;
  }

  /** Only what has its source words side by side can be translated alone. */
  #phraseAtCaret() {
    const { field, phrases, words } = this.#row;
    const fits = ({ source, target }) =>
      source.length === 1 && field.isWithin(target) && /\p{L}/u.test(field.text.slice(...target));
    const [phrase, word] = [phrases.findLast(fits), words.findLast(fits)];
    const isShort = ({ target }) => field.text.slice(...target).split(" ").length <= MOST_WORDS;
    return phrase && isShort(phrase) ? phrase : (word ?? phrase);
  }

  /**
   * The texts that can stand in a phrase's place: with its tags, and its opening capital.
   * @param {{ target: Span }} phrase
   * @param {string[]} texts
   */
  #fitting({ target }, texts) {
    const { field, segment } = this.#row;
    const current = field.text.slice(...target);
    const tags = (text) => tagsIn(text, segment.tags).sort().join();
    const opens = target[0] === 0 && /^\p{Lu}/u.test(current);
    const cased = (text) => (opens ? text.replace(/^./u, (it) => it.toUpperCase()) : text);
    return [...new Set(texts.map(cased))]
      .filter((text) => text !== current && /\p{L}/u.test(text) && tags(text) === tags(current))
      .slice(0, MOST_SHOWN);
  }

  #walk(event) {
    const step = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key];
    if (!step || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const buttons = [...this.element.querySelectorAll("button")];
    buttons.at((buttons.indexOf(event.target) + step) % buttons.length).focus();
  }
}
