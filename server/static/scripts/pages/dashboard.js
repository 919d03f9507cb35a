// How much editing the suggestions need, and how fast the work goes.

import { api } from "../shell/api.js";
import { choice, h, show, table } from "../shell/dom.js";
import { documentName, duration, number, percent } from "../shell/format.js";
import { lineChart } from "./chart.js";
import { savingsSection } from "./savings.js";

const known = (value, format) => (value === null ? "–" : format(value));

/** @param {Api["Effort"]} total */
function figures(total) {
  const entries = [
    ["Segments", number(total.segments)],
    ["Source words", number(total.words)],
    ["Editing time", duration(total.seconds)],
    ["Edit rate", known(total.edit_rate, percent)],
    ["Words per hour", known(total.words_per_hour, number)],
    ["Rating, of 4", known(total.rating, (mean) => mean.toFixed(1))],
  ];
  const figure = ([name, value]) => h("div.sheet", {}, h("dt", {}, name), h("dd", {}, value));
  return h("dl.figures", {}, entries.map(figure));
}

/** @param {Api["Effort"][]} course */
function charts(course) {
  let segments = 0;
  const ends = course.map((stretch) => (segments += stretch.segments));
  const points = (measure) =>
    course.map((it, index) => [ends[index], it[measure]]).filter(([, value]) => value !== null);
  return h(
    "div.halves",
    {},
    lineChart({
      title: "Edit rate",
      meaning: "Word edits to the suggestion, per word of the result. Lower is better.",
      points: points("edit_rate"),
      format: percent,
      least: 0.01,
    }),
    lineChart({
      title: "Words per hour",
      meaning: "Source words per hour of editing, with idle time left out.",
      points: points("words_per_hour"),
      format: number,
      least: 1,
    }),
  );
}

// The server gives the id as the name where it knows no other.
const nameOf = ({ id, name }) => (name === id ? documentName(id, {}) : name) || "(unnamed)";

/**
 * @param {string} title
 * @param {Api["Group"][]} groups
 */
function breakdown(title, kind, groups) {
  const cell = (text) => h("td", {}, h("bdi", {}, text));
  const row = (group) => {
    const { segments, seconds, edit_rate, words_per_hour } = group.effort;
    const cells = [
      nameOf(group),
      number(segments),
      duration(seconds),
      known(edit_rate, percent),
      known(words_per_hour, number),
    ];
    return h("tr", {}, cells.map(cell));
  };
  const headings = [kind, "Segments", "Time", "Edit rate", "Words per hour"];
  return h("section.sheet.breakdown", {}, h("h2", {}, title), table(headings, groups.map(row)));
}

/** @param {Api["Statistics"]} statistics */
function report({ total, course, documents, translators, reviewers }, savings) {
  if (!total.segments) {
    const advice = "Confirm a few segments, and their edit rate and speed are plotted here.";
    return h("div.sheet.empty", {}, h("h2", {}, "Nothing to show yet"), h("p", {}, advice));
  }
  const tables = [
    breakdown("By document", "Document", documents),
    breakdown("By translator", "Translator", translators),
    reviewers.length > 0 && breakdown("By reviewer", "Reviewer", reviewers),
  ];
  return [figures(total), savings(), charts(course), h("div.halves", {}, tables)];
}

/** @param {App} app */
export async function dashboardPage({ outbox, signal }) {
  await outbox.flush();
  const everything = await api.statistics({});
  const body = h("div.report");
  const chosen = {};
  let measuring = new AbortController();
  let turn = 0;

  function savings() {
    measuring.abort();
    measuring = new AbortController();
    return savingsSection(chosen, AbortSignal.any([signal, measuring.signal]));
  }

  async function load() {
    const mine = ++turn;
    const present = (content) => mine === turn && show(body, content());
    await api.statistics(chosen).then(
      (statistics) => present(() => report(statistics, savings)),
      (error) => present(() => failure(error)),
    );
  }

  function failure({ message }) {
    const again = h("button", { onclick: load }, "Try again");
    const content = [h("h2", {}, "These figures did not load"), h("p", {}, message), again];
    return h("div.sheet.empty", { role: "alert" }, content);
  }

  function filter(scope, label, groups) {
    function onchange({ target }) {
      chosen[scope] = groups[target.value]?.id;
      history.replaceState(chosen, ""); // It outlasts a reload.
      load();
    }
    const index = groups.findIndex(({ id }) => id === history.state?.[scope]);
    chosen[scope] = groups[index]?.id;
    const options = [["all", `All ${scope}s`], ...groups.map(nameOf).entries()];
    return choice({ "aria-label": label, onchange }, options, index);
  }

  const header = h(
    "header",
    {},
    h("h1", {}, "Dashboard"),
    filter("document", "Document", everything.documents),
    filter("translator", "Translator", everything.translators),
  );
  if (Object.values(chosen).some((id) => id !== undefined)) await load();
  else show(body, report(everything, savings));
  return { title: "Dashboard", element: h("div.page", {}, header, body) };
}
