// The bar above the grid: the document, its progress, finding, and downloading.

import { api } from "../shell/api.js";
import { openDialog } from "../shell/dialog.js";
import { choice, debounced, h, labelled, searchBox, show } from "../shell/dom.js";
import { count, languagePair, number } from "../shell/format.js";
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
  #progress = h("div.tally");
  #tally = null;
  #found = h("span.found", { role: "status" });

  /** `run` takes the name of a command, and `onfilter` the segments to list. */
  constructor(job, run, onfilter) {
    this.#job = job;
    const { document: header } = job;
    const filter = () => {
      const found = this.#filtered();
      show(this.#found, found.length < job.segments.length && `${number(found.length)} found`);
      onfilter(found);
    };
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
      h("button", { onclick: () => this.#download() }, icon("download"), "Download"),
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

  #filtered() {
    const query = this.search.value.toLowerCase();
    const [, hasState] = FILTERS[this.states.value];
    const holds = (text) => text.toLowerCase().includes(query);
    return this.#job.segments.filter((it) => hasState(it) && (holds(it.source) || holds(it.text)));
  }

  #download() {
    const { document: header, segments, outbox } = this.#job;
    const untouched = segments.filter((segment) => !segment.target).length;
    const formats = [
      ["original", `The file as it came: ${header.name}`],
      ["tmx", "TMX: the confirmed segments"],
    ];
    const caveat = [
      `${count(untouched, "segment")} will stay untranslated: `,
      "a suggestion counts only once you edit or confirm it.",
    ];
    openDialog({
      title: "Download",
      body: [
        labelled("Format", choice({ name: "format" }, formats)),
        untouched > 0 && h("p.hint", {}, caveat),
      ],
      action: "Download",
      async submit({ format }) {
        await outbox.flush();
        const lane = outbox.lanes.find((it) => it.documentId === header.id);
        if (lane) throw new Error(`Segment ${lane.position + 1} is not stored yet.`);
        await api.downloadDocument(header.id, format);
      },
    });
  }
}
