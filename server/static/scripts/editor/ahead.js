// Has the server's LLM draft the segments ahead, so that the translator never waits for it.
//
// A draft is kept on its segment and sent along with each request for a suggestion or a completion.
// The engine then only has to put the newest corrections into it, which is quick.

import { api } from "../shell/api.js";

const BEFORE = 2; // Segments that are sent as context.
const REDRAFTED = 3; // After a confirmation, so many segments ahead are drafted anew.
const RETRY_AFTER = 3000;

export class DraftsAhead {
  /** @type {Job} */
  #job;
  #wanted;
  #arrived;
  /** @type {AbortSignal} */
  #signal;
  #epoch = 0; // Counts the changes to the engine's memory.
  #doubted = 0; // A draft from before this epoch may hold something that has been forgotten.
  #running = false;

  /**
   * `wanted` lists the segments that need a suggestion, the active one first.
   * @param {Job} job
   * @param {() => Segment[]} wanted
   * @param {() => void} arrived
   * @param {AbortSignal} signal
   */
  constructor(job, wanted, arrived, signal) {
    this.#job = job;
    this.#wanted = wanted;
    this.#arrived = arrived;
    this.#signal = signal;
    job.on("learned", (segment) => {
      this.#epoch++;
      if (!segment?.stored.learned) this.#doubted = this.#epoch;
    });
  }

  /** One request at a time, since the LLM is shared with colleagues. */
  async refresh() {
    if (this.#running) return;
    this.#running = true;
    for (let segment; !this.#signal.aborted && (segment = this.#next()); ) {
      await this.#draft(segment);
    }
    this.#running = false;
  }

  /** The active segment keeps a sound draft: the translator is already reading it. */
  #next() {
    const wanted = this.#wanted();
    const open = (segments) => segments.filter((it) => it.suggestion?.takes_draft && !it.done);
    const isOld = ({ draft }) => draft.epoch < this.#epoch;
    return (
      open(wanted).find(({ draft }) => !draft || draft.epoch < this.#doubted) ??
      open(wanted.slice(0, 1)).find((it) => isOld(it) && !it.draft.text) ??
      open(wanted.slice(1, 1 + REDRAFTED)).find(isOld)
    );
  }

  /** @param {Segment} segment */
  async #draft(segment) {
    const [epoch, { document, segments }] = [this.#epoch, this.#job];
    const before = segments.slice(Math.max(segment.index - BEFORE, 0), segment.index);
    const request = { text: segment.source, before: before.map((it) => it.source), llm: true };
    let answer;
    try {
      answer = await api.translate(document, request, this.#signal);
    } catch (error) {
      if (error.passing) return new Promise((resolve) => setTimeout(resolve, RETRY_AFTER));
      answer = { warnings: [error.message] };
    }
    const { translation, warnings = [] } = answer;
    const isSound = segment.draft?.text && segment.draft.epoch >= this.#doubted;
    const isInUse = segment === this.#wanted()[0];
    if (isSound && (warnings.length || isInUse)) segment.draft.epoch = epoch;
    else {
      // With a warning, the text is a stand-in's, which the engine can write again by itself.
      segment.draft = { text: warnings.length ? undefined : translation, warnings, epoch };
      this.#arrived();
    }
  }
}
