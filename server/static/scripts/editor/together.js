// Hearing of colleagues' changes and places, and telling them one's own place.

import { api } from "../shell/api.js";
import { h, show } from "../shell/dom.js";
import { notify } from "../shell/notices.js";
import { avatar, personName } from "../shell/people.js";

const RETHINK_EVERY = 3000; // An import teaches without a pause, and typing must go on meanwhile.

export class Together {
  element = h("div.colleagues", { role: "group", "aria-label": "Colleagues in this document" });
  /** @type {Job} */
  #job;
  #seek;
  #present = {};
  #place = null;
  #telling = false;
  #rethinking = null;

  /**
   * `seek` goes to a segment.
   * @param {Job} job
   * @param {(segment: Segment) => void} seek
   * @param {AbortSignal} signal
   */
  constructor(job, seek, signal) {
    this.#job = job;
    this.#seek = seek;
    const changes = async ({ cursor, recut, segments, learned, rechecked }) => {
      if (recut) await job.reload(signal);
      else {
        job.cursor = cursor;
        job.hear(segments);
      }
      if (learned) this.#rethink(signal);
      if (rechecked) job.announce("glossary");
      if (segments.length) job.announce("heard");
    };
    const handlers = { changes, presence: (present) => this.#show(present) };
    api
      .follow(job.document.id, () => job.cursor, handlers, signal)
      .catch((error) => {
        this.#show({});
        if (error.status !== 401) notify(error.message, { error: true });
      });
  }

  /**
   * One request at a time, so that the last place is the one that stays.
   * @param {number} position
   */
  async moveTo(position) {
    const isNews = position !== this.#place && !this.#telling;
    this.#place = position;
    if (!isNews) return;
    this.#telling = true;
    await this.#job.taught(); // Writers take turns, and the confirmation is waited for.
    for (let told = null; told !== this.#place; ) {
      told = this.#place;
      await api.keepPlace(this.#job.document.id, told).catch(() => {}); // The next move tells it.
    }
    this.#telling = false;
  }

  /** @param {AbortSignal} signal */
  #rethink(signal) {
    this.#rethinking ??= setTimeout(() => {
      this.#rethinking = null;
      if (!signal.aborted) this.#job.announce("taught");
    }, RETHINK_EVERY);
  }

  #show(present) {
    const job = this.#job;
    const positions = new Set([...Object.values(this.#present), ...Object.values(present)]);
    this.#present = present;
    for (const segment of [...positions].map((it) => job.at(it)).filter(Boolean)) {
      segment.visitors = Object.keys(present).filter((name) => present[name] === segment.position);
      job.announce("segment", segment);
    }
    const button = ([name, position]) => {
      const segment = job.at(position);
      const title = `${personName(name)} is ${segment ? `in segment ${segment.index + 1}` : "here"}`;
      const onclick = () => job.at(position) && this.#seek(job.at(position));
      return h("button.quiet.square", { title, "aria-label": title, onclick }, avatar(name));
    };
    show(this.element, Object.entries(present).map(button));
  }
}
