// The editor: joins the grid, the active segment and the side panel, and runs their commands.

import { termDialog } from "../pages/terms.js";
import { h } from "../shell/dom.js";
import { notify } from "../shell/notices.js";
import { lastPosition, rememberPosition } from "../shell/preferences.js";
import { isUnderPointer, selectedSpan } from "../text/offsets.js";
import { ActiveSegment } from "./active.js";
import { Grid } from "./grid.js";
import { Job } from "./job.js";
import { Panel } from "./panel.js";
import { followPointer } from "./pointer.js";
import { commandOf, legend, showShortcuts } from "./shortcuts.js";
import { Suggestions } from "./suggestions.js";
import { Toolbar } from "./toolbar.js";

const AHEAD = 3; // Segments translated beyond the active one, in sight or not.
const IN_FIELD_ONLY = new Set(["acceptWord", "acceptAll", "undo", "redo"]);
const IN_SEARCH_BOXES_TOO = new Set(["escape", "find", "concordance", "next", "previous", "help"]);
const NOT_TYPING = new Set(["confirm", "unconfirm", "next", "previous", "rate", "find", "help"]);

export async function editorPage({ outbox, signal }, id, number) {
  const editor = new Editor(await Job.open(id, outbox, signal), signal);
  const position = number ? Number(number) - 1 : lastPosition(id);
  return {
    title: editor.job.document.name,
    element: editor.element,
    shown: () => editor.start(position),
  };
}

class Editor {
  active = null;
  #place = null; // Where the translator last went. A search that hides it returns there.

  constructor(job, signal) {
    this.job = job;
    this.suggestions = new Suggestions(job, () => this.#wanted(), signal);
    this.grid = new Grid(job.document, () => this.suggestions.refresh(), signal);
    this.panel = new Panel(job.document, this.run);
    this.toolbar = new Toolbar(job, this.run, (segments) => this.#list(segments));
    const tip = followPointer(this.grid, job.document, signal);
    const parts = [this.toolbar.element, this.grid.element, legend(), this.panel.element, tip];
    this.element = h("div.editor", {}, parts);

    this.grid.element.addEventListener("click", (event) => this.#click(event));
    for (const type of ["click", "focusin"]) {
      this.grid.element.addEventListener(type, () => this.#keepPlace());
    }
    addEventListener("keydown", (event) => this.#key(event), { signal });
    job.on("segment", (segment) => this.#changed(segment), signal);
    job.on("suggestion", (segment) => this.#changed(segment), signal);
    job.on("learned", () => this.active && this.panel.findMatches(), signal);
    signal.addEventListener("abort", () => this.active?.close());
  }

  start(position) {
    const { segments } = this.job;
    this.grid.list(segments);
    this.#goTo(segments[position] ?? segments.find((it) => !it.done) ?? segments[0], "center");
  }

  /** Returns false if the command does not apply, so that its key does what it usually does. */
  run = (command, digit) => {
    const { active, panel, toolbar, job } = this;
    if (command === "help") return showShortcuts();
    if (command === "find") return toolbar.search.select();
    if (!active) return false;
    const { field, completion, segment } = active;
    const use = (text) => text && field.replaceAll(text);
    return {
      confirm: () => {
        if (active.confirm()) this.#moveOn();
        else this.grid.reveal(active.row, "nearest");
      },
      unconfirm: () => active.unconfirm(),
      next: () => this.#step(1),
      previous: () => this.#step(-1),
      acceptWord: () => completion.rest !== "" && completion.acceptWord(),
      acceptAll: () => completion.rest !== "" && completion.acceptAll(),
      escape: () => {
        completion.dismiss();
        active.alternatives.close();
        field.focus();
        this.grid.reveal(active.row, "nearest");
      },
      complete: () => field.replace([field.selection[0], field.text.length], ""),
      alternatives: () => active.offerAlternatives(true),
      tag: () => active.insertTag(),
      match: () => use(panel.matches[digit - 1]?.postedit.target),
      suggestion: () => active.useSuggestion(),
      source: () => use(segment.source),
      concordance: () => {
        const pair = active.row.selectedPair();
        panel.concordance.open(pair.source || pair.target);
      },
      term: () =>
        termDialog([job.document], active.row.selectedPair(), () => job.announce("learned")),
      rate: () => active.rate(digit),
      undo: () => field.undo(),
      redo: () => field.redo(),
    }[command]();
  };

  #key(event) {
    if (document.querySelector("dialog[open]")) return;
    const [command, digit] = commandOf(event);
    const inField = event.target === this.active?.field.element;
    if (inField && !NOT_TYPING.has(command)) this.active.effort.keystroke(event);
    if (!command || (IN_FIELD_ONLY.has(command) && !inField)) return;
    if (event.target.matches("input") && !IN_SEARCH_BOXES_TOO.has(command)) return;
    // A key that is held down must not confirm a run of segments unseen.
    const heldDown = command === "confirm" && event.repeat;
    if (heldDown || this.run(command, digit) !== false) event.preventDefault();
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

  #activate(segment) {
    this.active?.close();
    this.active = new ActiveSegment(this.job, this.grid.row(segment), this.run);
    this.panel.follow(this.active);
    this.suggestions.refresh();
  }

  #keepPlace() {
    if (!this.active) return;
    this.#place = this.active.segment;
    rememberPosition(this.job.document.id, this.#place.position);
  }

  #goTo(segment, scroll = "nearest") {
    this.#activate(segment);
    const { field, row } = this.active;
    field.focus([field.text.length, field.text.length]);
    this.grid.reveal(row, scroll);
  }

  #step(by) {
    const { segments } = this.grid;
    const segment = segments[segments.indexOf(this.active.segment) + by];
    if (segment) this.#goTo(segment);
  }

  /** To the next segment that is not done, from the top again if there is none below. */
  #moveOn() {
    const open = this.grid.segments.filter((segment) => !segment.done);
    const next = open.find(({ position }) => position > this.active.segment.position) ?? open[0];
    if (next) return this.#goTo(next);
    const whole = this.job.segments.every((segment) => segment.done);
    if (whole) notify("That was the last segment. Download the document when you are ready.");
    else notify("That was the last one listed.");
  }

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

  #changed(segment) {
    if (segment === this.active?.segment) queueMicrotask(() => this.panel.update());
    else this.grid.update(segment);
    this.toolbar.update();
  }

  #wanted() {
    if (!this.active) return [];
    const { segments, inSight } = this.grid;
    const index = segments.indexOf(this.active.segment);
    const visible = [...inSight].sort((a, b) => a.position - b.position);
    const others = [...segments.slice(index + 1, index + 1 + AHEAD), ...visible];
    return [this.active.segment, ...others.filter((segment) => segment.target === null)];
  }
}
