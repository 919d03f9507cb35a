// What an import would do or has done, and the dialog that undoes one.

import { api } from "../shell/api.js";
import { openDialog } from "../shell/dialog.js";
import { h } from "../shell/dom.js";
import { count, languagePair, moment, number } from "../shell/format.js";
import { notify } from "../shell/notices.js";

const ROLES = {
  "": "not read",
  msgctxt: "context",
  match_case: "match case",
  subject_field: "domain",
  part_of_speech: "part of speech",
  synonyms: "source synonyms",
};
const KINDS = { forbidden: "forbidden", untranslatable: "not translated" };

/**
 * One paragraph on a report or a preview.
 * @param {string} verb
 * @param {Pick<Api["ImportReport"], "learned" | "replaced" | "reasons" | "warnings">} report
 */
export function summary(verb, { learned, replaced, reasons, warnings }) {
  const others = replaced ? ` (${number(replaced)} in place of another text)` : "";
  return [
    `${verb} ${number(learned)}${others}.`,
    ...Object.entries(reasons).map(([reason, times]) => `Skipped ${number(times)}: ${reason}.`),
    ...warnings.map((warning) => `Warning: ${warning}.`),
  ].join(" ");
}

/** @param {Api["redraft__engine__exchange__import_preview__Preview"]} preview */
export function previewOf({ languages, columns, rows, replacements }) {
  const part = (title, content) =>
    content.length > 0 && h("div", {}, h("strong", {}, title), content);
  const row = ({ source, target, kind, replaces }) =>
    h(
      "li",
      {},
      [h("bdi", {}, source), " → ", h("bdi", {}, target)],
      KINDS[kind] && [" ", h("span.badge.warning", {}, KINDS[kind])],
      replaces !== null && [", in place of ", h("bdi", {}, replaces)],
    );
  const listed = (items) => (items.length ? [h("ul", { tabindex: 0 }, items.map(row))] : []);
  const roles = columns.map(({ heading, role }) => `${heading} (${ROLES[role] ?? role})`);
  return [
    part("Languages: ", languages.join(", ")),
    part("Columns: ", roles.join(", ")),
    part("It would replace", listed(replacements)),
    part("First rows", listed(rows)),
  ];
}

/**
 * `done` is called when the memory has changed.
 * @param {(...values: any[]) => any} done
 */
export async function undoDialog(done) {
  const { items } = await api.imports();
  const entry = ({ id, name, created, sender, source_lang, target_lang, state, changes }) => {
    const facts = [
      moment(created),
      sender,
      source_lang && languagePair({ source_lang, target_lang }),
      count(changes, "change"),
      state !== "done" && "unfinished",
    ];
    return h(
      "label.checkbox",
      {},
      h("input", { type: "radio", name: "id", value: id, required: true }),
      h("span", {}, h("bdi", {}, name), " ", h("small", {}, facts.filter(Boolean).join(" · "))),
    );
  };
  const hint =
    "This removes what the import added, and puts back what it replaced. " +
    "What someone has corrected since stays.";
  async function submit({ id }, task) {
    task.report("Undoing…");
    const { undone, kept } = await api.undoImport(id, task);
    const left = kept ? ` Left ${number(kept)}: changed since.` : "";
    notify(`Undid ${count(undone, "change")}.${left}`);
    await done();
  }
  openDialog({
    title: "Undo an import",
    body: items.length
      ? [items.map(entry), h("p.hint", {}, hint)]
      : h("p", {}, "This workspace has no import to undo."),
    action: "Undo",
    danger: true,
    submit: items.length ? submit : null,
  });
}
