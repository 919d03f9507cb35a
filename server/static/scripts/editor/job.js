// An open document: its segments as the server has them, with this browser's work laid over them.

import { api } from "../shell/api.js";
import { preferences } from "../shell/preferences.js";

class Segment {
  suggestion = null; // See `Suggestions`.
  lane = null; // Its changes that are still in the outbox.

  constructor(stored) {
    const { position, source, tags, note } = stored;
    Object.assign(this, { position, source, tags, note });
    this.reset(stored);
  }

  reset(stored) {
    this.stored = stored;
    this.takeWork(stored);
  }

  takeWork({ mt, seconds, keystrokes, rating }) {
    Object.assign(this, { mt, seconds, keystrokes, rating });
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
  static async open(id, outbox, signal) {
    // An answer that the outbox gets while the document loads may be newer than the document.
    const early = [];
    const collect = (event) => early.push(event.detail);
    outbox.addEventListener("change", collect, { signal });
    const job = new Job(await api.document(id), outbox);
    outbox.removeEventListener("change", collect);
    for (const detail of early) job.#take(detail);
    for (const lane of outbox.lanes.filter((it) => it.documentId === id)) {
      job.#take({ lane });
      job.segments[lane.position].takeWork(lane.changes.at(-1));
    }
    outbox.addEventListener("change", (event) => job.#take(event.detail), { signal });
    return job;
  }

  constructor({ segments, ...header }, outbox) {
    super();
    this.document = header;
    this.segments = segments.map((stored) => new Segment(stored));
    this.outbox = outbox;
  }

  /** `action` is "save", "confirm" or "unconfirm". */
  write(segment, target, action = "save") {
    if (segment.target === null) segment.mt = segment.suggestion?.text ?? null;
    const { mt, seconds, keystrokes, rating } = segment;
    const { translator } = preferences;
    const change = { action, target, mt, seconds, keystrokes, rating, translator };
    this.outbox.add(this.document.id, segment.position, segment.stored.target, change);
  }

  announce(type, segment) {
    this.dispatchEvent(new CustomEvent(type, { detail: segment }));
  }

  on(type, listener, signal) {
    this.addEventListener(type, (event) => listener(event.detail), { signal });
  }

  #take({ lane, stored }) {
    if (lane.documentId !== this.document.id) return;
    const segment = this.segments[lane.position];
    const before = segment.stored;
    segment.lane = this.outbox.lane(lane.documentId, lane.position);
    if (stored && stored === lane.conflict) segment.reset(stored);
    else if (stored) segment.stored = stored;
    this.announce("segment", segment);
    if (stored && (stored.state === "confirmed" || stored.learned !== before.learned)) {
      this.announce("learned", segment);
    }
  }
}
