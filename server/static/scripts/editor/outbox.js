// Every change to a segment goes through here: into `localStorage` at once, and to the server
// until it is acknowledged.
//
// Each change names the text that it replaces. The server takes it if the segment holds that text
// or the new one already, so a retry is harmless and another tab's work is a conflict. A change
// that has been sent is never altered, since it may have arrived even if its answer did not.
// Only the tab that made a change sends it, until that tab is closed and another takes it over.

import { api } from "../shell/api.js";
import { randomName, thisTab, whenClosed } from "../shell/tabs.js";

const SAVE_AFTER = 400;
const RETRY_AFTER = [500, 1000, 2000, 4000];

const keysUnder = (prefix) => Object.keys(localStorage).filter((key) => key.startsWith(prefix));

/** The unacknowledged changes to one segment, oldest first, and what holds them up. */
class Lane {
  conflict = null; // The segment as the server has it.
  refusal = null; // Why the server will not take the first change.

  constructor(prefix, { documentId, position, number = position + 1, changes }) {
    this.key = `${prefix}${thisTab}.${randomName()}`;
    Object.assign(this, { documentId, position, number, changes });
  }

  get blocked() {
    return this.conflict !== null || this.refusal !== null;
  }

  /** Make one change of those from `index` on. A rating is named only by the one that sets it. */
  join(index) {
    const changes = this.changes.splice(index);
    const { sent, ...joined } = Object.assign({}, ...changes);
    this.changes.push({ ...joined, replaces: changes[0].replaces });
  }
}

/** Fires `change` with the `lane`, and with the `stored` segment if the server has just sent it. */
export class Outbox extends EventTarget {
  lanes = [];
  failure = null; // Why the last attempt did not get through.
  atRisk = false; // Whether the browser has refused to keep a change.
  #prefix;
  #sending = false;
  #attempts = 0;
  #timer = null;

  constructor(workspace) {
    super();
    this.#prefix = `redraft.outbox.${JSON.stringify(workspace)}.`;
    const tabs = keysUnder(this.#prefix).map((key) => key.slice(this.#prefix.length).split(".")[0]);
    for (const tab of new Set(tabs)) whenClosed(tab, () => this.#takeOver(tab));
  }

  lanesOf(documentId) {
    return this.lanes.filter((lane) => lane.documentId === documentId);
  }

  lane(documentId, position) {
    return this.lanes.find((it) => it.documentId === documentId && it.position === position);
  }

  add(documentId, { position, index, stored: { target: replaces } }, change) {
    const lane =
      this.lane(documentId, position) ??
      new Lane(this.#prefix, { documentId, position, number: index + 1, changes: [] });
    const last = lane.changes.at(-1);
    lane.changes.push({ ...change, replaces: last ? last.target : replaces });
    if (lane.blocked) lane.join(0);
    else if (last?.action === "save" && !last.sent) lane.join(-2);
    lane.refusal = null;
    this.#update(lane);
    if (!this.failure) this.#schedule(change.action === "save" ? SAVE_AFTER : 0);
  }

  keepMine(lane) {
    lane.join(0);
    lane.changes[0].replaces = lane.conflict.target;
    lane.conflict = null;
    this.#update(lane);
    this.#schedule(0);
  }

  takeTheirs(lane) {
    lane.changes = [];
    this.#update(lane, lane.conflict);
  }

  /** Give up the changes to a document that no longer exists. */
  discard(documentId) {
    for (const lane of this.lanesOf(documentId)) {
      lane.changes = [];
      this.#update(lane);
    }
  }

  /** Send now. Resolves when nothing more can be sent. */
  flush() {
    clearTimeout(this.#timer);
    this.#sending ||= this.#drain().finally(() => (this.#sending = false));
    return this.#sending;
  }

  #takeOver(tab) {
    for (const key of keysUnder(this.#prefix + tab)) {
      this.#update(new Lane(this.#prefix, JSON.parse(localStorage.getItem(key))));
      if (!this.atRisk) localStorage.removeItem(key);
    }
    this.#schedule(0);
  }

  #schedule(milliseconds) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.flush(), milliseconds);
  }

  async #drain() {
    for (let lane; (lane = this.lanes.find((it) => !it.blocked));) {
      const error = await this.#send(lane);
      // Signing in loads a new page, which takes over.
      if (error?.status === 401) return clearTimeout(this.#timer);
      if (this.failure) return this.#schedule(RETRY_AFTER[this.#attempts++] ?? RETRY_AFTER.at(-1));
      this.#attempts = 0;
    }
  }

  /** Resolves to the error, if there was one. */
  async #send(lane) {
    const { sent, ...change } = lane.changes[0];
    lane.changes[0].sent = true;
    this.#persist(lane);
    let stored, error;
    try {
      stored = await api.saveSegment(lane.documentId, lane.position, change);
      lane.changes.shift();
    } catch (caught) {
      error = caught;
    }
    this.failure = error?.passing || error?.status === 401 ? error.message : null;
    if (error?.status === 409) lane.conflict = error.body.segment;
    else if (error && !this.failure) lane.refusal = error.message;
    // Where both sides have come to the same text, there is nothing to ask.
    if (lane.conflict && lane.conflict.target === lane.changes.at(-1)?.target) this.keepMine(lane);
    else this.#update(lane, stored);
    return error;
  }

  #update(lane, stored) {
    if (!lane.changes.length) this.lanes = this.lanes.filter((it) => it !== lane);
    else if (!this.lanes.includes(lane)) this.lanes.push(lane);
    this.#persist(lane);
    this.dispatchEvent(new CustomEvent("change", { detail: { lane, stored } }));
  }

  #persist({ key, documentId, position, number, changes }) {
    try {
      if (!changes.length) localStorage.removeItem(key);
      else localStorage.setItem(key, JSON.stringify({ documentId, position, number, changes }));
      this.atRisk &&= this.lanes.length > 0;
    } catch {
      this.atRisk = true; // Over quota. The change is still sent, and leaving the page will ask.
    }
  }
}
