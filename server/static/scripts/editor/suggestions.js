// Keeps the engine's suggestions fresh for the segments in sight, the active one first.
// A suggestion is held apart from the translator's text, so it can never overwrite it.

import { api } from "../shell/api.js";
import { changedSpans } from "../text/diff.js";
import { fromCodePoints } from "../text/offsets.js";
import { DraftsAhead } from "./ahead.js";

const RETRY_AFTER = 3000;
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
  /** @type {AbortSignal} */
  #signal;
  #ahead;
  #epoch = 0; // Counts the changes to the engine's memory.
  #asked = new WeakMap(); // The epoch in which each segment was last translated.
  #fresh = new WeakSet(); // Those translated since the engine was last taught elsewhere.
  #running = false;

  /**
   * `wanted` lists the segments that need a suggestion, most urgent first.
   * @param {Job} job
   * @param {() => Segment[]} wanted
   * @param {AbortSignal} signal
   */
  constructor(job, wanted, signal) {
    this.#job = job;
    this.#wanted = wanted;
    this.#signal = signal;
    this.#ahead = new DraftsAhead(job, wanted, () => this.refresh(), signal);
    job.on("learned", () => this.#expire());
    // Only the active segment follows work elsewhere, or a team would swamp its server.
    job.on("taught", () => {
      this.#fresh = new WeakSet();
      this.refresh();
    });
    // Work in another tab or tool may have taught the engine meanwhile.
    const onreturn = () => document.hidden || job.announce("learned");
    document.addEventListener("visibilitychange", onreturn, { signal });
  }

  /** One request at a time: the server's cores are shared with completions and with colleagues. */
  async refresh() {
    this.#ahead.refresh();
    if (this.#running) return;
    this.#running = true;
    const isStale = (segment, index) =>
      this.#asked.get(segment) !== this.#epoch ||
      segment.suggestion?.draft !== segment.draft ||
      (index === 0 && !this.#fresh.has(segment));
    for (let segment; !this.#signal.aborted && (segment = this.#wanted().find(isStale)); ) {
      await this.#translate(segment);
      this.#ahead.refresh();
    }
    this.#running = false;
  }

  #expire() {
    this.#epoch++;
    this.refresh();
  }

  /** @param {Segment} segment */
  async #translate(segment) {
    const [epoch, fresh] = [this.#epoch, this.#fresh];
    const { position, draft } = segment;
    let answer;
    try {
      answer = await api.suggestion(this.#job.document.id, position, draft?.text, this.#signal);
    } catch (error) {
      if (error.passing) return new Promise((resolve) => setTimeout(resolve, RETRY_AFTER));
      answer = { ...NOTHING, warnings: [error.message] };
    }
    // The translator may have selected some of the old suggestion while this one was on its way.
    if (!this.#wanted().includes(segment)) return;
    this.#asked.set(segment, epoch);
    fresh.add(segment);
    const old = segment.suggestion;
    const warnings = [...((answer.takes_draft && draft?.warnings) || []), ...answer.warnings];
    segment.suggestion = { ...inUtf16(answer, segment.source), draft, warnings };
    // What differs in an LLM's first draft is not what the engine has learned.
    const before = old && (old.draft?.text || !draft?.text) ? old.text : answer.text;
    segment.suggestion.changed =
      old?.text === answer.text ? old.changed : changedSpans(before, answer.text);
    this.#job.announce("suggestion", segment);
  }
}
