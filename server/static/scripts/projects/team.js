// The part of a form that says into which languages a project goes, and who works on each.

import { api } from "../shell/api.js";
import { h, show } from "../shell/dom.js";
import { languageName } from "../shell/format.js";

export class TeamField {
  #rows = [];
  #pairs;
  #list = h("div.assignments");
  #names = {
    translator: h("datalist", { id: "translators" }),
    reviewer: h("datalist", { id: "reviewers" }),
  };

  /**
   * @param {Languages[]} pairs
   * @param {string} source_lang
   */
  constructor(pairs, source_lang, assignments = []) {
    this.#pairs = pairs;
    const titles = ["Target languages", "Translator", "Reviewer"].map((it) => h("span", {}, it));
    const headings = h("div.headings", { "aria-hidden": "true" }, titles);
    const parts = [headings, this.#list, Object.values(this.#names)];
    this.element = h("div", { role: "group", "aria-label": "Target languages" }, parts);
    this.offer(source_lang, assignments);
    // Without the suggestions, names can still be typed.
    api.colleagues().then(
      (people) => this.#suggest(people),
      () => {},
    );
  }

  /**
   * List the languages that this source can go into. The only one is chosen already.
   * @param {string} source_lang
   */
  offer(source_lang, assignments = []) {
    const served = this.#pairs.filter((pair) => pair.source_lang === source_lang);
    const langs = [...new Set([...assignments, ...served].map((it) => it.target_lang))];
    const only = langs.length === 1 && { target_lang: langs[0] };
    const assigned = (lang) => assignments.find((it) => it.target_lang === lang) ?? only;
    this.#rows = langs.map((lang) => this.#row(lang, assigned(lang)));
    show(
      this.#list,
      this.#rows.map((row) => row.element),
    );
  }

  get assignments() {
    const chosen = this.#rows.filter((row) => row.box.checked).map((row) => row.read());
    if (!chosen.length) throw new Error("Choose a target language.");
    return chosen;
  }

  /** @param {string} target_lang */
  #row(target_lang, assigned) {
    const language = languageName(target_lang);
    const input = (role, title) =>
      h("input", {
        value: assigned?.[role],
        list: this.#names[role].id,
        placeholder: "Anyone",
        "aria-label": `${title}, ${language}`,
        autocomplete: "off",
        maxlength: 255,
        dir: "auto",
      });
    const [translator, reviewer] = [
      input("translator", "Translator"),
      input("reviewer", "Reviewer"),
    ];
    const box = h("input", { type: "checkbox", checked: Boolean(assigned) });
    const label = h("label.checkbox", {}, box, language);
    return {
      box,
      element: h("div.assignment", {}, label, translator, reviewer),
      read: () => ({ target_lang, translator: translator.value, reviewer: reviewer.value }),
    };
  }

  /** @param {Api["Colleague"][]} people */
  #suggest(people) {
    const options = (some) => some.map(({ name }) => h("option", { value: name }));
    show(this.#names.translator, options(people));
    show(this.#names.reviewer, options(people.filter(({ role }) => role !== "translator")));
  }
}
