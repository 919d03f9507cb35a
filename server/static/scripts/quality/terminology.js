// Terms that a project's source suggests. One click puts one in the glossary.

import { termDialog } from "../pages/terms.js";
import { projectFrame } from "../projects/frame.js";
import { api as shell } from "../shell/api.js";
import { h, show, spoken, table } from "../shell/dom.js";
import { count, languageName, number, writtenIn } from "../shell/format.js";
import { icon, iconButton } from "../shell/icons.js";
import { reporting } from "../shell/notices.js";
import { readable } from "../text/search.js";
import { api } from "./api.js";
import { announceBreaches } from "./breaches.js";
import { nothingFound, showWhenReady } from "./lists.js";

/** @param {Api["SuggestedTerm"]} term */
function termRow({ source, source_lang, target_lang, uses, example, translations, machine }) {
  const cell = h("div.options");
  const languages = { source_lang, target_lang };

  function added({ id, target }) {
    const remove = reporting(async () => {
      await shell.removeTerm(id);
      offer().querySelector("button").focus();
    });
    const undo = h(
      "button.small.quiet",
      { onclick: remove, "aria-label": `Undo ${source}` },
      "Undo",
    );
    show(
      cell,
      h("bdi", writtenIn(target_lang), target),
      h("span.badge", {}, "In the glossary"),
      undo,
    );
    undo.focus();
  }

  function adding(target, remark) {
    const onclick = reporting(async () => {
      const saved = await shell.saveTerm({ source, target, ...languages, seen: [] });
      added({ ...saved, target });
      announceBreaches({ ...saved, target }, translations.find((it) => it.text !== target)?.text);
    });
    const text = h("bdi", writtenIn(target_lang), target);
    const label = [spoken(`Add ${source} as `), text, h("small", {}, remark)];
    return h("button.small", { onclick }, icon("plus"), label);
  }

  function offer() {
    const target = translations[0]?.text ?? machine;
    const edit = () => termDialog([languages], { source, target }, added);
    return show(
      cell,
      translations.map((it) => adding(it.text, `${number(it.uses)}×`)),
      machine !== "" && adding(machine, "machine"),
      iconButton("pencil", `Add ${source} with another translation`, edit),
    );
  }

  return h(
    "tr",
    {},
    h("th", { scope: "row", ...writtenIn(source_lang) }, source),
    h("td", {}, number(uses)),
    h("td", {}, offer()),
    h("td.example", writtenIn(source_lang), readable(example)),
  );
}

/** @param {Api["SuggestedTerm"][]} terms */
function sections(terms) {
  const groups = new Map();
  for (const term of terms) {
    const kind = term.translations.length > 1 ? "translated inconsistently" : "likely terms";
    const title = `${languageName(term.target_lang)}: ${kind}`;
    groups.set(title, [...(groups.get(title) ?? []), term]);
  }
  const section = ([title, some]) =>
    h(
      "section.sheet.suggested",
      { "aria-label": title },
      h("div.term-bar", {}, h("h2", {}, title), h("small", {}, count(some.length, "term"))),
      h("div.scrolling", {}, table(["Term", "Uses", "Translations", "Example"], some.map(termRow))),
    );
  const why = "No phrase of the source comes often enough, or the glossary has them all.";
  return terms.length ? [...groups].map(section) : nothingFound("No terms to suggest", why);
}

/**
 * @param {App} app
 * @param {string} id
 */
export async function suggestedTermsPage({ signal }, id) {
  const project = await shell.project(id);
  const content = h("div.report");
  showWhenReady(content, "Looking for terms…", api.suggestedTerms(id, signal).then(sections));
  const hint =
    "Press a translation to put it in the glossary. Its count says how often the memory has it.";
  const element = projectFrame(project, h("p.hint", {}, hint), content);
  return { title: `New terms · ${project.name}`, element };
}
