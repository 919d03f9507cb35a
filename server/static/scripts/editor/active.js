// The segment that is being worked on: its field, and all that helps with it.

import { api } from "../shell/api.js";
import { h, show } from "../shell/dom.js";
import { writtenIn } from "../shell/format.js";
import { notify, reporting } from "../shell/notices.js";
import { preferences } from "../shell/preferences.js";
import { check } from "../text/checks.js";
import { missingTags } from "../text/tags.js";
import { Actions } from "./actions.js";
import { conflictAlert, faultsAlert, refusalAlert, warningAlert } from "./alerts.js";
import { Alternatives } from "./alternatives.js";
import { Completion } from "./completion.js";
import { Effort } from "./effort.js";
import { Field } from "./field.js";
import { Marks } from "./marks.js";

export class ActiveSegment {
  releasesTab = false; // Esc lets Tab leave the field, until the next edit.
  comments = h("div.comments"); // `Timeline` fills it.
  #job;
  #closing = new AbortController();
  #alerts = h("div.alerts", { role: "alert" });
  #alerted = null;
  #marks = new Marks();
  #actions;
  #faults = []; // What the last attempt to confirm this very text was warned of.

  constructor(job, row, run) {
    const { segment } = row;
    const { signal } = this.#closing;
    Object.assign(this, { row, segment });
    this.#job = job;
    const attributes = {
      "aria-label": `Translation of segment ${segment.index + 1}`,
      "aria-describedby": "source",
      ...writtenIn(job.document.target_lang),
    };
    this.field = row.field = new Field(attributes, segment, (undone) => this.#edited(undone));
    this.completion = new Completion(this.field, segment.chips, async (prefix) => {
      const answer = await api.translate(job.document, { text: segment.source, prefix });
      return answer.translation;
    });
    this.alternatives = new Alternatives(row, job.document);
    this.effort = new Effort(segment, signal);
    this.#actions = new Actions(run, job.document.can_recut);

    const { element } = this.field;
    element.addEventListener("click", () => this.offerAlternatives());
    element.addEventListener("blur", () => (this.releasesTab = false));
    element.addEventListener("compositionstart", () => this.completion.dismiss());
    document.addEventListener("selectionchange", () => this.#followCaret(), { signal });
    job.on("segment", (changed) => changed === segment && this.#update(), signal);
    job.on("suggestion", (changed) => changed === segment && this.#suggested(), signal);
    job.on("mode", () => this.#update(), signal);
    job.on("learned", () => this.completion.expire(), signal);

    row.source.id = "source";
    row.element.classList.add("active");
    const notes = [this.alternatives.element, row.review, this.comments, this.#alerts];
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

  /** Or in review, approve. Returns whether the work here is over. */
  confirm() {
    const { segment, field } = this;
    this.completion.dismiss(); // It is no part of what is confirmed.
    const { reviewing } = this.#job;
    if (reviewing ? segment.approved : segment.accepted) return true;
    if (segment.state === "conflict") this.#alerts.querySelector("button").focus();
    else if (!field.text.trim()) notify("An empty translation cannot be confirmed.");
    else if (this.#passesChecks()) {
      this.effort.tick();
      this.#job.write(segment, field.text, reviewing ? "approve" : "confirm");
      return true;
    }
    return false;
  }

  unconfirm() {
    if (this.segment.target !== null) this.#job.write(this.segment, this.field.text, "unconfirm");
  }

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
    const [tag] = missingTags(this.field.text, this.segment.tags);
    if (tag) this.field.insert(tag);
  }

  offerAlternatives = reporting(async (focus = false) => {
    const found = await this.alternatives.open({ focus });
    if (focus && !found) notify("Put the caret in a phrase of the suggestion first.");
  });

  /** A fault is warned of once; a second try goes through. */
  #passesChecks() {
    const { segment, field } = this;
    const warned = this.#faults.length > 0;
    this.#faults = warned ? [] : check(segment, field.text, segment.suggestion?.terms ?? []);
    this.#update();
    return !this.#faults.length;
  }

  /** The keyboard's way of pointing at a word. */
  #followCaret() {
    const { field, row, segment } = this;
    const isWord = (text) => /[\p{L}\p{N}]/u.test(text) && !segment.chips.includes(text);
    const isPointed = ({ target }) => field.isWithin(target) && isWord(field.text.slice(...target));
    const word = row.words.find(isPointed);
    this.#marks.set("caret", row.source, word?.source ?? []);
    this.completion.show();
  }

  /** With its first edit `undone`, a segment is untouched again, unless it has been confirmed. */
  #edited(undone) {
    const { segment, field } = this;
    this.#faults = [];
    this.releasesTab = false;
    this.alternatives.close();
    const target = undone && !segment.accepted && !segment.stored.learned ? null : field.text;
    if (target !== segment.target) this.#job.write(segment, target);
    else this.#update();
    this.completion.update();
  }

  #suggested() {
    this.alternatives.close();
    this.#update();
    if (this.segment.suggestion) this.completion.seed(this.segment.suggestion.text);
  }

  #update() {
    const { segment, field } = this;
    const blank = segment.target === null && preferences.start === "empty";
    if (!field.composing) field.load(blank ? "" : segment.text);
    this.row.update();
    this.#followCaret();
    const lacksTags = missingTags(field.text, segment.tags).length > 0;
    const warned = this.#faults.length > 0;
    this.#actions.update(segment, { lacksTags, warned, reviewing: this.#job.reviewing });
    this.#alert();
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
      this.#faults.length > 0 && faultsAlert(this.#faults),
      ...(suggestion?.warnings ?? []).map(warningAlert),
    ].filter(Boolean);
    // Rebuilding an unchanged alert would have it read aloud again, and take the focus from it.
    const content = alerts.map((alert) => alert.textContent).join();
    if (content !== this.#alerted) show(this.#alerts, alerts);
    this.#alerted = content;
  }
}
