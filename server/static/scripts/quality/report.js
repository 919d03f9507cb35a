// The findings of all of a project's translations.

import { projectFrame } from "../projects/frame.js";
import { api as projects } from "../shell/api.js";
import { choice, h, show, table } from "../shell/dom.js";
import { count, languageName, number } from "../shell/format.js";
import { api } from "./api.js";
import { standing } from "./findings.js";
import {
  CHECKS,
  findingsList,
  nothingFound,
  placeCell,
  showAgain,
  showWhenReady,
  sourceCell,
  targetText,
} from "./lists.js";

const PAGE = 100;

/**
 * What a report has covered, in a sentence or three.
 * @param {Api["Report"]} report
 */
export function coverage({ checked, untouched, no_dictionary }) {
  return [
    `${count(checked, "segment")} checked.`,
    untouched > 0 && `${number(untouched)} not translated yet.`,
    no_dictionary.length > 0 &&
      `Spelling is not checked in ${no_dictionary.map(languageName).join(", ")}: ` +
        "the server has no dictionary.",
  ]
    .filter(Boolean)
    .join(" ");
}

class Report {
  #report;
  #all;
  #shown = PAGE;
  #listed = []; // A finding that is dismissed stays in its place until the list is made anew.
  #cells = new Map();
  #status = h("p.hint", { role: "status" });
  #list = h("div.report");

  /** @param {Api["Report"]} report */
  constructor(report) {
    this.#report = report;
    this.#all = report.flagged.flatMap((it) => it.findings);
    this.kinds = choice({ "aria-label": "Show", onchange: () => this.#filter() }, []);
    this.element = [h("div.filters", {}, this.#status, this.kinds), this.#list];
    this.#count();
    this.#filter();
  }

  #count() {
    const [open, chosen] = [standing(this.#all), this.kinds.value];
    const ofKind = (check) => open.filter((finding) => finding.check === check).length;
    const kinds = Object.entries(CHECKS)
      .filter(([check]) => this.#all.some((finding) => finding.check === check))
      .map(([check, name]) => [check, `${name} (${number(ofKind(check))})`]);
    const options = [
      ["", `All findings (${number(open.length)})`],
      ...kinds,
      ["dismissed", `Dismissed (${number(this.#all.length - open.length)})`],
    ];
    show(this.kinds, [...choice({}, options, chosen).options]);
    this.kinds.value = chosen;
    show(this.#status, `${count(open.length, "finding")}. ${coverage(this.#report)}`);
  }

  #filter() {
    const kind = this.kinds.value;
    const fits = ({ check, dismissed }) =>
      kind === "dismissed" ? dismissed : !dismissed && ["", check].includes(kind);
    this.#listed = this.#report.flagged
      .map(({ row, findings }) => ({ row, findings: findings.filter(fits) }))
      .filter(({ findings }) => findings.length);
    this.#shown = PAGE;
    this.#show();
  }

  #show() {
    if (!this.#listed.length) return show(this.#list, nothingFound("No findings"));
    this.#cells.clear();
    const rows = this.#listed.slice(0, this.#shown).map(({ row, findings }) => {
      const cell = h("div", {}, findingsList(findings, this.#dismiss));
      this.#cells.set(cell, findings);
      return h("tr", {}, placeCell(row), sourceCell(row), h("td.name", {}, targetText(row), cell));
    });
    const more = () => {
      const first = this.#shown;
      this.#shown += PAGE;
      this.#show();
      this.#list.querySelectorAll(".place")[first].querySelector("a").focus();
    };
    show(
      this.#list,
      h("div.sheet.list.segments", {}, table(["Segment", "Source", "Translation"], rows)),
      this.#listed.length > this.#shown && h("button", { onclick: more }, "Show more"),
    );
  }

  #dismiss = async ({ id }, dismissed) => {
    await api.dismiss(id, dismissed);
    const isIt = (finding) => finding.id === id;
    for (const finding of this.#all.filter(isIt)) finding.dismissed = dismissed;
    for (const [cell, findings] of this.#cells) {
      if (findings.some(isIt)) showAgain(cell, findingsList(findings, this.#dismiss));
    }
    this.#count();
  };
}

/**
 * @param {App} app
 * @param {string} id
 */
export async function reportPage({ signal }, id) {
  const project = await projects.project(id);
  const content = h("div.report");
  const loading = api.projectReport(id, signal).then((report) => new Report(report).element);
  showWhenReady(content, "Checking…", loading);
  return { title: `Checks · ${project.name}`, element: projectFrame(project, content) };
}
