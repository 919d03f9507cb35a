// The memory's glossary terms.

import { changedFields } from "../projects/changes.js";
import { api } from "../shell/api.js";
import { openDialog } from "../shell/dialog.js";
import { choice, h, labelled } from "../shell/dom.js";
import { languagePair } from "../shell/format.js";
import { languagesField } from "./languages.js";
import { askingFirst } from "./replacing.js";

const KINDS = [
  ["preferred", "Use the target"],
  ["suggested", "Only suggest the target"],
  ["forbidden", "Never write the target"],
  ["untranslatable", "Do not translate the source"],
];
const CASES = [
  ["", "Only for a source in capitals"],
  ["true", "Must match"],
  ["false", "Does not matter"],
];
const GENDERS = [
  ["", "Not stated"],
  ["Masc", "Masculine"],
  ["Fem", "Feminine"],
  ["Neut", "Neuter"],
  ["Com", "Common"],
];
const PARTS = [
  ["", "Not stated"],
  ["NOUN", "Noun"],
  ["VERB", "Verb"],
  ["ADJ", "Adjective"],
  ["ADV", "Adverb"],
  ["PROPN", "Proper noun"],
];
// What the form shows of a term that is yet to be added.
const BLANK = { variants: [], synonyms: [], note: "", domain: "", gender: "", part_of_speech: "" };

function kindOf(term) {
  const usual = term.enforced === false ? "suggested" : "preferred";
  return KINDS.find(([kind]) => term[kind])?.[0] ?? usual;
}

const lines = (text) => text?.match(/\S.*/g) ?? [];

/**
 * A term with an `id` is edited. `done` gets the term as it is saved.
 * @param {Languages[]} pairs
 * @param {(...values: any[]) => any} done
 */
export function termDialog(pairs, term, done) {
  const input = (name) => h("input", { name, value: term[name], maxlength: 500, dir: "auto" });
  const area = (name, text) => h("textarea", { name, rows: 2, dir: "auto" }, text);
  const [source, target] = [input("source"), input("target")];
  const variants = area("variants", term.variants?.join("\n"));
  const synonyms = area("synonyms", term.synonyms?.join("\n"));
  const domain = input("domain");
  const gender = choice({ name: "gender" }, GENDERS, term.gender);
  const part = choice({ name: "part_of_speech" }, PARTS, term.part_of_speech);
  const newSense = h("input", { type: "checkbox", name: "new_sense" });
  const kind = choice({ name: "kind", onchange: adapt }, KINDS, kindOf(term));
  const cases = choice({ name: "cases" }, CASES.slice(term.id ? 1 : 0), String(term.match_case));

  function adapt() {
    source.required = kind.value !== "forbidden";
    source.placeholder = source.required ? "" : "Empty for any source";
    target.disabled = kind.value === "untranslatable";
    target.required = !target.disabled;
    variants.disabled = target.disabled || kind.value === "forbidden";
    for (const field of [domain, gender, newSense]) field.disabled = kind.value === "forbidden";
  }
  adapt();
  target.addEventListener(
    "input",
    () => {
      if (term.gender && gender.value === term.gender) gender.value = ""; // It was the old target's.
    },
    { once: true },
  );

  const row = (...fields) => h("div.side-by-side", {}, fields);
  let replaced = [];
  const save = askingFirst((change) => {
    replaced = change.seen;
    return api.saveTerm(change);
  }, term.id && term);
  openDialog({
    title: term.id ? "Edit the term" : "Add a term",
    body: [
      row(labelled("Source term", source), labelled("Target term", target)),
      row(
        labelled("Synonyms of the source", synonyms, "One on each line."),
        labelled("Also allowed", variants, "One on each line."),
      ),
      row(labelled("Rule", kind), labelled("Upper and lower case", cases)),
      row(labelled("Part of speech", part), labelled("Gender of the target", gender)),
      row(
        labelled("Domain", domain, "In its projects, this sense comes first."),
        labelled("Note", area("note", term.note)),
      ),
      h("label.checkbox", {}, newSense, "Add it as another sense of its source"),
      pairs.length > 1 && languagesField(pairs),
    ],
    action: term.id ? "Save" : "Add",
    async submit(form) {
      const { source_lang, target_lang } = pairs[form.pair ?? 0];
      const fields = {
        source: form.source,
        target: form.target ?? "",
        forbidden: form.kind === "forbidden",
        untranslatable: form.kind === "untranslatable",
        enforced: form.kind !== "suggested",
        variants: lines(form.variants),
        synonyms: lines(form.synonyms),
        domain: form.domain ?? "",
        gender: form.gender ?? "",
        part_of_speech: form.part_of_speech,
        note: form.note,
        match_case: form.cases ? form.cases === "true" : null,
      };
      // What was left as it stood is not sent, so that no one's note or variants are erased.
      const shown = term.id ? term : BLANK;
      const saved = await save({
        id: term.id,
        ...changedFields(shown, fields),
        ...(fields.gender && { gender: fields.gender }), // A new target would lose it otherwise.
        new_sense: Boolean(form.new_sense),
        source_lang,
        target_lang,
      });
      await done({ ...fields, ...saved });
      if (!saved.enforced) return;
      const former = replaced.find((it) => it.source === saved.source)?.target;
      import("../quality/breaches.js").then((it) => it.announceBreaches(saved, former));
    },
  });
}

function describe(term) {
  return [
    term.forbidden && [h("span.badge.warning", {}, "forbidden"), " "],
    term.untranslatable && [h("span.badge", {}, "not translated"), " "],
    !term.enforced && [h("span.badge", {}, "suggested"), " "],
    term.match_case && [h("span.badge", {}, "match case"), " "],
    languagePair(term),
    termRemarks(term),
  ];
}

/** Its domain and grammar, its synonyms, its variants and its note, each on a line. */
export function termRemarks({ domain, part_of_speech, gender, synonyms, variants, note }) {
  const grammar = [...PARTS, ...GENDERS]
    .filter(([value]) => value && [part_of_speech, gender].includes(value))
    .map(([, label]) => label.toLowerCase());
  const facts = [domain, ...grammar].filter(Boolean);
  return [
    facts.length > 0 && h("small", { dir: "auto" }, facts.join(" · ")),
    synonyms.length > 0 && h("small", {}, "Synonyms: ", h("bdi", {}, synonyms.join(", "))),
    variants.length > 0 && h("small", {}, "Also: ", h("bdi", {}, variants.join(", "))),
    note !== "" && h("small", { dir: "auto" }, note),
  ];
}

/** @param {App} app */
export async function termsPage(app) {
  const { memoryPage } = await import("./memory.js"); // The editor needs only the dialog.
  return memoryPage(app, {
    noun: "term",
    glossary: true,
    heading: "Details",
    describe,
    list: api.terms,
    add: (done) => termDialog(app.session.languages, {}, done),
    edit: (term, done) => termDialog([term], term, done),
    remove: api.removeTerm,
    nothing: "The engine uses or suggests these terms. Add one here, or with Ctrl+G in a segment.",
    deletion: "The engine no longer uses it.",
    readable: "TBX, CSV, TSV or xlsx.",
    writable: [
      ["csv", "CSV"],
      ["tsv", "TSV"],
      ["tbx", "TBX"],
      ["tmx", "TMX: only sources and targets"],
    ],
  });
}
