// An open document: its segments as the server has them, with this browser's work laid over them.

import { api } from "../shell/api.js";
import { preferences } from "../shell/preferences.js";
import { numbered } from "../text/printf.js";
import { History } from "./history.js";

class Segment {
  index = 0; // Its place in the document. Its `position` only names it.
  suggestion = null; // See `Suggestions`.
  lane = null; // Its changes that are still in the outbox.

  constructor(stored) {
    const { position, source, tags, looks, note } = stored;
    Object.assign(this, { position, source, tags, looks, note });
    this.chips = [...tags, ...numbered(tags)]; // All that a translation may write for the tags.
    this.reset(stored);
  }

  reset(stored) {
    const { mt, seconds, keystrokes } = stored;
    Object.assign(this, { stored, mt, seconds, keystrokes, history: new History() });
  }

  /** Go on from work that may have been done on another page. */
  takeWork({ mt, seconds, keystrokes }) {
    this.mt = mt;
    this.seconds = Math.max(this.seconds, seconds);
    this.keystrokes = Math.max(this.keystrokes, keystrokes);
  }

  get rating() {
    return (this.lane?.changes.findLast((change) => "rating" in change) ?? this.stored).rating;
  }

  /** What a person wrote or accepted. Null while the segment is untouched. */
  get target() {
    return (this.lane?.changes.at(-1) ?? this.stored).target;
  }

  get text() {
    return this.target ?? this.suggestion?.text ?? "";
  }

  get state() {
    if (!this.lane) return this.stored.state;
    if (this.lane.blocked) return this.lane.conflict ? "conflict" : "refused";
    if (this.target === null) return "new";
    return this.lane.changes.at(-1).action === "confirm" ? "waiting" : "draft";
  }

  /** Confirmed, whether or not the server has it yet. */
  get accepted() {
    return this.state === "confirmed" || this.state === "waiting";
  }

  get done() {
    return this.accepted || this.state === "imported";
  }

  /** The post-edit that taught a phrase of the suggestion, unless the segment taught itself. */
  teacherOf({ postedit }) {
    if (this.done || postedit === this.stored.postedit) return null;
    return this.suggestion.postedits[postedit];
  }
}

/** Fires `segment` when one has changed, and `learned` when the engine's memory has. */
export class Job extends EventTarget {
  #byPosition;

  static async open(id, outbox, signal) {
    // An answer that the outbox gets while the document loads may be newer than the document.
    const early = [];
    const collect = (event) => early.push(event.detail);
    outbox.addEventListener("change", collect, { signal });
    const job = new Job(await api.document(id, signal), outbox);
    outbox.removeEventListener("change", collect);
    for (const detail of early) job.#take(detail);
    for (const lane of outbox.lanesOf(id)) job.#take({ lane });
    outbox.addEventListener("change", (event) => job.#take(event.detail), { signal });
    return job;
  }

  constructor({ segments, ...header }, outbox) {
    super();
    this.document = header;
    this.outbox = outbox;
    this.#list(segments.map((stored) => new Segment(stored)));
  }

  at(position) {
    return this.#byPosition.get(position);
  }

  /** Put the segments that the server has made in the place of `old`. Returns the first. */
  replace(old, made) {
    const [{ index }] = old;
    const segments = made.map((stored) => new Segment(stored));
    this.#list(this.segments.toSpliced(index, old.length, ...segments));
    return segments[0];
  }

  /** `action` is "save", "confirm" or "unconfirm". A null `target` leaves a segment untouched. */
  write(segment, target, action = "save", more = {}) {
    if (segment.target === null) segment.mt = segment.suggestion?.text ?? null;
    const { mt, seconds, keystrokes } = segment;
    const { translator } = preferences;
    const change = { action, target, mt, seconds, keystrokes, translator, ...more };
    this.outbox.add(this.document.id, segment.position, segment.stored.target, change);
  }

  announce(type, segment) {
    this.dispatchEvent(new CustomEvent(type, { detail: segment }));
  }

  on(type, listener, signal) {
    this.addEventListener(type, (event) => listener(event.detail), { signal });
  }

  #list(segments) {
    segments.forEach((segment, index) => (segment.index = index));
    this.segments = segments;
    this.#byPosition = new Map(segments.map((segment) => [segment.position, segment]));
  }

  #take({ lane, stored }) {
    const segment = this.at(lane.position);
    if (lane.documentId !== this.document.id || !segment) return;
    const before = segment.stored;
    segment.lane = this.outbox.lane(lane.documentId, lane.position);
    if (stored && stored === lane.conflict) segment.reset(stored);
    else if (stored) segment.stored = stored;
    segment.takeWork(segment.lane?.changes.at(-1) ?? segment.stored);
    this.announce("segment", segment);
    if (stored && (stored.state === "confirmed" || stored.learned !== before.learned)) {
      this.announce("learned", segment);
    }
  }
}
