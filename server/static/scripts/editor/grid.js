// The two columns of segments. Rows are built a block at a time, as blocks near the window.

import { h, show } from "../shell/dom.js";
import { languageName } from "../shell/format.js";
import { Row } from "./row.js";

const BLOCK = 25;
const ROW_HEIGHT = 56; // A guess in pixels, which stands in for a block until it is built.

export class Grid {
  segments = []; // Those that are listed.
  inSight = new Set();
  /** @type {Header} */
  #header;
  #rows = new Map();
  #blocks = new Map(); // From each listed segment to its block.
  #unbuilt = new Map(); // From a block to its segments.
  #list = h("div", { role: "list" });
  #nothing = h(
    "div.empty",
    { hidden: true },
    h("p", {}, "No segment fits the search and the filter."),
  );
  #nearing;
  #showing;

  /**
   * `onscroll` is called when other rows have come into sight.
   * @param {Header} header
   * @param {() => void} onscroll
   * @param {AbortSignal} signal
   */
  constructor(header, onscroll, signal) {
    this.#header = header;
    const languages = [header.source_lang, header.target_lang].map(languageName);
    const names = ["", ...languages, "Status"].map((name) => h("div", {}, name));
    const content = [h("div.row.heading", {}, names), this.#list, this.#nothing];
    this.element = h("section.grid", { "aria-label": "Segments", tabindex: 0 }, content);

    this.#nearing = new IntersectionObserver(
      (entries) => {
        for (const entry of entries) if (entry.isIntersecting) this.#build(entry.target);
      },
      { root: this.element, rootMargin: "100% 0px" },
    );
    this.#showing = new IntersectionObserver(
      (entries) => {
        for (const { target, isIntersecting } of entries) {
          const row = this.rowAt(target);
          if (row) this.inSight[isIntersecting ? "add" : "delete"](row.segment);
        }
        onscroll();
      },
      { root: this.element },
    );
    signal.addEventListener("abort", () => this.list([]));
  }

  /** @param {Segment[]} segments */
  list(segments) {
    for (const row of this.#rows.values()) row.remove();
    for (const observer of [this.#nearing, this.#showing]) observer.disconnect();
    for (const known of [this.#rows, this.#blocks, this.#unbuilt, this.inSight]) known.clear();
    this.#nothing.hidden = segments.length > 0;
    this.segments = segments;
    for (let start = 0; start < segments.length; start += BLOCK) {
      const members = segments.slice(start, start + BLOCK);
      const block = h("div.block");
      block.style.height = `${members.length * ROW_HEIGHT}px`;
      for (const segment of members) this.#blocks.set(segment, block);
      this.#unbuilt.set(block, members);
      this.#nearing.observe(block);
    }
    show(this.#list, [...this.#unbuilt.keys()]);
  }

  /**
   * The row of a listed segment, built if need be.
   * @param {Segment} segment
   */
  row(segment) {
    this.#build(this.#blocks.get(segment));
    return this.#rows.get(segment.position);
  }

  rowAt(element) {
    return this.#rows.get(Number(element.closest("[data-position]")?.dataset.position));
  }

  /** @param {Segment} segment */
  update(segment) {
    this.#rows.get(segment.position)?.update();
  }

  /**
   * Scroll to a row. Its neighbours are built first, so that it stays where it is put.
   * @param {Row} row
   */
  reveal(row, block) {
    const own = this.#blocks.get(row.segment);
    this.#build(own.previousElementSibling);
    this.#build(own.nextElementSibling);
    row.element.scrollIntoView({ block });
    // Of a row that is taller than the grid, the field matters most, and then what is under it.
    if (row.element.offsetHeight < this.element.clientHeight) return;
    for (const part of [row.targetCell, row.target]) part.scrollIntoView({ block: "nearest" });
  }

  /**
   * Keep a row where it is on the screen through a change in the height of those above it.
   * @param {Row} row
   */
  holdStill(row, change) {
    const top = () => row.element.getBoundingClientRect().top;
    const before = top();
    change();
    if (top() !== before) this.element.scrollBy(0, top() - before);
  }

  #build(block) {
    const members = this.#unbuilt.get(block);
    if (!members) return;
    this.#unbuilt.delete(block);
    this.#nearing.unobserve(block);
    block.style.height = "";
    for (const segment of members) {
      const row = new Row(segment, this.#header);
      this.#rows.set(segment.position, row);
      block.append(row.element);
      this.#showing.observe(row.element);
    }
  }
}
