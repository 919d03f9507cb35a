// A report in brief, for the dialogs that download.

import { h } from "../shell/dom.js";
import { count, number } from "../shell/format.js";
import { standing } from "./findings.js";
import { showWhenReady } from "./lists.js";

const MOST_LISTED = 50;

/**
 * `report` is promised. `linkTo` takes a row, and gives a control that leads to its segment.
 * @param {Promise<Api["Report"]>} report
 */
export function findingsSummary(report, linkTo) {
  function summary({ flagged }) {
    const faulty = flagged.filter(({ findings }) => standing(findings).length);
    if (!faulty.length) return h("p.hint", {}, "The checks found nothing.");
    const isSerious = ({ findings }) => standing(findings).some((finding) => finding.serious);
    const listed = faulty
      .toSorted((a, b) => Number(isSerious(b)) - Number(isSerious(a)))
      .slice(0, MOST_LISTED);
    const entry = ({ row, findings }) =>
      h(
        "li",
        {},
        linkTo(row),
        " ",
        standing(findings)
          .map((it) => it.message)
          .join(" "),
      );
    return h(
      "div.question",
      {},
      h("p", {}, `The checks found something in ${count(faulty.length, "segment")}:`),
      h("ul", {}, listed.map(entry)),
      faulty.length > listed.length &&
        h("p", {}, `And ${number(faulty.length - listed.length)} more.`),
    );
  }
  const element = h("div", { role: "status" });
  showWhenReady(element, "Checking…", report.then(summary));
  return element;
}
