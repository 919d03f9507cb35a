// One segment in the grid.

import { badges } from "../quality/badges.js";
import { tracked } from "../review/tracked.js";
import { h, show, spoken } from "../shell/dom.js";
import { writtenIn } from "../shell/format.js";
import { icon } from "../shell/icons.js";
import { withChips } from "../text/chips.js";
import { carry, diff } from "../text/diff.js";
import { selectedSpan } from "../text/offsets.js";
import { Marks } from "./marks.js";
import { signs } from "./signs.js";

const STATES = {
  new: ["Not translated"],
  suggested: ["Suggestion"],
  updated: ["Updated"],
  exact: ["Exact match"],
  context: ["Context match"],
  drafting: ["LLM drafting", "clock"],
  draft: ["Draft", "pencil"],
  waiting: ["Not stored yet", "clock"],
  confirmed: ["Confirmed", "check"],
  approved: ["Approved", "checks"],
  rejected: ["Sent back", "return"],
  imported: ["From the file", "file"],
  unread: ["Unread", "eye"],
  conflict: ["Conflict", "alert"],
  refused: ["Not stored", "alert"],
};

const overlap = (a, b) => a[0] < b[1] && b[0] < a[1];
/** @param {Span[]} spans */
const cover = (spans) => [Math.min(...spans.flat()), Math.max(...spans.flat())];

/** @param {Segment} segment */
function stateOf({ state, suggestion }) {
  if (state !== "new" || !suggestion?.text) return state;
  if (suggestion.exact) return suggestion.in_context ? "context" : "exact";
  if (suggestion.takes_draft && !suggestion.draft) return "drafting";
  return suggestion.changed.length ? "updated" : "suggested";
}

/**
 * How the file's newest version has changed a source.
 * @param {Segment} segment
 * @param {string} lang
 */
function revision({ source, stored: { former_source } }, lang) {
  if (former_source === null) return null;
  const badge = h("span.badge.warning", {}, former_source ? "Source changed" : "New");
  return h("div.revision", {}, badge, former_source !== "" && tracked(former_source, source, lang));
}

export class Row {
  /** @type {Field} */
  field = null; // While the row is active.
  words = []; // Of the suggestion, those that are still in the text, and where.
  phrases = [];
  hints = [];
  #marks = new Marks();
  #shown = null;
  /** @type {Header} */
  #header;
  #state = h("div.state");
  #signs = h("span.signs");
  #signed = null;
  #badges = h("span.badges");

  /**
   * @param {Segment} segment
   * @param {Header} header
   */
  constructor(segment, header) {
    const { source_lang, target_lang } = (this.#header = header);
    this.segment = segment;
    const source = withChips(segment.source, segment.tags, segment.looks);
    this.source = h("div.text", writtenIn(source_lang), source);
    this.resting = h("div.text", writtenIn(target_lang));
    this.review = h("div.revision"); // What a reviewer has changed.
    this.marks = h("div.row-marks", {}, this.#badges, this.#signs);
    this.targetCell = h("div.target", {}, this.resting, this.review);
    const note = segment.note && h("p.note", { dir: "auto" }, segment.note);
    this.element = h(
      "div.row",
      { role: "listitem", "data-position": segment.position },
      h("div.number", {}, spoken("Segment "), segment.index + 1),
      h("div.source", {}, this.source, note || null, revision(segment, source_lang)),
      this.targetCell,
      h("div.status", {}, this.#state, this.marks),
    );
    this.update();
  }

  get target() {
    return this.field?.element ?? this.resting;
  }

  /** Whether some of the suggestion is selected, to be typed over or copied. */
  get isHeld() {
    const [start, end] = this.field?.selection ?? selectedSpan(this.resting) ?? [0, 0];
    return this.segment.target === null && start < end;
  }

  update() {
    const { segment } = this;
    const state = stateOf(segment);
    if (state !== this.element.dataset.state) {
      const [label, symbol] = STATES[state];
      this.element.dataset.state = state;
      show(this.#state, symbol && icon(symbol), h("span", {}, label));
    }
    if (!this.field && segment.text !== this.#shown) {
      show(this.resting, withChips(segment.text, segment.chips, segment.looks));
      this.#shown = segment.text;
    }
    this.#sign();
    show(this.#badges, badges(segment));
    this.#mark(this.field?.text ?? segment.text);
  }

  /** What is selected in the active row, on both sides: the other follows from the alignment. */
  selectedPair() {
    const { field, segment, words } = this;
    const inSource = selectedSpan(this.source);
    const touched = inSource
      ? words.filter((word) => word.source.some((span) => overlap(span, inSource)))
      : words.filter((word) => overlap(word.target, field.selection));
    const source = inSource ?? cover(touched.flatMap((word) => word.source));
    const target = inSource ? cover(touched.map((word) => word.target)) : field.selection;
    return {
      source: segment.source.slice(...source).trim(),
      target: field.text.slice(...target).trim(),
    };
  }

  remove() {
    this.#marks.clear();
  }

  #sign() {
    const { segment } = this;
    const { exception, comments, overruled, target } = segment.stored;
    const before = segment.state === "approved" ? overruled : null;
    const signed = JSON.stringify([
      exception,
      comments,
      segment.visitors,
      before && [before, target],
    ]);
    if (signed === this.#signed) return;
    this.#signed = signed;
    show(this.#signs, signs(segment));
    show(this.review, before && tracked(before, target, this.#header.target_lang));
  }

  /** @param {string} text */
  #mark(text) {
    const { suggestion, done, target } = this.segment;
    const speaks = suggestion && (this.field || !done);
    const runs = speaks ? diff(suggestion.text, text) : [];
    const surviving = (items = []) =>
      items.map((it) => ({ ...it, target: carry(runs, it.target) })).filter((it) => it.target);
    this.words = surviving(suggestion?.words);
    this.phrases = surviving(suggestion?.phrases);
    this.hints = surviving(suggestion?.hints);
    const learned = this.phrases
      .filter((phrase) => this.segment.teacherOf(phrase))
      .map((phrase) => phrase.target);
    const changed = target === null && text ? (suggestion?.changed ?? []) : [];
    this.#marks.set("learned", this.target, learned);
    const doubtful = done ? [] : surviving(suggestion?.doubtful).map((word) => word.target);
    this.#marks.set("doubtful", this.target, doubtful);
    this.#marks.set("changed", this.target, changed);
  }
}
