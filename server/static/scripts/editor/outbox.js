// Every change to a segment goes through here: into `localStorage` at once, and to the server
// until it is acknowledged.
//
// Each change names the text that it replaces. The server takes it if the segment holds that text
// or the new one already, so a retry is harmless and another tab's work is a conflict. A change
// that has been sent is never altered, since it may have arrived even if its answer did not.
// Only the tab that made a change sends it, until that tab is closed and another takes it over.

import { api } from "../shell/api.js";
import { reporting } from "../shell/notices.js";
import { ifClosed, randomName, thisTab, whenClosed } from "../shell/tabs.js";

const SAVE_AFTER = 400;
const RETRY_AFTER = [500, 1000, 2000, 4000];

/** @param {string} prefix */
const keysUnder = (prefix) => Object.keys(localStorage).filter((key) => key.startsWith(prefix));

/** The unacknowledged changes to one segment, oldest first, and what holds them up. */
export class Lane {
  conflict = null; // The segment as the server has it.
  refusal = null; // Why the server will not take the first change.
  isForeign = false; // Whether someone else made it, who was signed in here before.

  /** @param {string} prefix */
  constructor(prefix, { documentId, position, number = position + 1, changes, person = "" }) {
    this.key = `${prefix}${thisTab}.${randomName()}`;
    this.documentId = documentId;
    this.position = position;
    this.number = number;
    this.changes = changes;
    this.person = person;
  }

  get blocked() {
    return this.conflict !== null || this.refusal !== null || this.isForeign;
  }

  /**
   * Merge the changes from `index` on into one. It keeps a field that only an earlier one has,
   * such as a rating, and replaces the text that the first of them replaced.
   * @param {number} index
   */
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
  #person;
  #sending = null;
  #attempts = 0;
  #timer = null;

  /**
   * `person` is the name of the key, under which the server stores what is sent.
   * @param {string} workspace
   * @param {string} person
   */
  constructor(workspace, person) {
    super();
    this.#prefix = `redraft.outbox.${JSON.stringify(workspace)}.`;
    this.#person = person;
    for (const tab of this.#otherTabs()) whenClosed(tab, () => this.#takeOver(tab));
  }

  /**
   * Whether any tab of this browser holds work on a document that the server lacks.
   * @param {string} documentId
   */
  holds(documentId) {
    const stored = keysUnder(this.#prefix).map((key) => JSON.parse(localStorage.getItem(key)));
    return [...this.lanes, ...stored].some((lane) => lane.documentId === documentId);
  }

  /**
   * Send what someone else has left here as this person's own, or else discard it.
   * @param {boolean} keep
   */
  settleForeign(keep) {
    for (const lane of this.lanes.filter((it) => it.isForeign)) {
      lane.isForeign = false;
      lane.person = this.#person;
      if (!keep) lane.changes = [];
      this.#update(lane);
    }
    this.#schedule(0);
  }

  /** @param {string} documentId */
  lanesOf(documentId) {
    return this.lanes.filter((lane) => lane.documentId === documentId);
  }

  /**
   * @param {string} documentId
   * @param {number} position
   */
  lane(documentId, position) {
    return this.lanes.find((it) => it.documentId === documentId && it.position === position);
  }

  /**
   * @param {string} documentId
   * @param {Segment} segment
   */
  add(documentId, { position, index, stored: { target: replaces } }, change) {
    const lane =
      this.lane(documentId, position) ??
      new Lane(this.#prefix, {
        documentId,
        position,
        number: index + 1,
        changes: [],
        person: this.#person,
      });
    const last = lane.changes.at(-1);
    lane.changes.push({ ...change, replaces: last ? last.target : replaces });
    if (lane.blocked) lane.join(0);
    else if (last?.action === "save" && !last.sent) lane.join(-2);
    lane.refusal = null;
    lane.isForeign = false;
    this.#update(lane);
    if (this.failure) return;
    // A confirmation leaves at once, so that the server learns it while the page moves on.
    if (change.action === "save") this.#schedule(SAVE_AFTER);
    else this.flush();
  }

  /**
   * Settle a conflict by writing over the server's text.
   * @param {Lane} lane
   */
  keepMine(lane) {
    lane.join(0);
    lane.changes[0].replaces = lane.conflict.target;
    lane.conflict = null;
    this.#update(lane);
    this.#schedule(0);
  }

  /**
   * Settle a conflict by dropping this browser's changes. If one of them sent the segment back,
   * its reason is kept as a comment.
   * @param {Lane} lane
   */
  takeTheirs(lane) {
    const comment = lane.changes.findLast((change) => change.comment)?.comment;
    if (comment) reporting(api.comment)(lane.documentId, lane.position, comment);
    lane.changes = [];
    this.#update(lane, lane.conflict);
  }

  /**
   * Give up the changes to a document that no longer exists, or to one such segment.
   * @param {string} documentId
   * @param {number} position
   */
  discard(documentId, position = null) {
    for (const lane of this.lanesOf(documentId)) {
      if (position !== null && position !== lane.position) continue;
      lane.changes = [];
      this.#update(lane);
    }
  }

  /** Send now. Resolves when nothing more can be sent. */
  flush() {
    clearTimeout(this.#timer);
    this.#sending ||= this.#drain().finally(() => (this.#sending = null));
    return this.#sending;
  }

  /** The other tabs that have left any work in the browser's storage. */
  #otherTabs() {
    const tabs = keysUnder(this.#prefix).map((key) => key.slice(this.#prefix.length).split(".")[0]);
    return [...new Set(tabs)].filter((tab) => tab !== thisTab);
  }

  /** As `flush`, with the work of tabs that have been closed since this one was opened. */
  async flushAll() {
    await Promise.all(this.#otherTabs().map((tab) => ifClosed(tab, () => this.#takeOver(tab))));
    await this.flush();
  }

  /** @param {string} tab */
  #takeOver(tab) {
    for (const key of keysUnder(this.#prefix + tab)) {
      const lane = new Lane(this.#prefix, JSON.parse(localStorage.getItem(key)));
      lane.isForeign = lane.person !== "" && lane.person !== this.#person;
      this.#update(lane);
      if (!this.atRisk) localStorage.removeItem(key);
    }
    this.#schedule(0);
  }

  /** @param {number} milliseconds */
  #schedule(milliseconds) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.flush(), milliseconds);
  }

  async #drain() {
    for (let lane; (lane = this.lanes.find((it) => !it.blocked)); ) {
      const error = await this.#send(lane);
      // Signing in loads a new page, which takes over.
      if (error?.status === 401) return clearTimeout(this.#timer);
      if (this.failure) return this.#schedule(RETRY_AFTER[this.#attempts++] ?? RETRY_AFTER.at(-1));
      this.#attempts = 0;
    }
  }

  /**
   * Send a lane's oldest change. Resolves to the error, if there was one.
   * @param {Lane} lane
   */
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

  /** @param {Lane} lane */
  #update(lane, stored) {
    if (!lane.changes.length) this.lanes = this.lanes.filter((it) => it !== lane);
    else if (!this.lanes.includes(lane)) this.lanes.push(lane);
    this.#persist(lane);
    this.dispatchEvent(new CustomEvent("change", { detail: { lane, stored } }));
  }

  /** @param {Lane} lane */
  #persist({ key, documentId, position, number, changes, person }) {
    try {
      if (!changes.length) localStorage.removeItem(key);
      else
        localStorage.setItem(
          key,
          JSON.stringify({ documentId, position, number, changes, person }),
        );
      this.atRisk &&= this.lanes.length > 0;
    } catch {
      this.atRisk = true; // Over quota. The change is still sent, and leaving the page will ask.
    }
  }
}
