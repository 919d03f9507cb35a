// The memory's post-edits.

import { api } from "../shell/api.js";
import { openDialog } from "../shell/dialog.js";
import { h, labelled } from "../shell/dom.js";
import { date, documentName, languagePair, writtenIn } from "../shell/format.js";
import { personName } from "../shell/people.js";
import { memoryPage } from "./memory.js";
import { askingFirst } from "./replacing.js";

/**
 * @param {Api["StoredPostEdit"]} postedit
 * @param {(...values: any[]) => any} done
 */
function editDialog(postedit, done) {
  const area = (text, lang) => h("textarea", { rows: 4, required: true, ...writtenIn(lang) }, text);
  const source = area(postedit.source, postedit.source_lang);
  const target = area(postedit.target, postedit.target_lang);
  // A text area rewrites line ends, so a side that was not edited is not sent.
  const edited = (field, text) =>
    field.value === text.replace(/\r\n?/g, "\n") ? undefined : field.value;
  const save = askingFirst(api.savePostEdit, postedit);
  const hint = "A document keeps its own text: a segment that then differs shows as a draft.";
  openDialog({
    title: "Edit the post-edit",
    body: [labelled("Source", source), labelled("Target", target), h("p.hint", {}, hint)],
    action: "Save",
    async submit() {
      const saved = await save({
        id: postedit.id,
        source: edited(source, postedit.source),
        target: edited(target, postedit.target),
      });
      done(saved);
    },
  });
}

/** @param {App} app */
export async function postEditsPage(app) {
  const names = await api.names();
  const describe = (postedit) => [
    h("bdi", {}, documentName(postedit.document, names) || languagePair(postedit)),
    h("small", {}, [postedit.translator, date(postedit.created)].filter(Boolean).join(" · ")),
    "reviewer" in postedit && h("small", {}, `Approved by ${personName(postedit.reviewer)}`),
  ];
  return memoryPage(app, {
    noun: "post-edit",
    glossary: false,
    heading: "From",
    describe,
    list: api.postEdits,
    edit: editDialog,
    remove: api.forget,
    nothing: "Each segment that you confirm is kept here. You can also import a memory.",
    deletion: "The engine forgets it. In a document, its segment becomes a draft.",
    readable: "TMX, XLIFF, PO, CSV, TSV, xlsx, or a backup in JSON Lines.",
    writable: [
      ["tmx", "TMX"],
      ["tsv", "TSV"],
      ["csv", "CSV"],
      ["jsonl", "JSON Lines: a backup, with the terms"],
    ],
  });
}
