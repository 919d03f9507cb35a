// One finished segment that breaks a term, and the wording that is offered in its place.

import { h, show, spoken } from "../shell/dom.js";
import { writtenIn } from "../shell/format.js";
import { reporting } from "../shell/notices.js";
import { api } from "./api.js";
import { placeCell, placeName, sourceCell, targetText } from "./lists.js";

export class Offer {
  /** @type {Api["Row"]} */
  #row;
  #after = null;
  #isDoubtful = false;
  #choice;
  #box;
  #text = h("div");

  /**
   * `changed` is called whenever `change` may have. `choice` outlasts this row, and holds what
   * the person has decided: whether it is `ticked`, and any text that they have `typed`.
   * @param {Api["Breach"]} breach
   * @param {() => void} changed
   */
  constructor({ row, finding }, choice, changed) {
    this.#choice = choice;
    this.#row = row;
    this.changed = changed;
    const name = placeName(row);
    this.#box = h("input", {
      type: "checkbox",
      disabled: true,
      "aria-label": `Accept for ${name}`,
    });
    this.#box.addEventListener("change", () => {
      choice.ticked = this.#box.checked;
      changed();
    });
    const button = (label, onclick) =>
      h("button.small", { onclick: reporting(onclick) }, h("span", {}, label), spoken(` ${name}`));
    const edit = button("Edit", () => this.#edit());
    const keep = button("Keep as it is", async () => {
      const isKept = !this.element.classList.contains("kept");
      await api.dismiss(finding, isKept);
      this.element.classList.toggle("kept", isKept);
      show(keep.firstElementChild, isKept ? "Restore" : "Keep as it is");
      edit.disabled = isKept;
      this.#arm();
    });
    const tools = h("div.options", {}, edit, keep);
    const cells = [placeCell(row), sourceCell(row), h("td.name", {}, this.#text, tools)];
    this.element = h("tr", {}, h("td.tools", {}, this.#box), cells);
    if (choice.typed === undefined) this.#show("Rewriting…");
    else this.#showField();
  }

  /** What to store, or null if nothing is accepted. */
  get change() {
    const { document: id, position, target: before } = this.#row;
    return this.#box.checked ? { document: id, position, before, after: this.#after } : null;
  }

  /**
   * What a person has typed is never replaced.
   * @param {AbortSignal} signal
   */
  async fetch(query, signal) {
    if (this.#choice.typed !== undefined) return;
    /** @type {Partial<Api["Offer"]> & { error?: Error }} */
    const offer = await api.rewording(this.#row, query, signal).catch((error) => ({ error }));
    if (signal.aborted || this.#choice.typed !== undefined) return;
    this.#row = { ...this.#row, target: offer.before ?? this.#row.target };
    this.#after = offer.after ?? null;
    this.#isDoubtful = offer.doubtful;
    const doubt = offer.doubtful && "This one is doubtful. Read it before you tick it.";
    this.#show(
      offer.error?.message ?? (offer.after ? doubt : "No rewording was found. Edit it by hand."),
    );
    this.#arm();
  }

  #show(remark) {
    const text = targetText(this.#row, this.#after ?? undefined);
    show(this.#text, text, remark && h("small", {}, remark));
  }

  #arm() {
    const isNew = Boolean(this.#after?.trim()) && this.#after !== this.#row.target;
    this.#box.disabled = !isNew || this.element.classList.contains("kept");
    this.#box.checked = !this.#box.disabled && (this.#choice.ticked ?? !this.#isDoubtful);
    this.changed();
  }

  #edit() {
    this.#choice.typed ??= this.#after ?? this.#row.target;
    this.#showField().focus();
  }

  #showField() {
    const oninput = () => {
      this.#after = this.#choice.typed = area.value;
      this.#isDoubtful = false;
      this.#arm();
    };
    const label = { "aria-label": `New translation of ${placeName(this.#row)}` };
    const attributes = { ...writtenIn(this.#row.target_lang), ...label, rows: 3, oninput };
    const area = h("textarea", attributes, this.#choice.typed);
    show(this.#text, area);
    this.#after = this.#choice.typed;
    queueMicrotask(() => this.#arm()); // The list of offers may still be being made.
    return area;
  }
}
