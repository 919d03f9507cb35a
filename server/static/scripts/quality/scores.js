// The expected edit rates of a document's segments, by which the grid sorts and filters.

import { count } from "../shell/format.js";
import { notify, reporting } from "../shell/notices.js";
import { api } from "./api.js";

/** By value: a name, and how two segments compare. Those with no score come last. */
export const ORDERS = {
  document: ["File order", () => 0],
  worst: ["Most edits first", (a, b) => (b.expected ?? -1) - (a.expected ?? -1)],
  best: ["Fewest edits first", (a, b) => (a.expected ?? 2) - (b.expected ?? 2)],
};

export class Scores {
  /** @type {Job} */
  #job;
  #signal;
  #isRunning = false;

  /**
   * @param {Job} job
   * @param {AbortSignal} signal
   */
  constructor(job, signal) {
    this.#job = job;
    this.#signal = signal;
  }

  /** Only the segments in sight get a suggestion, so the server is asked to score the others. */
  complete = reporting(async (onscored) => {
    const job = this.#job;
    const lacking = job.segments.filter((it) => it.target === null && it.expected === null);
    if (this.#isRunning || !lacking.length) return;
    this.#isRunning = true;
    notify(`Scoring ${count(lacking.length, "segment")}…`);
    try {
      const scores = await api.score(job.document.id, this.#signal);
      for (const it of job.segments) it.stored.expected = scores[it.position] ?? null;
      notify("All untouched segments are scored.");
      onscored();
    } catch (error) {
      if (!this.#signal.aborted) throw error;
    } finally {
      this.#isRunning = false;
    }
  });
}
