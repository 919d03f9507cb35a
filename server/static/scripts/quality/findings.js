// Keeps each segment's `findings` and `match` as the server would give them for its present text.

import { api } from "./api.js";
import { Gate } from "./gate.js";

const PAUSE = 500; // Milliseconds. Half a word is no spelling mistake.
const ONE_BY_ONE = 20; // With more segments than this to check, the whole document is checked.

export const standing = (findings) => findings.filter((finding) => !finding.dismissed);

/** The job fires `quality` with the segments that have news. */
export class Quality {
  gate = new Gate();
  #job;
  #signal;
  #checked = new WeakMap(); // For each segment, the `text` last sent, and the promised `answer`.
  #due = new Set();
  #timer;

  constructor(job, signal) {
    this.#job = job;
    this.#signal = signal;
    job.on("segment", (segment) => this.#changed(segment), signal);
    job.on("suggestion", (segment) => this.#rematch(segment), signal);
    job.on("recut", () => this.load(), signal);
    job.on("glossary", () => this.#loadFindings(), signal);
    signal.addEventListener("abort", () => clearTimeout(this.#timer));
  }

  /** The editor works without either, so a failure is passed over. */
  async load() {
    await this.#loadFindings();
    const { document: header, segments } = this.#job;
    const matches = await api.matches(header.id, this.#signal).catch(() => null);
    if (!matches) return;
    for (const it of segments) it.match = it.suggestion?.match ?? matches[it.position] ?? 0;
    this.#job.announce("quality", segments);
  }

  /** The findings of a text, if the server has just given them. */
  known(segment, text) {
    const checked = this.#checked.get(segment);
    return checked?.text === text ? checked.findings : undefined;
  }

  /** Resolves to no findings if the server cannot say. */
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
        return [];
      },
    );
    return checked.answer;
  }

  /** Check a segment once its text has rested. */
  watch(segment) {
    this.#due.add(segment);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#checkDue(), PAUSE);
  }

  /** Other segments may have the same finding. */
  async dismiss({ id }, dismissed) {
    await api.dismiss(id, dismissed);
    const isIt = (finding) => finding.id === id;
    const touched = this.#job.segments.filter((segment) => segment.findings.some(isIt));
    for (const segment of touched) segment.findings.find(isIt).dismissed = dismissed;
    this.#job.announce("quality", touched);
  }

  #take(segment, findings) {
    segment.findings = findings;
    this.#job.announce("quality", [segment]);
  }

  /** The memory grows, and each new suggestion brings the segment's match along. */
  #rematch(segment) {
    segment.match = segment.suggestion.match ?? segment.match;
  }

  /** A stored text may also agree or disagree with its repetitions now. */
  #changed(segment) {
    this.watch(segment);
    if (segment.lane) return;
    for (const other of this.#job.segments) {
      if (other.source !== segment.source || other === segment || other.target === null) continue;
      this.#checked.delete(other);
      this.#due.add(other);
    }
  }

  async #checkDue() {
    const due = [...this.#due].filter((it) => this.known(it, it.text) === undefined);
    this.#due.clear();
    if (due.length > ONE_BY_ONE) return this.#loadFindings();
    for (const segment of due) {
      if (segment.text || segment.target !== null) await this.check(segment, segment.text);
      else this.#take(segment, []);
    }
  }

  async #loadFindings() {
    const { document: header, segments } = this.#job;
    const asked = new Map(segments.map((segment) => [segment, segment.stored.target]));
    this.#checked = new WeakMap();
    const report = await api.documentReport(header.id, this.#signal).catch(() => null);
    if (!report) return;
    const flagged = new Map(report.flagged.map(({ row, findings }) => [row.position, findings]));
    // What was typed or suggested meanwhile has findings of its own.
    const settled = segments.filter((it) => it.target === asked.get(it) && !this.#checked.has(it));
    for (const segment of settled) segment.findings = flagged.get(segment.position) ?? [];
    this.#job.announce("quality", settled);
  }
}
