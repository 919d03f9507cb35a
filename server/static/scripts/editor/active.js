// The segment that is being worked on: its field, and all that helps with it.

import { standing } from "../quality/findings.js";
import { findingsList, showAgain } from "../quality/lists.js";
import { api } from "../shell/api.js";
import { h, show } from "../shell/dom.js";
import { writtenIn } from "../shell/format.js";
import { notify, reporting } from "../shell/notices.js";
import { preferences } from "../shell/preferences.js";
import { missingTags } from "../text/tags.js";
import { Actions } from "./actions.js";
import { conflictAlert, faultsAlert, refusalAlert, warningAlert } from "./alerts.js";
import { Alternatives } from "./alternatives.js";
import { Completion } from "./completion.js";
import { Effort } from "./effort.js";
import { Field } from "./field.js";
import { Hints } from "./hints.js";
import { Marks } from "./marks.js";

const ENDS_SENTENCE = /\p{Sentence_Terminal}$/u;

export class ActiveSegment {
  releasesTab = false; // Esc lets Tab leave the field, until the next edit.
  comments = h("div.comments"); // `Timeline` fills it.
  /** @type {Job} */
  #job;
  #closing = new AbortController();
  #alerts = h("div.alerts", { role: "alert" });
  #alerted = null;
  #findings = h("div");
  #listed = null;
  #marks = new Marks();
  #actions;
  #faults = []; // The serious findings that stopped the last attempt to confirm this text.

  /**
   * @param {Job} job
   * @param {Row} row
   * @param {(command: string, digit?: number) => unknown} run
   */
  constructor(job, row, run) {
    const { segment } = row;
    const { signal } = this.#closing;
    this.row = row;
    this.segment = segment;
    this.#job = job;
    const attributes = {
      "aria-label": `Translation of segment ${segment.index + 1}`,
      "aria-describedby": "source",
      ...writtenIn(job.document.target_lang),
    };
    this.field = row.field = new Field(attributes, segment, (undone) => this.#edited(undone));
    this.completion = new Completion(this.field, segment.chips, async (prefix) => {
      const request = { text: segment.source, prefix, draft: segment.draft?.text };
      const answer = await api.translate(job.document, request);
      return answer.translation;
    });
    this.alternatives = new Alternatives(row, job.document);
    this.hints = new Hints(row, job.document);
    this.effort = new Effort(segment, signal);
    this.#actions = new Actions(run, !job.document.is_bilingual);

    const { element } = this.field;
    element.addEventListener("click", () => this.offerAlternatives());
    element.addEventListener("blur", () => (this.releasesTab = false));
    element.addEventListener("compositionstart", () => this.completion.dismiss());
    document.addEventListener("selectionchange", () => this.#followCaret(), { signal });
    job.on("segment", (changed) => changed === segment && this.#update(), signal);
    job.on("suggestion", (changed) => changed === segment && this.#suggested(), signal);
    job.on("quality", (checked) => checked.includes(segment) && this.#list(), signal);
    job.on("mode", () => this.#update(), signal);
    job.on("learned", () => this.completion.expire(), signal);

    row.source.id = "source";
    row.element.classList.add("active");
    const notes = [
      this.hints.element,
      this.alternatives.element,
      row.review,
      this.comments,
      this.#alerts,
      this.#findings,
    ];
    show(row.targetCell, element, notes, this.#actions.element);
    this.#suggested();
  }

  close() {
    const { row } = this;
    this.effort.tick();
    this.#closing.abort();
    this.segment.history.pause();
    this.completion.dismiss();
    this.alternatives.close();
    this.#marks.clear();
    row.field = null;
    row.source.removeAttribute("id");
    row.element.classList.remove("active");
    show(row.targetCell, row.resting, row.review);
    row.update();
  }

  /**
   * Confirm the segment, or in review approve it. `onward` is called, perhaps only once the checks
   * have answered, with whether the user may move on.
   * @param {(isOver: boolean) => void} onward
   */
  confirm(onward) {
    const { segment, field } = this;
    this.completion.dismiss(); // It is no part of what is confirmed.
    if (this.#job.reviewing ? segment.approved : segment.accepted) return onward(true);
    if (segment.state === "conflict") this.#alerts.querySelector("button").focus();
    else if (!field.text.trim()) notify("An empty translation cannot be confirmed.");
    else return this.#confirmChecked(onward);
    onward(false);
  }

  /** Not where the translator is likely only to read. */
  async prepareCompletion() {
    const { suggestion, done } = this.segment;
    if (suggestion?.text && !suggestion.exact && !done)
      await this.completion.prepare(suggestion.text);
  }

  unconfirm() {
    if (this.segment.target !== null) this.#job.write(this.segment, this.field.text, "unconfirm");
  }

  /** @param {number} rating */
  rate(rating) {
    const { segment } = this;
    const action = segment.accepted ? "confirm" : "save";
    const toggled = segment.rating === rating ? null : rating;
    this.#job.write(segment, segment.target, action, { rating: toggled });
  }

  /** Its own text no longer fills its repetitions, nor theirs it; or the reverse. */
  toggleException = reporting(async () => {
    const { position, stored } = this.segment;
    this.#job.hear([await api.markException(this.#job.document.id, position, !stored.exception)]);
  });

  /** The work starts over from the newest suggestion, so edits are counted from that. */
  useSuggestion() {
    const { segment } = this;
    if (!segment.suggestion?.text) return;
    segment.mt = segment.suggestion.text;
    this.field.replaceAll(segment.mt);
  }

  insertTag() {
    const [tag] = missingTags(this.field.text, this.segment);
    if (tag) this.field.insert(tag);
  }

  offerAlternatives = reporting(async (focus = false) => {
    const found = await this.alternatives.open({ focus });
    if (focus && !found) notify("Put the caret in a phrase of the suggestion first.");
  });

  /**
   * A serious finding is warned of once; a second try goes through.
   * @param {(isOver: boolean) => void} onward
   */
  #confirmChecked(onward) {
    const { segment } = this;
    const { quality, reviewing } = this.#job;
    const { text } = this.field;
    // A newer suggestion may arrive before the findings do.
    const shown = segment.target === null ? { mt: segment.suggestion?.text ?? null } : {};
    const proceed = (findings) => {
      if ((segment.target ?? text) !== text) return; // A colleague has written meanwhile.
      this.#faults = standing(findings).filter((finding) => finding.serious);
      const isOver = !this.#faults.length;
      if (isOver) this.effort.tick();
      if (isOver) this.#job.write(segment, text, reviewing ? "approve" : "confirm", shown);
      if (this.#closing.signal.aborted) return;
      this.#update();
      onward(isOver);
    };
    const known = this.#faults.length ? [] : quality.known(segment, text);
    if (known) proceed(known);
    else quality.gate.wait(quality.check(segment, text), proceed);
  }

  /** Mark the source of the word at the caret, as pointing at it with the mouse does. */
  #followCaret() {
    const { field, row, segment } = this;
    const isWord = (text) => /[\p{L}\p{N}]/u.test(text) && !segment.chips.includes(text);
    const isPointed = ({ target }) => field.isWithin(target) && isWord(field.text.slice(...target));
    const word = row.words.find(isPointed);
    this.#marks.set("caret", row.source, word?.source ?? []);
    this.completion.show();
  }

  /**
   * With its first edit `undone`, a segment is untouched again, unless it has been confirmed.
   * @param {boolean} undone
   */
  #edited(undone) {
    const { segment, field } = this;
    this.#faults = [];
    this.releasesTab = false;
    this.alternatives.close();
    const target = undone && !segment.accepted && !segment.stored.learned ? null : field.text;
    if (target !== segment.target) this.#job.write(segment, target);
    else this.#update();
    // Ctrl+Enter often follows a full stop, and has to wait for the checks.
    if (ENDS_SENTENCE.test(field.text)) this.#job.quality.check(segment, field.text);
    this.completion.update();
  }

  #suggested() {
    this.alternatives.close();
    this.#update();
    this.#job.quality.watch(this.segment);
    if (this.segment.suggestion) this.completion.seed(this.segment.suggestion.text);
  }

  #update() {
    const { segment, field } = this;
    const blank = segment.target === null && preferences.start === "empty";
    if (!field.composing) field.load(blank ? "" : segment.text);
    this.row.update();
    this.hints.update();
    this.#followCaret();
    const lacksTags = missingTags(field.text, segment).length > 0;
    const warned = this.#faults.length > 0;
    this.#actions.update(segment, { lacksTags, warned, reviewing: this.#job.reviewing });
    this.#alert();
    this.#list();
  }

  /** List the findings, but for those that the warning already names. */
  #list() {
    const findings = this.segment.findings.filter((finding) => !this.#faults.includes(finding));
    const listed = JSON.stringify(findings);
    const dismiss = (finding, dismissed) => this.#job.quality.dismiss(finding, dismissed);
    if (listed !== this.#listed) showAgain(this.#findings, findingsList(findings, dismiss));
    this.#listed = listed;
  }

  #alert() {
    const { lane, suggestion, text } = this.segment;
    const settle = (how) => () => {
      this.#job.outbox[how](lane);
      this.field.focus();
    };
    const choices = { keepMine: settle("keepMine"), takeTheirs: settle("takeTheirs") };
    const alerts = [
      lane?.conflict && conflictAlert(lane, text, choices),
      lane?.refusal && refusalAlert(lane),
      this.#faults.length > 0 && faultsAlert(this.#faults.map((fault) => fault.message)),
      ...(suggestion?.warnings ?? []).map(warningAlert),
    ].filter(Boolean);
    // Rebuilding an unchanged alert would have it read aloud again, and take the focus from it.
    const content = alerts.map((alert) => alert.textContent).join();
    if (content !== this.#alerted) show(this.#alerts, alerts);
    this.#alerted = content;
  }
}
