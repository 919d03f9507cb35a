// The text field of the active segment: plain text with chips.
//
// The browser does the typing, so input methods, spelling and bidirectional text work as they do
// everywhere. The children are rebuilt only when a chip or a look changes, never while composing.

import { h, show } from "../shell/dom.js";
import { withChips } from "../text/chips.js";
import { carry, diff } from "../text/diff.js";
import { rangeOf, selectedSpan } from "../text/offsets.js";

export class Field {
  text = "";
  composing = false;
  /** @type {Segment} */
  #segment;
  #onedit;
  #selection = [0, 0];

  /**
   * `onedit` follows each change by the translator, with true if it undid the very first.
   * @param {Attributes} attributes
   * @param {Segment} segment
   * @param {(...values: any[]) => any} onedit
   */
  constructor(attributes, segment, onedit) {
    this.#segment = segment;
    this.#onedit = onedit;
    this.element = h("div.text.field", {
      ...attributes,
      contenteditable: "plaintext-only",
      role: "textbox",
      "aria-multiline": "true",
      onbeforeinput: (event) => this.#beforeInput(event),
      oninput: (event) => this.#afterInput(event.inputType, event.data),
      oncopy: (event) => this.#copy(event),
      oncut: (event) => this.#copy(event) && this.insert(""),
      onpaste: (event) => this.#paste(event),
      ondragstart: (event) => this.#drag(event),
      onblur: () => (this.#selection = selectedSpan(this.element) ?? this.#selection),
      oncompositionstart: () => (this.composing = true),
      oncompositionend: () => {
        this.composing = false;
        this.#afterInput("insertCompositionText");
      },
    });
  }

  /** The selected span; while the focus is elsewhere, the last one. */
  get selection() {
    const hasFocus = document.activeElement === this.element;
    return (hasFocus && selectedSpan(this.element)) || this.#selection;
  }

  /**
   * Whether the caret, or all of the selection, lies in a span.
   * @param {Span} span
   */
  isWithin([start, end]) {
    const { selection } = this;
    return start <= selection[0] && selection[1] <= end;
  }

  /** @param {Span} selection */
  focus(selection = this.selection) {
    this.element.focus({ preventScroll: true });
    this.#select(selection);
  }

  /** Put the caret back where it was when the focus left, wherever the browser has put it since. */
  resume() {
    this.focus(this.#selection);
  }

  deselect() {
    const [, end] = this.selection;
    this.#render(this.text, [end, end]);
  }

  /**
   * Show a text that is not the translator's doing.
   * @param {string} text
   */
  load(text) {
    if (text === this.text && this.element.hasChildNodes()) return;
    const runs = diff(this.text, text);
    const follow = (offset) =>
      offset < this.text.length
        ? (carry(runs, [offset, offset])?.[0] ?? Math.min(offset, text.length))
        : text.length;
    this.#render(text, this.selection.map(follow));
  }

  /**
   * Replace a span on the translator's behalf, as one step that can be undone.
   * @param {Span} span
   * @param {string} insertion
   */
  replace([start, end], insertion) {
    this.#segment.history.remember(this.#step());
    const caret = start + insertion.length;
    this.#render(this.text.slice(0, start) + insertion + this.text.slice(end), [caret, caret]);
    this.focus([caret, caret]);
    this.#onedit();
  }

  /** @param {string} text */
  insert(text) {
    this.replace(this.selection, text);
  }

  /** @param {string} text */
  replaceAll(text) {
    this.replace([0, this.text.length], text);
  }

  undo() {
    this.#restore(this.#segment.history.undo(this.#step()));
  }

  redo() {
    this.#restore(this.#segment.history.redo(this.#step()));
  }

  /** @param {Span} selection */
  #step(selection = this.selection) {
    return { text: this.text, selection, untouched: this.#segment.target === null };
  }

  #restore(step) {
    if (!step) return;
    this.#render(step.text, step.selection);
    this.#onedit(step.untouched);
  }

  /**
   * @param {string} text
   * @param {Span} selection
   */
  #render(text, selection) {
    this.text = text;
    // A browser draws no empty last line without a `br`, which adds nothing to the text.
    show(this.element, this.#nodes(text), text.endsWith("\n") && h("br"));
    this.#selection = selection;
    if (document.activeElement === this.element) this.#select(selection);
  }

  /** @param {Span} span */
  #select(span) {
    const { startContainer, startOffset, endContainer, endOffset } = rangeOf(this.element, span);
    getSelection().setBaseAndExtent(startContainer, startOffset, endContainer, endOffset);
  }

  #beforeInput(event) {
    this.#selection = this.selection;
    const own = {
      historyUndo: () => this.undo(),
      historyRedo: () => this.redo(),
      insertLineBreak: () => this.insert("\n"),
      insertParagraph: () => this.insert("\n"),
    }[event.inputType];
    if (!own) return;
    event.preventDefault();
    own();
  }

  /**
   * @param {string} inputType
   * @param {string} [data]
   */
  #afterInput(inputType, data) {
    const text = this.element.textContent;
    if (text !== this.text) {
      this.#segment.history.remember(
        this.#step(this.#selection),
        data === " " ? null : inputType,
        this.selection[1],
      );
      this.text = text;
    }
    // The two halves of a drag are separate inputs; the drop needs the nodes as they were.
    if (!this.composing && inputType !== "deleteByDrag" && !this.#isTidy()) {
      this.#render(text, this.selection);
    }
    this.#onedit();
  }

  #isTidy() {
    const elements = (nodes) => nodes.map((node) => node.outerHTML ?? "").join("");
    const isAsBuilt = elements([...this.element.children]) === elements(this.#nodes(this.text));
    return isAsBuilt && !this.text.endsWith("\n");
  }

  /** @param {string} text */
  #nodes(text) {
    return withChips(text, this.#segment.chips, this.#segment.looks);
  }

  // Browsers turn no-break spaces into plain ones on their way to the clipboard.
  #copy(event) {
    const selected = this.text.slice(...this.selection);
    if (!selected) return false;
    event.clipboardData.setData("text/plain", selected);
    event.preventDefault();
    return true;
  }

  #drag({ dataTransfer }) {
    dataTransfer.clearData();
    dataTransfer.setData("text/plain", this.text.slice(...this.selection));
  }

  #paste(event) {
    event.preventDefault();
    const text = event.clipboardData.getData("text/plain");
    if (text) this.insert(text.replaceAll("\r\n", "\n"));
  }
}
