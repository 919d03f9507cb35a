// Keeps each segment's `findings` and `match` as the server would give them for its present text.

import { missingTags } from "../text/tags.js";
import { api } from "./api.js";
import { Gate } from "./gate.js";

const PAUSE = 500; // Milliseconds. Half a word is no spelling mistake.
const RETRY_AFTER = 10_000;
const ONE_BY_ONE = 20; // With more segments than this to check, the whole document is checked.

/** @param {Api["ShownFinding"][]} findings */
export const standing = (findings) => findings.filter((finding) => !finding.dismissed);

/**
 * @param {Segment} segment
 * @param {string} text
 */
function lacking(segment, text) {
  return missingTags(text, segment).map((tag) => {
    const message = `${Object.hasOwn(segment.looks, tag) || /^<\/g/.test(tag) ? "A tag" : tag} is missing.`;
    return {
      id: "",
      check: "placeholders",
      message,
      subject: tag,
      serious: true,
      dismissed: false,
    };
  });
}

/** The job fires `quality` with the segments that have news. */
export class Quality {
  gate = new Gate();
  /** @type {Job} */
  #job;
  /** @type {AbortSignal} */
  #signal;
  #checked = new WeakMap(); // For each segment, the `text` last sent, and the promised `answer`.
  #due = new Set();
  #repeats = new Set(); // The sources of repeated segments that have been stored.
  #timer;

  /**
   * @param {Job} job
   * @param {AbortSignal} signal
   */
  constructor(job, signal) {
    this.#job = job;
    this.#signal = signal;
    job.on("segment", (segment) => this.#changed(segment), signal);
    job.on("suggestion", (segment) => this.#rematch(segment), signal);
    job.on("recut", () => this.load(), signal);
    job.on("glossary", () => this.#loadFindings(), signal);
    signal.addEventListener("abort", () => clearTimeout(this.#timer));
  }

  async load() {
    const { segments } = this.#job;
    if (segments.some((segment) => segment.target !== null)) await this.#loadFindings();
    const matches = await this.#read(api.matches);
    if (!matches) return;
    for (const it of segments) it.match = it.suggestion?.match ?? matches[it.position] ?? 0;
    this.#job.announce("quality", segments);
  }

  /**
   * The findings of a text, if the server has just given them.
   * @param {Segment} segment
   * @param {string} text
   */
  known(segment, text) {
    const checked = this.#checked.get(segment);
    return checked?.text === text ? checked.findings : undefined;
  }

  /**
   * If the server cannot say, it resolves to what the page can find by itself.
   * @param {Segment} segment
   * @param {string} text
   */
  check(segment, text) {
    const last = this.#checked.get(segment);
    if (last?.text === text && last.answer) return last.answer;
    const checked = { text };
    this.#checked.set(segment, checked);
    checked.answer = api.check(this.#job.document.id, segment.position, text).then(
      (findings) => {
        checked.findings = findings;
        if (this.#checked.get(segment) === checked) this.#take(segment, findings);
        return findings;
      },
      () => {
        checked.answer = null;
        return lacking(segment, text);
      },
    );
    return checked.answer;
  }

  /**
   * Check a segment once its text has rested.
   * @param {Segment} segment
   */
  watch(segment) {
    this.#due.add(segment);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#checkDue(), PAUSE);
  }

  /**
   * Other segments may have the same finding.
   * @param {Api["ShownFinding"]} finding
   * @param {boolean} dismissed
   */
  async dismiss({ id }, dismissed) {
    await api.dismiss(id, dismissed);
    const isIt = (finding) => finding.id === id;
    const touched = this.#job.segments.filter((segment) => segment.findings.some(isIt));
    for (const segment of touched) segment.findings.find(isIt).dismissed = dismissed;
    this.#job.announce("quality", touched);
  }

  /**
   * @param {Segment} segment
   * @param {Api["ShownFinding"][]} findings
   */
  #take(segment, findings) {
    segment.findings = findings;
    this.#job.announce("quality", [segment]);
  }

  /**
   * The memory grows, and each new suggestion brings the segment's match along.
   * @param {Segment} segment
   */
  #rematch(segment) {
    segment.match = segment.suggestion.match ?? segment.match;
  }

  /** @param {Segment} segment */
  #changed(segment) {
    if (segment.repeated && !segment.lane) this.#repeats.add(segment.source);
    this.watch(segment);
  }

  async #checkDue() {
    // A stored text may agree or disagree with its repetitions now.
    for (const segment of this.#repeats.size ? this.#job.segments : []) {
      if (!this.#repeats.has(segment.source) || segment.target === null) continue;
      this.#checked.delete(segment);
      this.#due.add(segment);
    }
    const due = [...this.#due].filter((it) => this.known(it, it.text) === undefined);
    for (const set of [this.#due, this.#repeats]) set.clear();
    if (due.length > ONE_BY_ONE) return this.#loadFindings();
    for (const segment of due) {
      if (segment.text || segment.target !== null) await this.check(segment, segment.text);
      else this.#take(segment, []);
    }
  }

  /** Asks until the server has room. The editor works without an answer, so a refusal is null. */
  async #read(route) {
    while (!this.#signal.aborted) {
      try {
        return await route(this.#job.document.id, this.#signal);
      } catch (error) {
        if (!error.passing) break;
        await new Promise((resolve) => setTimeout(resolve, RETRY_AFTER));
      }
    }
    return null;
  }

  async #loadFindings() {
    const { segments } = this.#job;
    this.#checked = new WeakMap();
    const asked = new Map(segments.map((segment) => [segment, segment.stored.target]));
    const report = await this.#read(api.documentReport);
    if (!report) return;
    const flagged = new Map(report.flagged.map(({ row, findings }) => [row.position, findings]));
    // What was typed or suggested meanwhile has findings of its own.
    const settled = segments.filter((it) => it.target === asked.get(it) && !this.#checked.has(it));
    for (const segment of settled) segment.findings = flagged.get(segment.position) ?? [];
    this.#job.announce("quality", settled);
  }
}
