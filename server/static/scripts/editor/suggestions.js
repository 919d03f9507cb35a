// Keeps the engine's suggestions fresh for the segments in sight, the active one first.
// A suggestion is held apart from the translator's text, so it can never overwrite it.

import { api } from "../shell/api.js";
import { changedSpans } from "../text/diff.js";
import { fromCodePoints } from "../text/offsets.js";
import { DraftsAhead } from "./ahead.js";

const RETRY_AFTER = 3000;
const TYPING_PAUSE = 700; // Milliseconds without an edit, after which typing has stopped.
const NOTHING = {
  text: "",
  exact: false,
  in_context: false,
  takes_draft: false,
  match: null,
  words: [],
  phrases: [],
  postedits: {},
  terms: [],
  hints: [],
  doubtful: [],
  expected_edit_rate: null,
};

/** @param {number} milliseconds */
const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/**
 * @param {Api["Suggestion"]} suggestion
 * @param {string} sourceText
 */
function inUtf16(suggestion, sourceText) {
  const [source, target] = [sourceText, suggestion.text].map(fromCodePoints);
  const convert = (it) => ({ ...it, source: it.source.map(source), target: target(it.target) });
  return {
    ...suggestion,
    words: suggestion.words.map(convert),
    phrases: suggestion.phrases.map(convert),
    doubtful: suggestion.doubtful.map((span) => ({ target: target(span) })),
    hints: suggestion.hints.map((hint) => ({ ...hint, target: target(hint.span) })),
  };
}

export class Suggestions {
  /** @type {Job} */
  #job;
  #wanted;
  #prepare;
  /** @type {AbortSignal} */
  #signal;
  #ahead;
  #epoch = 0; // Counts the changes to the engine's memory.
  #elsewhere = 0; // Counts the times that it was taught elsewhere.
  #turn = 0; // Counts the requests.
  #asked = new WeakMap(); // Each segment's latest request, which may still be under way.
  #prepared = null; // The suggestion whose completions the server was last got ready for.
  #underWay = 0;

  /**
   * `wanted` lists the segments that need a suggestion, most urgent first. `prepare` gets the
   * server ready to complete the active one.
   * @param {Job} job
   * @param {() => Segment[]} wanted
   * @param {() => Promise<void>} prepare
   * @param {AbortSignal} signal
   */
  constructor(job, wanted, prepare, signal) {
    this.#job = job;
    this.#wanted = wanted;
    this.#prepare = prepare;
    this.#signal = signal;
    this.#ahead = new DraftsAhead(job, wanted, () => this.refresh(), signal);
    job.on("learned", () => {
      this.#epoch++;
      this.refresh();
    });
    // Only the active segment follows work elsewhere, or a team would swamp its server.
    job.on("taught", () => {
      this.#elsewhere++;
      this.refresh();
    });
    // Work in another tab or tool may have taught the engine meanwhile.
    const onreturn = () => document.hidden || job.announce("learned");
    document.addEventListener("visibilitychange", onreturn, { signal });
  }

  async refresh() {
    this.#ahead.refresh();
    const step = !this.#signal.aborted && this.#next();
    if (!step) return;
    this.#underWay++;
    await step();
    this.#underWay--;
    this.refresh();
  }

  /**
   * One step at a time, since the server's cores are shared with completions and with colleagues.
   * Only the active segment does not wait for the step that is under way.
   * @returns {(() => Promise<unknown>) | null}
   */
  #next() {
    const job = this.#job;
    const wanted = this.#wanted();
    const [first] = wanted;
    const stale = wanted.filter((segment) => this.#isStale(segment, segment === first));
    // What is asked for while a confirmation is on its way is out of date before it arrives.
    const isUrgent = first && stale[0] === first && !(job.isTeaching && first.suggestion);
    if (isUrgent && this.#underWay < 2) return () => this.#translate(first);
    if (this.#underWay || !first) return null;
    if (job.isTeaching) return () => job.taught();
    if (first.suggestion !== this.#prepared) {
      this.#prepared = first.suggestion;
      return this.#prepare;
    }
    // A row with an older suggestion can wait until the translator stops typing. An empty one cannot.
    const rest = job.editedAt + TYPING_PAUSE - performance.now();
    const segment = rest > 0 ? stale.find((it) => !it.suggestion) : stale[0];
    if (segment) return () => this.#translate(segment);
    return stale.length ? () => sleep(rest) : null;
  }

  /**
   * @param {Segment} segment
   * @param {boolean} isActive
   */
  #isStale(segment, isActive) {
    const asked = this.#asked.get(segment);
    if (asked?.epoch !== this.#epoch || asked.draft !== segment.draft) return true;
    return isActive && asked.elsewhere !== this.#elsewhere;
  }

  /** @param {Segment} segment */
  async #translate(segment) {
    const { position, draft } = segment;
    const turn = ++this.#turn;
    this.#asked.set(segment, { turn, draft, epoch: this.#epoch, elsewhere: this.#elsewhere });
    const giveUp = () => this.#asked.get(segment)?.turn === turn && this.#asked.delete(segment);
    let answer;
    try {
      answer = await api.suggestion(this.#job.document.id, position, draft?.text, this.#signal);
    } catch (error) {
      if (error.passing) return sleep(RETRY_AFTER).then(giveUp);
      answer = { ...NOTHING, warnings: [error.message] };
    }
    // The translator may have selected some of the old suggestion while this one was on its way.
    if (!this.#wanted().includes(segment)) return giveUp();
    const old = segment.suggestion;
    if (old?.turn > turn) return; // A later request has overtaken this one.
    const warnings = [...((answer.takes_draft && draft?.warnings) || []), ...answer.warnings];
    segment.suggestion = { ...inUtf16(answer, segment.source), turn, warnings, draft };
    // What differs in an LLM's first draft is not what the engine has learned.
    const before = old && (old.draft?.text || !draft?.text) ? old.text : answer.text;
    segment.suggestion.changed =
      old?.text === answer.text ? old.changed : changedSpans(before, answer.text);
    this.#job.announce("suggestion", segment);
  }
}
