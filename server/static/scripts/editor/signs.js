// The small signs in a row's status: that it repeats, has comments, or has a colleague in it.

import { h, spoken } from "../shell/dom.js";
import { count } from "../shell/format.js";
import { icon } from "../shell/icons.js";
import { avatar, personName } from "../shell/people.js";

/**
 * @param {string} kind
 * @param {string} title
 */
const sign = (kind, title, ...content) => h(`span.sign.${kind}`, { title }, content, spoken(title));

/** @param {Segment} segment */
export function signs({ repeated, visitors, stored: { exception, comments } }) {
  const shown = h("span", { "aria-hidden": "true" }, comments);
  return [
    repeated && !exception && sign("repeated", "Repetition", icon("repeat")),
    repeated && exception && sign("exception", "Exception to its repetitions", icon("apart")),
    comments > 0 && sign("commented", count(comments, "open comment"), icon("comment"), shown),
    visitors.map((name) => sign("visitor", `${personName(name)} is here`, avatar(name))),
  ];
}
