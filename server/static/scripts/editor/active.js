// The segment that is being worked on: its field, and all that helps with it.

import { api } from "../shell/api.js";
import { h, show } from "../shell/dom.js";
import { writtenIn } from "../shell/format.js";
import { notify, reporting } from "../shell/notices.js";
import { preferences } from "../shell/preferences.js";
import { check, missingTags } from "../text/checks.js";
import { selectedSpan } from "../text/offsets.js";
import { Actions } from "./actions.js";
import { conflictAlert, faultsAlert, refusalAlert, warningAlert } from "./alerts.js";
import { Alternatives } from "./alternatives.js";
import { Completion } from "./completion.js";
import { Effort } from "./effort.js";
import { Field } from "./field.js";

export class ActiveSegment {
  #job;
  #closing = new AbortController();
  #alerts = h("div.alerts", { role: "alert" });
  #alerted = null;
  #actions;
  #faults = []; // What the last attempt to confirm this very text was warned of.

  constructor(job, row, run) {
    const { segment } = row;
    const { signal } = this.#closing;
    Object.assign(this, { row, segment });
    this.#job = job;
    const label = { "aria-label": `Translation of segment ${segment.position + 1}` };
    const attributes = {
      ...label,
      ...writtenIn(job.document.target_lang),
      "aria-describedby": "source",
    };
    this.field = row.field = new Field(attributes, segment.tags, () => this.#edited());
    this.completion = new Completion(this.field, segment.tags, async (prefix) => {
      return (await api.translate(job.document, { text: segment.source, prefix })).translation;
    });
    this.alternatives = new Alternatives(row, job.document);
    this.effort = new Effort(segment, signal);
    this.#actions = new Actions(run);

    const { element } = this.field;
    element.addEventListener("click", () => this.offerAlternatives());
    element.addEventListener("compositionstart", () => this.completion.dismiss());
    document.addEventListener("selectionchange", () => this.completion.show(), { signal });
    job.on("segment", (changed) => changed === segment && this.#update(), signal);
    job.on("suggestion", (changed) => changed === segment && this.#suggested(), signal);

    row.source.id = "source";
    row.element.classList.add("active");
    show(row.targetCell, element, this.alternatives.element, this.#alerts, this.#actions.element);
    this.#suggested();
  }

  close() {
    const { row } = this;
    this.effort.tick();
    this.#closing.abort();
    this.completion.dismiss();
    this.alternatives.close();
    row.field = null;
    row.source.removeAttribute("id");
    row.element.classList.remove("active");
    show(row.targetCell, row.resting);
    row.update();
  }

  /** Returns whether the work here is over. A fault is warned of once; a second try goes through. */
  confirm() {
    const { segment } = this;
    const { text } = this.field;
    if (segment.state === "conflict") return this.#alerts.querySelector("button").focus();
    if (["confirmed", "waiting"].includes(segment.state)) return true;
    if (!text.trim()) return notify("An empty translation cannot be confirmed.");
    if (!this.#faults.length) {
      this.#faults = check(segment, text, segment.suggestion?.terms ?? []);
      if (this.#faults.length) return this.#update();
    }
    this.#faults = [];
    this.effort.tick();
    this.#job.write(segment, text, "confirm");
    return true;
  }

  unconfirm() {
    if (this.segment.target !== null) this.#job.write(this.segment, this.field.text, "unconfirm");
  }

  rate(rating) {
    const { segment } = this;
    segment.rating = segment.rating === rating ? null : rating;
    const learned = ["confirmed", "waiting"].includes(segment.state);
    if (segment.target !== null)
      this.#job.write(segment, segment.target, learned ? "confirm" : "save");
    this.#update();
  }

  insertTag() {
    const [tag] = missingTags(this.field.text, this.segment.tags);
    if (tag) this.field.insert(tag);
  }

  offerAlternatives = reporting(async (focus = false) => {
    const found = await this.alternatives.open({ focus });
    if (focus && !found) notify("Put the caret in a phrase of the suggestion first.");
  });

  /** What is selected, on both sides: the other side follows from the word alignment. */
  selectedPair() {
    const { row, field, segment } = this;
    const overlap = (a, b) => a[0] < b[1] && b[0] < a[1];
    const cover = (spans) => [
      Math.min(...spans.map((it) => it[0])),
      Math.max(...spans.map((it) => it[1])),
    ];
    const inSource = selectedSpan(row.source);
    const touched = inSource
      ? row.words.filter((word) => word.source.some((span) => overlap(span, inSource)))
      : row.words.filter((word) => overlap(word.target, field.selection));
    const source = inSource ?? cover(touched.flatMap((word) => word.source));
    const target = inSource ? cover(touched.map((word) => word.target)) : field.selection;
    return {
      source: segment.source.slice(...source).trim(),
      target: field.text.slice(...target).trim(),
    };
  }

  #edited() {
    this.#faults = [];
    this.alternatives.close();
    if (this.field.text !== this.segment.target) this.#job.write(this.segment, this.field.text);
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
    const lacksTags = missingTags(field.text, segment.tags).length > 0;
    this.#actions.update(segment, { lacksTags, warned: this.#faults.length > 0 });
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
