// Which segments the grid lists.

import { characterCount, faultsOf } from "../quality/badges.js";
import { h } from "../shell/dom.js";

// By group, and then by value: a name, and what a segment must be to be listed.
const FILTERS = {
  Translation: {
    open: ["Not confirmed", (segment) => !segment.done],
    drafts: ["Drafts", (segment) => segment.state === "draft"],
    done: ["Confirmed", (segment) => segment.done],
    unread: ["Confirmed unread", (segment) => segment.state === "unread"],
    unstored: ["Not stored", (segment) => Boolean(segment.lane)],
  },
  Review: {
    unreviewed: ["To review", (segment) => segment.awaitsReview],
    rejected: ["Sent back", (segment) => segment.state === "rejected"],
    approved: ["Approved", (segment) => segment.approved],
    overruled: ["Changed in review", (segment) => segment.approved && segment.stored.overruled],
    commented: ["With open comments", (segment) => segment.stored.comments > 0],
  },
  Checks: {
    flagged: ["With findings", (segment) => faultsOf(segment).length > 0],
    serious: ["With serious findings", (segment) => faultsOf(segment).some((it) => it.serious)],
    limited: ["With a length limit", (segment) => segment.limit !== null],
    long: ["Over the limit", (segment) => characterCount(segment) > (segment.limit ?? Infinity)],
    longer: [
      "Longer than the source",
      (it) => characterCount(it) > characterCount({ text: it.source }),
    ],
  },
  "Expected edits": {
    light: ["Up to 10% edits", ({ expected }) => expected !== null && expected <= 0.1],
    medium: ["10–30% edits", ({ expected }) => expected > 0.1 && expected <= 0.3],
    heavy: ["Over 30% edits", ({ expected }) => expected > 0.3],
  },
  Match: {
    exact: ["100%", ({ match }) => match === 100],
    close: ["95–99%", ({ match }) => match >= 95 && match < 100],
    near: ["85–94%", ({ match }) => match >= 85 && match < 95],
    fuzzy: ["75–84%", ({ match }) => match >= 75 && match < 85],
    unmatched: ["No match", ({ match }) => !match],
  },
  Source: {
    repeated: ["Repetitions", (segment) => segment.repeated],
    revised: ["Changed or new", (segment) => segment.stored.former_source !== null],
  },
};

export function filterChoice(onchange) {
  const option = ([value, [name]]) => h("option", { value }, name);
  const group = ([label, filters]) => h("optgroup", { label }, Object.entries(filters).map(option));
  const all = h("option", { value: "all" }, "All segments");
  return h("select", { "aria-label": "Show", onchange }, all, Object.entries(FILTERS).map(group));
}

/** @param {string} value */
export const needsScores = (value) => value in FILTERS["Expected edits"];

/** @param {string} value */
export function filterOf(value) {
  return Object.values(FILTERS).find((group) => value in group)?.[value][1] ?? (() => true);
}
