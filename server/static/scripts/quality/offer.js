// One finished segment that breaks a term, and the wording that is offered in its place.

import { h, show, spoken } from "../shell/dom.js";
import { writtenIn } from "../shell/format.js";
import { reporting } from "../shell/notices.js";
import { api } from "./api.js";
import { placeCell, placeName, sourceCell, targetText } from "./lists.js";

export class Offer {
  #row;
  #after = null;
  #isEdited = false;
  #box;
  #text = h("div");

  /** `changed` is called whenever `change` may have. */
  constructor({ row, finding }, changed) {
    this.#row = row;
    this.changed = changed;
    const name = placeName(row);
    this.#box = h("input", {
      type: "checkbox",
      disabled: true,
      "aria-label": `Accept for ${name}`,
    });
    this.#box.addEventListener("change", changed);
    const button = (label, onclick) =>
      h("button.small", { onclick: reporting(onclick) }, h("span", {}, label), spoken(` ${name}`));
    const edit = button("Edit", () => this.#edit());
    const keep = button("Keep as it is", async () => {
      const isKept = !this.element.classList.contains("kept");
      await api.dismiss(finding, isKept);
      this.element.classList.toggle("kept", isKept);
      show(keep.firstChild, isKept ? "Restore" : "Keep as it is");
      edit.disabled = isKept;
      this.#arm();
    });
    const tools = h("div.options", {}, edit, keep);
    const cells = [placeCell(row), sourceCell(row), h("td.name", {}, this.#text, tools)];
    this.element = h("tr", {}, h("td.tools", {}, this.#box), cells);
    this.#show("Rewriting…");
  }

  /** What to store, or null if nothing is accepted. */
  get change() {
    const { document: id, position, target: before } = this.#row;
    return this.#box.checked ? { document: id, position, before, after: this.#after } : null;
  }

  /** What a person has typed is never replaced. */
  async fetch(query, signal) {
    if (this.#isEdited) return;
    const offer = await api.rewording(this.#row, query, signal).catch((error) => ({ error }));
    if (signal.aborted || this.#isEdited) return;
    this.#row = { ...this.#row, target: offer.before ?? this.#row.target };
    this.#after = offer.after ?? null;
    this.#show(
      offer.error?.message ?? (!offer.after && "No rewording was found. Edit it by hand."),
    );
    this.#arm();
  }

  #show(remark) {
    const text = targetText(this.#row, this.#after ?? undefined);
    show(this.#text, text, remark && h("small", {}, remark));
  }

  #arm() {
    const isNew = Boolean(this.#after?.trim()) && this.#after !== this.#row.target;
    this.#box.checked = isNew && !this.element.classList.contains("kept");
    this.#box.disabled = !this.#box.checked;
    this.changed();
  }

  #edit() {
    this.#isEdited = true;
    const oninput = () => {
      this.#after = area.value;
      this.#arm();
    };
    const label = { "aria-label": `New translation of ${placeName(this.#row)}` };
    const attributes = { ...writtenIn(this.#row.target_lang), ...label, rows: 3, oninput };
    const area = h("textarea", attributes, this.#after ?? this.#row.target);
    show(this.#text, area);
    area.focus();
  }
}
