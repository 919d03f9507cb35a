// The editor: joins the grid, the active segment and the side panel, and moves among segments.

import { rescuePage } from "../pages/rescue.js";
import { Quality } from "../quality/findings.js";
import { Scores } from "../quality/scores.js";
import { h } from "../shell/dom.js";
import { notify } from "../shell/notices.js";
import { isUnderPointer, selectedSpan } from "../text/offsets.js";
import { ActiveSegment } from "./active.js";
import { runCommand, takeKey } from "./commands.js";
import { displacedDialog } from "./displaced.js";
import { Grid } from "./grid.js";
import { Job } from "./job.js";
import { Panel } from "./panel.js";
import { followPointer } from "./pointer.js";
import { legend } from "./shortcuts.js";
import { Suggestions } from "./suggestions.js";
import { Together } from "./together.js";
import { Toolbar } from "./toolbar.js";

const AHEAD = 3; // Segments translated beyond the active one, in sight or not.

/**
 * @param {App} app
 * @param {string} id
 */
export async function editorPage(app, id, number) {
  const { outbox, signal } = app;
  let job;
  try {
    job = await Job.open(id, app);
  } catch (error) {
    if (error.status === 404 && outbox.lanesOf(id).length) return rescuePage(outbox, id);
    throw error;
  }
  if (outbox.lanesOf(id).some((lane) => !job.at(lane.position))) {
    return rescuePage(outbox, id, "A segment has been split, joined or replaced");
  }
  const editor = new Editor(job, signal);
  const position = number ? Number(number) - 1 : job.document.place;
  return {
    title: editor.job.document.name,
    element: editor.element,
    shown: () => editor.start(position),
  };
}

export class Editor {
  /** @type {ActiveSegment} */
  active = null;
  #place = null; // Where the translator last went. A search that hides it returns there.
  #growing = new ResizeObserver(([{ contentRect }]) => this.#grown(contentRect.height));
  #height = Infinity; // Of the active row, once it is known.

  /**
   * @param {Job} job
   * @param {AbortSignal} signal
   */
  constructor(job, signal) {
    this.job = job;
    job.quality = new Quality(job, signal);
    job.scores = new Scores(job, signal);
    const prepare = () => this.active.prepareCompletion();
    this.suggestions = new Suggestions(job, () => this.#wanted(), prepare, signal);
    this.grid = new Grid(job.document, () => this.suggestions.refresh(), signal);
    this.panel = new Panel(job, this.run);
    this.together = new Together(job, (segment) => this.seek(segment), signal);
    this.toolbar = new Toolbar(job, this.run, (it) => this.#list(it), this.together.element);
    const tip = followPointer(this.grid, job.document, signal);
    const parts = [this.toolbar.element, this.grid.element, legend(), this.panel.element, tip];
    // A new order is worked through from its top.
    this.toolbar.order.addEventListener("input", () => (this.#place = null));
    this.element = h("div.editor", {}, parts);

    this.grid.element.addEventListener("click", (event) => this.#click(event));
    for (const type of ["click", "focusin"]) {
      this.grid.element.addEventListener(type, () => this.#keepPlace());
    }
    addEventListener("keydown", (event) => takeKey(this, event), { signal });
    addEventListener("dialogclosed", () => this.active?.field.resume(), { signal });
    document.addEventListener("selectionchange", () => this.suggestions.refresh(), { signal });
    // Zooming, or a warning in the masthead, must not leave the translator typing out of sight.
    const resizing = new ResizeObserver(() => this.#isTyping && this.reveal());
    resizing.observe(this.grid.element);
    job.on("segment", (segment) => this.#changed(segment), signal);
    job.on("suggestion", (segment) => this.#changed(segment), signal);
    job.on("quality", (segments) => this.#checked(segments), signal);
    job.on("learned", () => this.active && this.panel.findMatches(), signal);
    job.on("heard", () => this.#followFilter(), signal);
    job.on("recut", () => this.#recut(), signal);
    signal.addEventListener("abort", () => {
      for (const observer of [resizing, this.#growing]) observer.disconnect();
      this.active?.close();
    });
  }

  /** @param {number} position */
  start(position) {
    const { job } = this;
    this.grid.list(job.segments);
    const open = job.segments.find((segment) => job.isOpen(segment));
    this.#goTo(job.at(position) ?? open ?? job.segments[0], "center");
    job.quality.load();
  }

  run = (command, digit) => runCommand(this, command, digit);

  /**
   * Go to a segment, even one that the search or the filter hides.
   * @param {Segment} segment
   */
  seek(segment) {
    if (!this.grid.segments.includes(segment)) this.toolbar.listAll();
    this.#goTo(segment, "center");
  }

  /**
   * List the segments anew after a split or a join, and go to one of them.
   * @param {Segment} segment
   */
  relist(segment) {
    this.#place = segment;
    this.toolbar.listAll();
    this.toolbar.update();
    this.#goTo(segment, "center");
  }

  reveal() {
    this.grid.reveal(this.active.row, "nearest");
  }

  /** @param {number} by */
  step(by) {
    const { segments } = this.grid;
    const segment = segments[segments.indexOf(this.active.segment) + by];
    if (segment) this.#goTo(segment);
  }

  /** To the next segment that waits for this user, from the top again if there is none below. */
  moveOn() {
    const waits = (segment) => this.job.isOpen(segment) && !segment.follows(this.active.segment);
    const listed = this.grid.segments;
    const next =
      listed.slice(listed.indexOf(this.active.segment) + 1).find(waits) ?? listed.find(waits);
    if (next) return this.#goTo(next);
    const { segments, reviewing } = this.job;
    if (segments.some(waits)) notify("That was the last one listed.");
    else if (reviewing) notify("No more segments are waiting for review.");
    else notify("That was the last segment. Download the document when you are ready.");
  }

  get #isTyping() {
    return document.activeElement === this.active?.field.element;
  }

  #click(event) {
    // By now a button of the active row may have been removed, and its row is not found.
    const row = this.grid.rowAt(event.target);
    if (!row || row === this.active?.row || event.target.closest("button")) return;
    const { anchorNode, isCollapsed } = getSelection();
    const inSource = !isCollapsed && row.source.contains(anchorNode);
    const word = row.words.find((it) => isUnderPointer(row.target, it.target, event));
    const selection = selectedSpan(row.target);
    this.grid.holdStill(row, () => this.#activate(row.segment));
    if (inSource) return;
    const end = this.active.field.text.length;
    this.active.field.focus((selection ?? [end, end]).map((offset) => Math.min(offset, end)));
    if (word) this.active.offerAlternatives();
  }

  /** @param {Segment} segment */
  #activate(segment) {
    this.active?.close();
    this.active = new ActiveSegment(this.job, this.grid.row(segment), this.run);
    this.#height = Infinity;
    this.#growing.disconnect();
    this.#growing.observe(this.active.row.element);
    this.panel.follow(this.active);
    this.suggestions.refresh();
  }

  /**
   * Findings and comments arrive late, and must not push the row's buttons out of sight.
   * @param {number} height
   */
  #grown(height) {
    const growth = height - this.#height;
    this.#height = height;
    if (growth <= 0 || !this.#isTyping) return;
    const bottom = ({ element }) => element.getBoundingClientRect().bottom;
    const hidden = bottom(this.active.row) - bottom(this.grid);
    if (hidden > 0 && hidden <= growth + 1) this.reveal();
  }

  #keepPlace() {
    if (!this.active) return;
    this.#place = this.active.segment;
    this.together.moveTo(this.#place.position);
  }

  /** A colleague's split or a new version leaves the translator where they were, or near it. */
  #recut() {
    const { job, active } = this;
    const selection = this.#isTyping && active.field.selection;
    const old = active?.segment;
    if (this.#place && !job.at(this.#place.position)) this.#place = job.heirOf(this.#place);
    this.toolbar.filter();
    this.toolbar.update();
    if (!selection) return;
    if (this.active?.segment === old) this.active.field.focus(selection);
    else if (!job.at(old.position) && old.target !== null && !old.done) {
      displacedDialog(job, old, job.heirOf(old));
    }
  }

  /** Segments that colleagues have made fit the filter join the list. None leaves it meanwhile. */
  #followFilter() {
    const { active, grid, toolbar } = this;
    const listed = new Set(grid.segments);
    if (active?.field.composing || toolbar.fitting.every((it) => listed.has(it))) return;
    const selection = this.#isTyping && active.field.selection;
    toolbar.filter(grid.segments);
    if (selection) this.active.field.focus(selection);
  }

  /** @param {Segment} segment */
  #goTo(segment, scroll = "nearest") {
    this.#activate(segment);
    const { field, row } = this.active;
    field.focus([field.text.length, field.text.length]);
    this.grid.reveal(row, scroll);
  }

  /** @param {Segment[]} segments */
  #list(segments) {
    const hadFocus = this.grid.element.contains(document.activeElement);
    this.active?.close();
    this.active = null;
    this.grid.list(segments);
    this.panel.element.inert = !segments.length;
    if (!segments.length) return;
    this.#activate(segments.includes(this.#place) ? this.#place : segments[0]);
    this.grid.reveal(this.active.row, "center");
    if (hadFocus) this.active.field.focus();
  }

  /** @param {Segment} segment */
  #changed(segment) {
    const { active, grid } = this;
    const update = () => grid.update(segment);
    if (segment === active?.segment) queueMicrotask(() => this.panel.update());
    else if (grid.inSight.has(active?.segment)) grid.holdStill(active.row, update);
    else update();
    this.toolbar.update();
  }

  /** @param {Segment[]} segments */
  #checked(segments) {
    const { active, grid } = this;
    function update() {
      for (const segment of segments) grid.update(segment);
    }
    if (grid.inSight.has(active?.segment)) grid.holdStill(active.row, update);
    else update();
    if (segments.includes(active?.segment)) this.panel.update();
  }

  #wanted() {
    if (!this.active) return [];
    const { segments, inSight } = this.grid;
    const index = segments.indexOf(this.active.segment);
    const visible = [...inSight].sort((a, b) => a.index - b.index);
    const others = [...segments.slice(index + 1, index + 1 + AHEAD), ...visible];
    const wanted = [this.active.segment, ...others.filter((segment) => segment.target === null)];
    return wanted.filter((segment) => !this.grid.row(segment)?.isHeld);
  }
}
