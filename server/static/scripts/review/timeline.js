// The active segment's history for the side panel, and its open comments for its row.

import { list } from "../editor/cards.js";
import { api } from "../shell/api.js";
import { debounced, h, show } from "../shell/dom.js";
import { moment } from "../shell/format.js";
import { reporting } from "../shell/notices.js";
import { person } from "../shell/people.js";
import { tracked } from "./tracked.js";

const ACTIONS = {
  save: "edited",
  confirm: "confirmed",
  unconfirm: "un-confirmed",
  approve: "approved",
  reject: "sent it back",
  comment: "commented",
  version: "changed the source",
};
const CAUSES = {
  repetition: "as a repetition",
  match: "as an exact match",
  replace: "by replacing",
  term: "for a term",
  pretranslation: "by pre-translating",
  undo: "by undoing",
  sync: "in a sync",
};

/** @param {Segment} segment */
const outline = ({ stored }) => JSON.stringify([stored.state, stored.target, stored.comments]);

export class Timeline {
  element = h("div.timeline");
  /** @type {Header} */
  #header;
  /** @type {ActiveSegment} */
  #active = null;
  #outline = null; // Of the segment, when its history was last asked for.
  #turn = 0;

  /** @param {Header} header */
  constructor(header) {
    this.#header = header;
  }

  /** @param {ActiveSegment} active */
  follow(active) {
    this.#active = active;
    const { target, comments, former_source } = active.segment.stored;
    if (target !== null || comments || former_source) {
      list(this.element, [], "Looking…");
      return this.#load();
    }
    this.#turn++;
    this.#outline = outline(active.segment);
    this.#show([]);
  }

  update = debounced(() => outline(this.#active.segment) !== this.#outline && this.#load(), 150);

  async #load() {
    const [turn, { segment }] = [++this.#turn, this.#active];
    this.#outline = outline(segment);
    const entries = await api.history(this.#header.id, segment.position).catch((error) => error);
    if (turn !== this.#turn) return;
    if (entries instanceof Error) list(this.element, [], entries.message);
    else this.#show(entries);
  }

  /** @param {Api["Event"][]} entries */
  #show(entries) {
    const events = entries.toReversed().map((entry) => this.#event(entry));
    list(this.element, events, "No one has changed this segment.");
    const open = entries.filter((entry) => entry.comment && !entry.resolved);
    const remark = (entry) => h("div.comment", {}, byline(entry), this.#comment(entry));
    show(this.#active.comments, open.map(remark));
  }

  /** @param {Api["Event"]} entry */
  #event(entry) {
    const { action, before, after, comment } = entry;
    const lang = this.#header[action === "version" ? "source_lang" : "target_lang"];
    const change = before !== after && tracked(before, after ?? "", lang);
    return h("div.event", {}, byline(entry), change, comment !== "" && this.#comment(entry));
  }

  /** @param {Api["Event"]} event */
  #comment({ comment, number, resolved }) {
    const onclick = reporting(async () => {
      const { segment, field } = this.#active;
      await api.resolve(this.#header.id, segment.position, number, !resolved);
      if (this.#active.segment === segment) field.focus(); // The button is about to go.
      await this.#load();
    });
    const button = h("button.small", { onclick }, resolved ? "Reopen" : "Resolve");
    const text = h("p.said", { dir: "auto" }, comment);
    return h(resolved ? "div.remark.resolved" : "div.remark", {}, text, button);
  }
}

/** @param {Api["Event"]} event */
function byline({ person: name, action, cause, created }) {
  const what = [ACTIONS[action], CAUSES[cause]].filter(Boolean).join(" ");
  const when = h("time", { datetime: created }, moment(created));
  return h("div.byline", {}, person(name), h("span", {}, what), when);
}
