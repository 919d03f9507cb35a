// The bar above the grid: the document, its progress, finding, and what acts on all of it.

import { hasPreview } from "../quality/preview.js";
import { ORDERS } from "../quality/scores.js";
import { projectAddress } from "../shell/addresses.js";
import { choice, debounced, h, searchBox, show } from "../shell/dom.js";
import { languagePair, number } from "../shell/format.js";
import { icon, iconButton } from "../shell/icons.js";
import { progressBar } from "../shell/progress.js";
import { hasWords } from "../text/search.js";
import { filterChoice, filterOf, needsScores } from "./filters.js";

const DONE = new Set(["confirmed", "approved", "imported", "unread"]);

/** @param {Job} job */
function modeSwitch(job) {
  const option = (name, reviewing) => {
    const onchange = () => job.setReviewing(reviewing);
    const checked = job.reviewing === reviewing;
    return h("label", {}, h("input", { type: "radio", name: "mode", checked, onchange }), name);
  };
  const options = [option("Translate", false), option("Review", true)];
  return h("div.switch", { role: "radiogroup", "aria-label": "Mode" }, options);
}

export class Toolbar {
  /** @type {Job} */
  #job;
  #onfilter;
  #naming = h("div.naming");
  #progress = h("div.tally");
  #tally = null;
  #isTallyDue = false;
  #found = h("span.found", { role: "status" });

  /**
   * `run` takes the name of a command, and `onfilter` the segments to list.
   * @param {Job} job
   * @param {(command: string, digit?: number) => unknown} run
   * @param {(segments: Segment[]) => void} onfilter
   * @param {HTMLElement} colleagues
   */
  constructor(job, run, onfilter, colleagues) {
    this.#job = job;
    this.#onfilter = onfilter;
    const filter = () => this.filter();
    this.search = searchBox("Find in the document", { oninput: debounced(filter, 150) });
    const onsubmit = (event) => {
      event.preventDefault();
      run("escape");
    };
    function onchange() {
      filter();
      if (order.value !== "document" || needsScores(states.value)) job.scores.complete(filter);
    }
    const orders = Object.entries(ORDERS).map(([value, [name]]) => [value, name]);
    const order = (this.order = choice({ "aria-label": "Order", onchange }, orders));
    const states = (this.states = filterChoice(onchange));
    const batch = h("span");
    const offerBatch = () => {
      const label = job.reviewing ? "Approve all that are listed" : "Confirm exact matches";
      show(
        batch,
        iconButton("checks", label, () => run("batch")),
      );
    };
    this.element = h(
      "div.toolbar",
      {},
      this.#naming,
      this.#progress,
      colleagues,
      this.#found,
      h("form", { onsubmit }, this.search),
      this.states,
      this.order,
      job.mayReview && modeSwitch(job),
      h(
        "div.tools",
        {},
        batch,
        iconButton("swap", "Find and replace", () => run("replace")),
        hasPreview(job.document) && iconButton("eye", "Preview", () => run("preview")),
        iconButton("keyboard", "Keyboard shortcuts", () => run("help")),
      ),
      h(
        "button",
        { onclick: () => run("download") },
        icon("download"),
        h("span.wordy", {}, "Download"),
      ),
    );
    job.on("mode", offerBatch);
    job.on("recut", () => this.#name());
    offerBatch();
    this.#name();
    this.update();
  }

  /** However many segments change at once, they are counted once. */
  update() {
    if (!this.#isTallyDue) queueMicrotask(() => this.#count());
    this.#isTallyDue = true;
  }

  listAll() {
    [this.search.value, this.states.value] = ["", "all"];
    this.filter();
  }

  /** The segments that fit the search and the filter now. */
  get fitting() {
    const [fits, query] = [filterOf(this.states.value), this.search.value];
    const holds = (it) => !query || hasWords(it.source, query) || hasWords(it.text, query);
    return this.#job.segments.filter((it) => fits(it) && holds(it));
  }

  /** Those in `kept` are listed whether or not they fit. */
  filter(kept = []) {
    const { segments } = this.#job;
    const wanted = new Set([...this.fitting, ...kept]);
    const found = segments.filter((it) => wanted.has(it)).sort(ORDERS[this.order.value][1]);
    show(this.#found, found.length < segments.length && `${number(found.length)} found`);
    this.#onfilter(found);
  }

  #name() {
    const { document: header } = this.#job;
    const title = `Back to the project ${header.project_name}`;
    const link = { href: projectAddress(header.project), title, "aria-label": title };
    const version = header.version > 1 && ` · Version ${header.version}`;
    show(
      this.#naming,
      h("a.back", link, icon("back")),
      h("h1", { dir: "auto" }, header.name),
      h("p", {}, languagePair(header), version),
    );
  }

  #count() {
    this.#isTallyDue = false;
    const { segments } = this.#job;
    const progress = { total: segments.length, done: 0, drafts: 0, approved: 0 };
    for (const { state } of segments) {
      if (DONE.has(state)) progress.done++;
      else if (state !== "new") progress.drafts++;
      if (state === "approved") progress.approved++;
    }
    const tally = JSON.stringify(progress);
    if (tally !== this.#tally) show(this.#progress, progressBar(progress));
    this.#tally = tally;
  }
}
