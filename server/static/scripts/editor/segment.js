// A segment as the server has it, with this browser's work laid over it.

import { History } from "./history.js";

const WHILE_UNSENT = { confirm: "waiting", approve: "waiting", reject: "rejected" };

export class Segment {
  index = 0; // Its place in the document. Its `position` only names it.
  suggestion = null; // See `Suggestions`.
  draft = null; // See `DraftsAhead`.
  /** @type {Lane} */
  lane = null; // Its changes that are still in the outbox.
  heard = null; // What the server has said of it since those were made.
  repeated = false; // Whether its source comes again in the project.
  findings = []; // These two are kept by `Quality`.
  match = null;
  visitors = []; // The colleagues who are in it.

  /** @param {Api["ShownSegment"]} stored */
  constructor(stored) {
    const { position, source, tags, looks } = stored;
    this.position = position;
    this.source = source;
    this.tags = tags;
    this.looks = looks;
    this.numbered = stored.numbered ?? tags;
    this.chips = [...tags, ...this.numbered]; // All that a translation may write for the tags.
    this.reset(stored);
  }

  /** @param {Api["ShownSegment"]} stored */
  reset(stored) {
    const { mt, seconds, keystrokes } = stored;
    this.stored = stored;
    this.mt = mt;
    this.seconds = seconds;
    this.keystrokes = keystrokes;
    this.history = new History();
  }

  /** Go on from work that may have been done on another page. */
  takeWork({ mt, seconds, keystrokes }) {
    this.mt = mt;
    this.seconds = Math.max(this.seconds, seconds);
    this.keystrokes = Math.max(this.keystrokes, keystrokes);
  }

  /**
   * Take a newer reading. The time that was spent here and is not sent yet stays this user's.
   * @param {Api["ShownSegment"]} stored
   */
  follow(stored) {
    const unsent = Math.max(this.seconds - this.stored.seconds, 0);
    if (stored.target !== this.stored.target) this.reset(stored);
    this.stored = stored;
    this.takeWork({ ...stored, seconds: stored.seconds + unsent });
  }

  get note() {
    return this.stored.note;
  }

  get limit() {
    return this.stored.limit;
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

  /** The expected edit rate of its text. Null if that is a person's, or has not been scored. */
  get expected() {
    const { target, stored, suggestion } = this;
    if (target === null) return suggestion?.expected_edit_rate ?? stored.expected;
    const isMachines = stored.cause === "pretranslation" && target === stored.mt;
    return isMachines && !this.accepted ? stored.expected : null;
  }

  get state() {
    if (!this.lane) return this.stored.state;
    if (this.lane.blocked) return this.lane.conflict ? "conflict" : "refused";
    if (this.target === null) return "new";
    const draft = this.stored.state === "rejected" ? "rejected" : "draft";
    return WHILE_UNSENT[this.lane.changes.at(-1).action] ?? draft;
  }

  /** Approved, whether or not the server has it yet. */
  get approved() {
    const { state, lane } = this;
    return state === "waiting" ? lane.changes.at(-1).action === "approve" : state === "approved";
  }

  /** Confirmed or approved, whether or not the server has it yet. */
  get accepted() {
    return ["confirmed", "approved", "waiting"].includes(this.state);
  }

  get done() {
    return this.accepted || ["imported", "unread"].includes(this.state);
  }

  get awaitsReview() {
    return this.done && !this.approved;
  }

  /**
   * Whether what was just done to `leader` is about to be done to this one.
   * @param {Segment} leader
   */
  follows(leader) {
    const takesPart = ({ repeated, stored }) => repeated && !stored.exception;
    const isSame = this.stored.repetition === leader.stored.repetition;
    return isSame && leader.state === "waiting" && takesPart(this) && takesPart(leader);
  }

  /** The post-edit that taught a phrase of the suggestion, unless the segment taught itself. */
  teacherOf({ postedit }) {
    if (this.done || postedit === this.stored.postedit) return null;
    return this.suggestion.postedits[postedit];
  }
}
