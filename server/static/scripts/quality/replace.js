// Find and replace in all of a project's translations.

import { projectFrame } from "../projects/frame.js";
import { api as projects } from "../shell/api.js";
import { choice, h, labelled, show, spoken, table } from "../shell/dom.js";
import { count, languageName, number } from "../shell/format.js";
import { notify } from "../shell/notices.js";
import { api } from "./api.js";
import { placeCell, placeName, showWhenReady, sourceCell, targetText } from "./lists.js";
import { once, outcome, rewriteHistory } from "./rewrites.js";

const OPTIONS = [
  ["match_case", "Match case"],
  ["whole_words", "Whole words"],
  ["is_regex", "Regular expression"],
];

/**
 * Each is a label, and the fields that narrow a search to it.
 * @param {Api["ShownProject"]} project
 * @returns {any[][]}
 */
function scopesOf({ documents }) {
  const languages = [...new Set(documents.map((it) => it.target_lang))];
  return [
    ...languages.map((lang) => [`All files in ${languageName(lang)}`, { target_lang: lang }]),
    ...(languages.length > 1 ? [["All files in all languages", {}]] : []),
    ...documents.map((it) => [`${it.name} (${languageName(it.target_lang)})`, { document: it.id }]),
  ];
}

/**
 * `replace` takes the places that are to be spared.
 * @param {Api["redraft__projects__revision__searching__Preview"]} preview
 */
function previewOf({ segments, places, approvals, listed }, replace) {
  const status = (text) => h("p", { role: "status" }, text);
  if (!segments) return status("No translation has that.");
  const boxes = listed.map(({ row }) =>
    h("input", { type: "checkbox", checked: true, "aria-label": `Replace in ${placeName(row)}` }),
  );
  const spared = () => listed.filter((_, n) => !boxes[n].checked).map(({ row }) => row);
  const onclick = once(() => replace(spared().map((row) => [row.document, row.position])));
  const button = h("button.primary", { onclick });
  function update() {
    show(button, `Replace in ${count(segments - spared().length, "segment")}`);
    button.disabled = spared().length === segments;
  }
  update();
  const rows = listed.map(({ row, after, loses_approval }, n) => {
    const target = h(
      "td.name",
      {},
      targetText(row, after),
      loses_approval && h("small", {}, "Loses its approval"),
    );
    return h("tr", {}, h("td.tools", {}, boxes[n]), placeCell(row), sourceCell(row), target);
  });
  const found = `Found ${count(places, "time")} in ${count(segments, "segment")}.`;
  const cut = segments > listed.length ? ` The first ${number(listed.length)} are listed.` : "";
  const headings = [spoken("Replace"), "Segment", "Source", "Translation"];
  return [
    h("div.filters", {}, status(found + cut), button),
    approvals > 0 &&
      h("p.question", {}, `${count(approvals, "approved segment")} will need approving again.`),
    h("div.sheet.list.segments", { onchange: update }, table(headings, rows)),
  ];
}

/**
 * `lang` is the target language to start with.
 * @param {App} app
 * @param {string} id
 * @param {string} lang
 */
export async function replacePage({ signal, outbox }, id, lang) {
  const project = await projects.project(id);
  const scopes = scopesOf(project);
  const first = Math.max(
    0,
    scopes.findIndex(([, scope]) => lang && scope.target_lang === lang),
  );
  const scope = choice(
    {},
    scopes.map(([label], n) => [n, label]),
    first,
  );
  const input = (more) => h("input", { maxlength: 500, dir: "auto", ...more });
  const [find, replacement] = [input({ required: true }), input()];
  const boxes = OPTIONS.map(([name]) => h("input", { type: "checkbox", name }));
  const results = h("div.report");
  const history = rewriteHistory(id, forget);
  let searching = new AbortController();

  /** A preview must not outlive the search that it shows. */
  function forget() {
    searching.abort();
    show(results);
    if (document.activeElement === document.body) find.focus();
  }

  async function onsubmit(event) {
    event.preventDefault();
    forget();
    searching = new AbortController();
    const search = {
      find: find.value,
      replace: replacement.value,
      ...Object.fromEntries(boxes.map((box) => [box.name, box.checked])),
      ...scopes[scope.value]?.[1],
    };
    const replace = (seen) => async (spared) => {
      notify(outcome(await api.replace(id, { ...search, seen, spared })));
      forget();
      await history.refresh();
    };
    const until = AbortSignal.any([signal, searching.signal]);
    const found = outbox.flush().then(() => api.find(id, search, until));
    const own = h("div.report");
    show(results, own);
    showWhenReady(
      own,
      "Searching…",
      found.then((it) => previewOf(it, replace(it.seen))),
    );
  }

  const hint = "With a regular expression, $1 is its first group. Tags always stay whole.";
  const form = h(
    "form.sheet.search",
    { onsubmit, oninput: forget, "aria-label": "Find and replace" },
    h(
      "div.side-by-side",
      {},
      labelled("Find in the translations", find),
      labelled("Replace with", replacement),
      labelled("Where", scope),
    ),
    h(
      "div.filters",
      {},
      h(
        "div.options",
        {},
        boxes.map((box, n) => h("label.checkbox", {}, box, OPTIONS[n][1])),
      ),
      h("button.primary", { type: "submit" }, "Preview"),
    ),
    h("p.hint", {}, hint),
  );
  await history.refresh();
  const element = projectFrame(project, form, results, history.element);
  return { title: `Replace · ${project.name}`, element, shown: () => find.focus() };
}
