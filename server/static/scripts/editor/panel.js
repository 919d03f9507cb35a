// The side panel: what the engine has to say about the active segment.

import { termRemarks } from "../pages/terms.js";
import { Timeline } from "../review/timeline.js";
import { api } from "../shell/api.js";
import { h } from "../shell/dom.js";
import { percent, writtenIn } from "../shell/format.js";
import { icon, iconButton } from "../shell/icons.js";
import { readable } from "../text/search.js";
import { card, lessonCard, list, origin, withDifferences } from "./cards.js";
import { Concordance } from "./concordance.js";

const MOST_TEACHERS = 3;

/** @param {unknown} title */
const section = (title, ...content) => h("section", {}, h("div.title", {}, title), content);

/**
 * The post-edits that have taught the most of a segment's suggestion.
 * @param {Segment} segment
 */
function chiefTeachers(segment) {
  const taught = new Map();
  for (const phrase of segment.suggestion?.phrases ?? []) {
    const [teacher, [start, end]] = [segment.teacherOf(phrase), phrase.target];
    if (teacher) taught.set(teacher, (taught.get(teacher) ?? 0) + end - start);
  }
  return [...taught.keys()].sort((a, b) => taught.get(b) - taught.get(a)).slice(0, MOST_TEACHERS);
}

export class Panel {
  matches = [];
  /** @type {Job} */
  #job;
  /** @type {Header} */
  #header;
  #run;
  /** @type {ActiveSegment} */
  #active = null;
  #turn = 0;
  #lessons = h("div");
  #matches = h("div");
  #terms = h("div");

  /**
   * @param {Job} job
   * @param {(command: string, digit?: number) => unknown} run
   */
  constructor(job, run) {
    const header = job.document;
    this.#job = job;
    this.#header = header;
    this.#run = run;
    this.concordance = new Concordance(header);
    this.timeline = new Timeline(header);
    const addTerm = iconButton("plus", "Add a term", () => run("term"));
    addTerm.addEventListener("mousedown", (event) => event.preventDefault()); // Keep the selection.
    this.element = h(
      "aside.panel",
      { "aria-label": "Help with this segment" },
      section([h("h2", {}, "Glossary"), addTerm], this.#terms),
      section(h("h2", {}, "Matches"), this.#matches),
      section(h("h2", {}, "Learned from"), this.#lessons),
      section(h("h2", {}, "History"), this.timeline.element),
      section(h("h2", {}, "Concordance"), this.concordance.element),
    );
  }

  /** @param {ActiveSegment} active */
  follow(active) {
    this.#active = active;
    this.matches = [];
    this.element.scrollTop = 0;
    list(this.#matches, [], "Looking…");
    this.timeline.follow(active);
    this.update();
    this.findMatches();
  }

  update() {
    const { segment, field } = this.#active;
    this.timeline.update();
    const teachers = chiefTeachers(segment);
    const lesson = (postedit) => lessonCard(postedit, segment, this.#header);
    const none = segment.done ? "This segment is done." : "No phrase here is from a post-edit.";
    list(this.#lessons, teachers.map(lesson), none);

    const terms = segment.suggestion?.terms ?? [];
    const sides = (term, tag) => [
      h("span", writtenIn(this.#header.source_lang), term.source),
      h(tag, writtenIn(this.#header.target_lang), term.target),
    ];
    const badge = (text) => h("span.badge.warning", {}, text);
    const broken = segment.findings.filter(({ check }) => check === "terms");
    const breaks = (term) => broken.some(({ subject }) => subject === term.target);
    // Any sense of a source will do, so none of several is marked as the one that is used.
    const senses = (term) => terms.filter((it) => !it.forbidden && it.source === term.source);
    const standing = (term) => {
      if (!term.enforced) return h("span.badge", {}, "suggested");
      if (!field.text.trim() || senses(term).some(breaks)) return badge("missing");
      return senses(term).length > 1 ? h("span.badge", {}, "one sense") : icon("check");
    };
    const entry = (term) =>
      term.forbidden
        ? h(
            "div.term",
            {},
            sides(term, "s"),
            badge(breaks(term) ? "forbidden, but used" : "forbidden"),
            termRemarks(term),
          )
        : h(
            "button.term",
            { title: "Insert at the caret", onclick: () => field.insert(term.target) },
            sides(term, "strong"),
            standing(term),
            term.untranslatable && h("small", {}, "Do not translate"),
            termRemarks(term),
          );
    list(this.#terms, terms.map(entry), "No terms in this segment.");
  }

  async findMatches() {
    const turn = ++this.#turn;
    const { segment } = this.#active;
    await this.#job.taught(); // The confirmation that has led here may be the best match.
    if (turn !== this.#turn) return;
    const found = await api.matches(this.#header.id, segment.position).catch((error) => error);
    if (turn !== this.#turn) return;
    if (found instanceof Error) return list(this.#matches, [], found.message);
    this.matches = found;
    const entry = ({ postedit, similarity }, index) => {
      const onclick = () => this.#run("match", index + 1);
      // Only the very same text is 100%.
      const score = percent(postedit.source === segment.source ? 1 : Math.min(similarity, 0.99));
      return card(
        this.#header,
        withDifferences(readable(postedit.source), readable(segment.source)),
        readable(postedit.target),
        h("span.badge", {}, score),
        origin(postedit, this.#header),
        h("button.small", { title: `Ctrl+${index + 1}`, onclick }, "Use"),
      );
    };
    list(this.#matches, found.map(entry), "No similar segment in the memory.");
  }
}
