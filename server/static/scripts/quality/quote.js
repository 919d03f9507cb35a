// A project's quote: its words or characters, by how nearly the memory has them.

import { projectFrame } from "../projects/frame.js";
import { api as projects } from "../shell/api.js";
import { choice, h, show, table } from "../shell/dom.js";
import { duration, languageName, number, percent } from "../shell/format.js";
import { icon } from "../shell/icons.js";
import { reporting } from "../shell/notices.js";
import { api } from "./api.js";
import { showWhenReady } from "./lists.js";

const BANDS = [
  ["total", "Total"],
  ["repetitions", "Repetitions"],
  ["exact", "Exact"],
  ["95-99", "95–99%"],
  ["85-94", "85–94%"],
  ["75-84", "75–84%"],
  ["new", "New"],
];
const UNITS = [
  ["words", "Words"],
  ["characters", "Characters"],
  ["segments", "Segments"],
];
const UNSPACED = /^(zh|ja|yue|cmn)(?![a-z])/i;

/** @param {number[]} hours */
const timeOf = (hours) =>
  hours.includes(null) ? "–" : duration(3600 * hours.reduce((sum, each) => sum + each, 0));

function summary(counts, hours) {
  const figure = (title, value, ...more) =>
    h("div.sheet", {}, h("dt", {}, title), h("dd", {}, number(value), more));
  const share = (title, band) =>
    figure(title, counts[band], " ", h("small", {}, percent(counts[band] / (counts.total || 1))));
  return h(
    "dl.figures",
    {},
    figure("Total", counts.total),
    share("Repetitions", "repetitions"),
    share("Exact", "exact"),
    share("Fuzzy", "fuzzy"),
    share("New", "new"),
    h("div.sheet", {}, h("dt", {}, "Expected time"), h("dd", {}, timeOf([hours]))),
  );
}

/**
 * @param {Api["Quote"]} quote
 * @param {string} unit
 */
function breakdown(quote, unit) {
  const line = (selector, name, language, figures, files) =>
    h(
      selector,
      {},
      h("th", { scope: "row" }, h("bdi", {}, name)),
      h("td", {}, language),
      BANDS.map(([band]) => h("td", {}, number(figures[unit][band]))),
      h("td", {}, timeOf(files.map((file) => file.hours))),
    );
  const languages = Object.entries(quote.languages);
  const filesIn = (lang) => quote.files.filter((file) => file.target_lang === lang);
  const rows = languages.map(([lang, figures]) => [
    filesIn(lang).map((file) => line("tr", file.name, languageName(lang), file.figures, [file])),
    line("tr.total", "All files", languageName(lang), figures, filesIn(lang)),
  ]);
  if (languages.length > 1)
    rows.push(line("tr.total", "All files", "All", quote.figures, quote.files));
  const headings = ["File", "Language", ...BANDS.map(([, title]) => title), "Time"];
  // A region that may scroll sideways must be in reach of the keyboard.
  const region = { role: "region", "aria-label": "The quote by file", tabindex: 0 };
  return h("div.sheet.quote", region, table(headings, rows));
}

/**
 * @param {App} app
 * @param {string} id
 */
export async function quotePage({ signal }, id) {
  const project = await projects.project(id);
  const [counted, content] = [h("div.report"), h("div.report")];
  const isUnspaced = UNSPACED.test(project.source_lang);
  const units = choice({ "aria-label": "Count" }, UNITS, isUnspaced ? "characters" : "words");
  const save = reporting(() => api.downloadQuote(id, { signal }));
  const hint = [
    "A repetition is a segment that came earlier in the project.",
    "Matches are with the memory as it is now, without this project's own work.",
    isUnspaced ? "Each Chinese or Japanese character counts as a word." : "",
  ];

  function present(quote) {
    const update = () =>
      show(
        counted,
        summary(quote.figures[units.value], quote.hours),
        breakdown(quote, units.value),
      );
    units.addEventListener("change", update);
    update();
    const time =
      quote.hours === null
        ? "The time is estimated once your team has post-edited 30 segments."
        : "The time is that of editing alone, at your team's own pace.";
    return [counted, h("p.hint", {}, [...hint, time].join(" "))];
  }

  showWhenReady(content, "Counting…", api.quote(id, signal).then(present));
  const download = h("button", { onclick: save }, icon("download"), "Download spreadsheet");
  const bar = h("div.filters", {}, h("h2", {}, "Quote"), units, download);
  return { title: `Quote · ${project.name}`, element: projectFrame(project, bar, content) };
}
