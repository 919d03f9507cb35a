// What a row of the grid says of its segment at a glance: its match, its length, its findings.

import { h, spoken } from "../shell/dom.js";
import { count, percent } from "../shell/format.js";
import { icon } from "../shell/icons.js";
import { standing } from "./findings.js";

const CODE = /<[gx]_* id="\d+"\/?>|<\/g_*>/g; // A document's own, which takes no room.

export const characterCount = ({ text }) => [...text.replace(CODE, "")].length;

/**
 * A suggestion's findings show only while someone works on it.
 * @param {Segment} segment
 */
export const faultsOf = ({ target, findings }) => (target === null ? [] : standing(findings));

/** @param {Segment} segment */
export function badges(segment) {
  const { match, limit, expected } = segment;
  const [faults, length] = [faultsOf(segment), characterCount(segment)];
  const messages = faults.map((finding) => finding.message);
  return [
    match > 0 &&
      h("span.badge.plain.match", { title: "Best match" }, `${match}%`, spoken(" match")),
    expected > 0 &&
      h(
        "span.expected",
        { title: "Share of the words that is expected to be edited" },
        spoken("Expected edits: "),
        `~${percent(expected)}`,
      ),
    faults.length > 0 &&
      h(
        "span.badge.warning.faults",
        { title: messages.join("\n") },
        icon("alert"),
        h("span", { "aria-hidden": "true" }, faults.length),
        spoken(`${count(faults.length, "finding")}: ${messages.join(" ")}`),
      ),
    (length > 0 || limit !== null) &&
      h(
        limit !== null && length > limit ? "span.length.over" : "span.length",
        { title: "Characters", "data-unit": "chars" },
        limit === null ? length : `${length}/${limit}`,
        spoken(" characters"),
      ),
  ];
}
