// The memory's glossary terms.

import { api } from "../shell/api.js";
import { openDialog } from "../shell/dialog.js";
import { h, labelled } from "../shell/dom.js";
import { languagePair } from "../shell/format.js";
import { languagesField } from "./languages.js";
import { memoryPage } from "./memory.js";
import { askingFirst } from "./replacing.js";

/** A term with an `id` is edited. `done` gets the term as it is saved. */
export function termDialog(pairs, { id, source, target }, done) {
  const input = (name, value) =>
    h("input", { name, value, required: true, maxlength: 500, dir: "auto" });
  const sides = [
    labelled("Source term", input("source", source)),
    labelled("Target term", input("target", target)),
  ];
  const hint =
    "The engine will always use it. To leave a name untranslated, give it as its own target.";
  const save = askingFirst(api.saveTerm, id && { source, target });
  openDialog({
    title: id ? "Edit the term" : "Add a term",
    body: [
      h("div.side-by-side", {}, sides),
      pairs.length > 1 && languagesField(pairs),
      h("p.hint", {}, hint),
    ],
    action: id ? "Save" : "Add",
    async submit({ pair = 0, ...sides }) {
      const { source_lang, target_lang } = pairs[pair];
      await done(await save({ id, ...sides, source_lang, target_lang }));
    },
  });
}

export function termsPage(app) {
  return memoryPage(app, {
    noun: "term",
    glossary: true,
    heading: "Languages",
    describe: languagePair,
    list: api.terms,
    add: (done) => termDialog(app.session.languages, {}, done),
    edit: (term, done) => termDialog([term], term, done),
    remove: api.removeTerm,
    nothing: "The engine always uses these terms. Add one here, or with Ctrl+G in a segment.",
    deletion: "The engine no longer enforces it.",
    readable: "TBX, CSV, TSV or xlsx.",
    writable: [
      ["csv", "CSV"],
      ["tsv", "TSV"],
      ["tmx", "TMX"],
    ],
  });
}
