// An open document, kept up to date with this browser's work and with that of colleagues.

import { api } from "../shell/api.js";
import { count } from "../shell/format.js";
import { notify } from "../shell/notices.js";
import { ownName } from "../shell/people.js";
import { preferences } from "../shell/preferences.js";
import { readable } from "../text/search.js";
import { Segment } from "./segment.js";

const isLearned = ({ state }) => state === "confirmed" || state === "approved";

/**
 * Whether the engine's memory has changed between two states of a segment.
 * @param {Api["ShownSegment"]} before
 * @param {Api["ShownSegment"]} after
 */
function teaches(before, after) {
  const differs = after.state !== before.state || after.target !== before.target;
  return after.learned !== before.learned || (isLearned(after) && differs);
}

/**
 * The parts of the editor listen to its events:
 * - `segment`: one has changed.
 * - `learned`: the engine's memory has changed. `taught`: someone's work elsewhere has changed it.
 * - `heard`: the server has sent news of segments.
 * - `recut`: the document has other segments than before.
 * - `glossary`: findings may have changed.
 * - `mode`: `reviewing` has changed.
 */
export class Job extends EventTarget {
  /** @type {import("../quality/findings.js").Quality} */
  quality = null; // The editor sets it.
  /** @type {import("../quality/scores.js").Scores} */
  scores = null;
  editedAt = -Infinity; // When a text was last edited, unless a confirmation has followed.
  /** @type {Map<number, Segment>} */
  #byPosition = new Map();

  /**
   * @param {string} id
   * @param {App} app
   */
  static async open(id, { session, outbox, signal }) {
    // An answer that the outbox gets while the document loads may be newer than the document.
    const early = [];
    const collect = (event) => early.push(event.detail);
    outbox.addEventListener("change", collect, { signal });
    const [whole, names] = await Promise.all([api.document(id, signal), api.names()]);
    const job = new Job(whole, session, outbox, names);
    outbox.removeEventListener("change", collect);
    for (const detail of early) job.#take(detail);
    for (const lane of outbox.lanesOf(id)) job.#take({ lane });
    outbox.addEventListener(
      "change",
      (/** @type {CustomEvent} */ event) => job.#take(event.detail),
      { signal },
    );
    return job;
  }

  /**
   * @param {Api["Whole"]} whole
   * @param {Api["Session"]} session
   * @param {Outbox} outbox
   * @param {Record<string, string>} names
   */
  constructor(whole, session, outbox, names) {
    super();
    this.document = /** @type {Header} */ ({ names, numberOf: (id) => this.#numberOf(id) });
    this.outbox = outbox;
    this.#load(whole);
    const [me, { translator, reviewer }] = [ownName(session), whole.assignment];
    this.mayReview = session.role !== "translator";
    const isReviewer = session.role === "reviewer" || (me !== "" && me === reviewer);
    const expected = isReviewer && !(me && me === translator);
    this.reviewing = this.mayReview && (history.state?.reviewing ?? expected);
  }

  /** @param {number} position */
  at(position) {
    return this.#byPosition.get(position);
  }

  /**
   * The segment that has taken the place of one that is gone, or else the nearest.
   * @param {Segment} segment
   */
  heirOf({ index, source }) {
    const near = [index, index - 1, index + 1].map((it) => this.segments[it]).filter(Boolean);
    const overlaps = (it) =>
      readable(it.source).includes(readable(source)) ||
      readable(source).includes(readable(it.source));
    const newestFirst = near.toSorted((a, b) => b.position - a.position);
    return near.find(overlaps) ?? newestFirst[0] ?? this.segments.at(-1);
  }

  /**
   * Whether a segment waits for this user, as the translator or as the reviewer.
   * @param {Segment} segment
   */
  isOpen(segment) {
    return this.reviewing ? segment.awaitsReview : !segment.done;
  }

  /** Whether a change that may teach the engine is on its way to the server. */
  get isTeaching() {
    const teaches = (lane) => !lane.blocked && lane.changes.some((it) => it.action !== "save");
    return !this.outbox.failure && this.outbox.lanesOf(this.document.id).some(teaches);
  }

  /** Resolves once those changes have been answered, or cannot get through. */
  async taught() {
    while (this.isTeaching) {
      await new Promise((it) => this.outbox.addEventListener("change", it, { once: true }));
    }
  }

  /** @param {boolean} reviewing */
  setReviewing(reviewing) {
    this.reviewing = reviewing;
    history.replaceState({ reviewing }, ""); // It outlasts a reload.
    this.announce("mode");
  }

  /**
   * Put the segments that the server has made in the place of `old`. Returns the first.
   * @param {Segment[]} old
   * @param {Api["ShownSegment"][]} made
   */
  replace(old, made) {
    if (this.at(old[0].position)) {
      const segments = made.map((stored) => new Segment(stored));
      this.#list(this.segments.toSpliced(old[0].index, old.length, ...segments));
    }
    return this.at(made[0].position);
  }

  /**
   * After a split, a join or a new version. The segments that remain keep their unsent work.
   * @param {AbortSignal} signal
   */
  async reload(signal) {
    const [before, { version }] = [this.segments, this.document];
    const whole = await api.document(this.document.id, signal);
    this.#load(whole);
    this.hear(whole.segments);
    const moved = this.segments.some((segment, index) => segment !== before[index]);
    const isNew = moved || before.length !== this.segments.length || whole.version !== version;
    if (isNew) this.announce("recut");
  }

  /**
   * Hand a change to the outbox, which sends it. A null `target` leaves the segment untouched.
   * @param {Segment} segment
   * @param {string | null} target
   * @param {Api["Change"]["action"]} action
   */
  write(segment, target, action = "save", more = {}) {
    if (segment.target === null) segment.mt = segment.suggestion?.text ?? null;
    const { mt, seconds, keystrokes } = segment;
    const { translator } = preferences;
    const change = { action, target, mt, seconds, keystrokes, translator, ...more };
    this.editedAt = action === "save" ? performance.now() : -Infinity;
    this.outbox.add(this.document.id, segment, change);
  }

  /**
   * Take in segments that the server has sent by itself, as after a colleague's change.
   * @param {Api["ShownSegment"][]} segments
   */
  hear(segments) {
    let learned = false;
    for (const stored of segments) {
      const segment = this.at(stored.position);
      if (!segment || stored === segment.stored || stored.stamp < segment.stored.stamp) continue;
      // While this browser has unsent changes, the news is put aside. They must go on naming the
      // text that they were made from, or the server could not see a conflict.
      if (segment.lane) segment.heard = stored;
      else {
        learned ||= teaches(segment.stored, stored);
        segment.follow(stored);
        this.announce("segment", segment);
      }
    }
    if (learned) this.announce("learned");
  }

  /**
   * @param {string} type
   * @param {Segment | Segment[]} [segment]
   */
  announce(type, segment) {
    this.dispatchEvent(new CustomEvent(type, { detail: segment }));
  }

  /**
   * @param {string} type
   * @param {AbortSignal} [signal]
   */
  on(type, listener, signal) {
    this.addEventListener(type, (/** @type {CustomEvent} */ event) => listener(event.detail), {
      signal,
    });
  }

  /** @param {Api["Whole"]} whole */
  #load({ segments, cursor, repeated, ...header }) {
    Object.assign(this.document, header);
    this.cursor = cursor;
    this.#list(segments.map((stored) => this.at(stored.position) ?? new Segment(stored)));
    const repeats = new Set(repeated);
    for (const segment of this.segments) segment.repeated = repeats.has(segment.position);
  }

  /** @param {Segment[]} segments */
  #list(segments) {
    for (const [index, segment] of segments.entries()) segment.index = index;
    this.segments = segments;
    this.#byPosition = new Map(segments.map((segment) => [segment.position, segment]));
  }

  /**
   * The number that the grid shows for a post-edit's segment, if it is one of these.
   * @param {string} postedit
   */
  #numberOf(postedit) {
    const segment = this.at(Number(postedit.split(".").at(-1)) - 1);
    return segment?.stored.postedit === postedit ? segment.index + 1 : null;
  }

  /** Show what has become of a segment's unsent changes. `stored` is the server's answer, if any. */
  #take({ lane, stored = null }) {
    const segment = this.at(lane.position);
    if (lane.documentId !== this.document.id || !segment) return;
    const before = segment.stored;
    segment.lane = this.outbox.lane(lane.documentId, lane.position);
    if (stored && stored === lane.conflict) segment.reset(stored);
    else if (stored) segment.stored = stored;
    segment.takeWork(segment.lane?.changes.at(-1) ?? segment.stored);
    this.announce("segment", segment);
    if (stored && teaches(before, stored)) this.announce("learned", segment);
    if (stored?.replaced) {
      const others = count(stored.replaced, "repetition");
      notify(`This also replaced the text of ${others}. Ctrl+L makes a segment an exception.`);
    }
    if (segment.heard && !segment.lane) {
      const { heard } = segment;
      segment.heard = null;
      this.hear([heard]);
    }
  }
}
