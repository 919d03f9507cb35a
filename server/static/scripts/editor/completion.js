// The engine's continuation of what has been typed, shown in grey after the caret.

import { splitWords } from "../text/diff.js";
import { splitAt } from "../text/search.js";

export class Completion {
  /** @type {Field} */
  #field;
  #tags;
  #ask;
  #known = ""; // The newest whole translation: while typing follows it, nothing need be asked.
  #prefix = ""; // What had been typed when that was asked for. It is no part of the engine's advice.
  #epoch = 0; // Counts the changes to the engine's memory.
  #asking = false;
  #wanted = false;

  /**
   * `ask` takes a prefix and promises a translation that starts with it.
   * @param {Field} field
   * @param {string[]} tags
   * @param {(prefix: string) => Promise<string>} ask
   */
  constructor(field, tags, ask) {
    this.#field = field;
    this.#tags = tags;
    this.#ask = ask;
  }

  /** What is on offer. */
  get rest() {
    const { text, selection, composing } = this.#field;
    if (!this.#wanted || composing || selection[0] < text.length) return "";
    return this.#known.startsWith(text) ? this.#known.slice(text.length) : "";
  }

  /**
   * Take a fresh translation of the segment, unless typing has already left it behind.
   * @param {string} translation
   */
  seed(translation) {
    if (translation.startsWith(this.#field.text)) [this.#known, this.#prefix] = [translation, ""];
    this.#wanted ||= this.#field.text === "";
    this.show();
  }

  /** The engine has learned something. An empty field waits for `seed`, which is on its way. */
  expire() {
    if (!this.#field.text) return;
    this.#epoch++;
    this.#known = "";
    if (this.#wanted) this.update();
  }

  /** After an edit. One request is under way at a time, so fast typing builds no queue. */
  async update() {
    this.#wanted = true;
    if (!this.#field.text.startsWith(this.#prefix)) [this.#known, this.#prefix] = ["", ""];
    this.show();
    const { text, selection, composing } = this.#field;
    if (this.#asking || composing || selection[0] < text.length) return;
    if (this.#known !== "" && this.#known.startsWith(text)) return;
    this.#asking = true;
    const epoch = this.#epoch;
    // Without the server there is no completion; the outbox is what reports that it is away.
    const answer = await this.#ask(text).catch(() => "");
    this.#asking = false;
    const isOfUse = epoch === this.#epoch && this.#field.text.startsWith(text);
    if (isOfUse) [this.#known, this.#prefix] = [answer, text];
    if (epoch === this.#epoch && this.#field.text === text) this.show();
    else if (this.#wanted) this.update();
  }

  /**
   * The first completion of a segment costs the engine a whole translation. This has it done while
   * the translator reads. A key that comes meanwhile waits for it, so that it is not done twice.
   * @param {string} translation
   */
  async prepare(translation) {
    if (this.#asking) return;
    this.#asking = true;
    await this.#ask(translation).catch(() => "");
    this.#asking = false;
    if (this.#wanted && this.#field.text) this.update();
  }

  show() {
    const { element } = this.#field;
    const { rest } = this;
    // While the next completion is on its way, the rows below must not jump up and back.
    if (rest || !this.#wanted) element.style.minHeight = "";
    else if (element.dataset.completion) element.style.minHeight = `${element.offsetHeight}px`;
    element.dataset.completion = rest;
  }

  dismiss() {
    this.#wanted = false;
    this.show();
  }

  acceptAll() {
    this.#field.insert(this.rest);
  }

  /** Accept up to the end of the next word or tag. */
  acceptWord() {
    const [prose, tag = ""] = splitAt(this.rest, this.#tags);
    const word = splitWords(prose).find(({ segment }) => segment.trim());
    this.#field.insert(word ? prose.slice(0, word.index) + word.segment : prose + tag);
  }
}
