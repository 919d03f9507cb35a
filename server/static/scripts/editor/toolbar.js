// The bar above the grid: the document, its progress, finding, and downloading.

import { choice, debounced, h, searchBox, show } from "../shell/dom.js";
import { languagePair, number } from "../shell/format.js";
import { icon, iconButton } from "../shell/icons.js";
import { progressBar } from "../shell/progress.js";

const FILTERS = {
  all: ["All segments", () => true],
  open: ["Not confirmed", (segment) => !segment.done],
  drafts: ["Drafts", (segment) => segment.state === "draft"],
  done: ["Confirmed", (segment) => segment.done],
  unstored: ["Not stored", (segment) => Boolean(segment.lane)],
};

export class Toolbar {
  #job;
  #onfilter;
  #progress = h("div.tally");
  #tally = null;
  #found = h("span.found", { role: "status" });

  /** `run` takes the name of a command, and `onfilter` the segments to list. */
  constructor(job, run, onfilter) {
    this.#job = job;
    const { document: header } = job;
    this.#onfilter = onfilter;
    const filter = () => this.#filter();
    this.search = searchBox("Find in the document", { oninput: debounced(filter, 150) });
    const onsubmit = (event) => {
      event.preventDefault();
      run("escape");
    };
    const options = Object.entries(FILTERS).map(([value, [name]]) => [value, name]);
    this.states = choice({ "aria-label": "Show", onchange: filter }, options);
    this.element = h(
      "div.toolbar",
      {},
      h("div.naming", {}, h("h1", { dir: "auto" }, header.name), h("p", {}, languagePair(header))),
      this.#progress,
      this.#found,
      h("form", { onsubmit }, this.search),
      this.states,
      iconButton("keyboard", "Keyboard shortcuts", () => run("help")),
      h("button", { onclick: () => run("download") }, icon("download"), "Download"),
    );
    this.update();
  }

  update() {
    const { segments } = this.#job;
    const progress = { total: segments.length, done: 0, drafts: 0 };
    for (const { state } of segments) {
      if (state === "confirmed" || state === "imported") progress.done++;
      else if (state !== "new") progress.drafts++;
    }
    const tally = JSON.stringify(progress);
    if (tally !== this.#tally) show(this.#progress, progressBar(progress));
    this.#tally = tally;
  }

  listAll() {
    [this.search.value, this.states.value] = ["", "all"];
    this.#filter();
  }

  #filter() {
    const query = this.search.value.trim().toLowerCase();
    const [, hasState] = FILTERS[this.states.value];
    const holds = (text) => text.toLowerCase().includes(query);
    const { segments } = this.#job;
    const found = segments.filter((it) => hasState(it) && (holds(it.source) || holds(it.text)));
    show(this.#found, found.length < segments.length && `${number(found.length)} found`);
    this.#onfilter(found);
  }
}
