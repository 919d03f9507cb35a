// The text field of the active segment: plain text with chips, and its own undo history.
//
// The browser does the typing, so input methods, spelling and bidirectional text work as they do
// everywhere. The children are rebuilt only when a chip must appear, and never while composing.

import { h, show } from "../shell/dom.js";
import { tagsIn, withChips } from "../text/chips.js";
import { rangeOf, selectedSpan } from "../text/offsets.js";

const MOST_UNDO_STEPS = 200;

export class Field {
  text = "";
  composing = false;
  #tags;
  #onedit;
  #selection = [0, 0];
  #past = [];
  #future = [];
  #lastInput = null;

  /** `onedit` is called after each change that the translator makes. */
  constructor(attributes, tags, onedit) {
    this.#tags = tags;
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
      onblur: () => (this.#selection = this.selection),
      oncompositionstart: () => (this.composing = true),
      oncompositionend: () => {
        this.composing = false;
        this.#afterInput("insertCompositionText");
      },
    });
  }

  /** The selected span; while the focus is elsewhere, the last one. */
  get selection() {
    return selectedSpan(this.element) ?? this.#selection;
  }

  /** Whether the caret, or all of the selection, lies in a span. */
  isWithin([start, end]) {
    const { selection } = this;
    return start <= selection[0] && selection[1] <= end;
  }

  focus(selection = this.selection) {
    this.element.focus({ preventScroll: true });
    this.#select(selection);
  }

  /** Show a text that is not the translator's doing. */
  load(text) {
    if (text === this.text && this.element.hasChildNodes()) return;
    const follow = (offset) =>
      offset < this.text.length ? Math.min(offset, text.length) : text.length;
    this.#render(text, this.selection.map(follow));
  }

  /** Replace a span on the translator's behalf, as one step that can be undone. */
  replace([start, end], insertion) {
    this.#remember(null);
    const caret = start + insertion.length;
    this.#render(this.text.slice(0, start) + insertion + this.text.slice(end), [caret, caret]);
    this.focus([caret, caret]);
    this.#onedit();
  }

  insert(text) {
    this.replace(this.selection, text);
  }

  replaceAll(text) {
    this.replace([0, this.text.length], text);
  }

  undo() {
    this.#travel(this.#past, this.#future);
  }

  redo() {
    this.#travel(this.#future, this.#past);
  }

  #travel(from, to) {
    if (!from.length) return;
    to.push([this.text, this.selection]);
    this.#lastInput = null;
    this.#render(...from.pop());
    this.#onedit();
  }

  /** Inputs of one kind in a row are undone together. */
  #remember(inputType, selection = this.selection) {
    if (inputType === null || inputType !== this.#lastInput) {
      this.#past = [...this.#past.slice(1 - MOST_UNDO_STEPS), [this.text, selection]];
    }
    this.#lastInput = inputType;
    this.#future = [];
  }

  #render(text, selection) {
    this.text = text;
    // A browser draws no empty last line without a `br`, which adds nothing to the text.
    show(this.element, withChips(text, this.#tags), text.endsWith("\n") && h("br"));
    this.#selection = selection;
    if (document.activeElement === this.element) this.#select(selection);
  }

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

  #afterInput(inputType, data) {
    const text = this.element.textContent;
    if (text !== this.text) {
      this.#remember(data === " " ? null : inputType, this.#selection);
      this.text = text;
    }
    // The two halves of a drag are separate inputs; the drop needs the nodes as they were.
    if (!this.composing && inputType !== "deleteByDrag" && !this.#isTidy()) {
      this.#render(text, this.selection);
    }
    this.#onedit();
  }

  #isTidy() {
    const children = [...this.element.children];
    const chips = tagsIn(this.text, this.#tags).length;
    const isChip = (child) => child.className === "chip";
    return children.length === chips && children.every(isChip) && !this.text.endsWith("\n");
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
