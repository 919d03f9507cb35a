// Choosing among the server's language pairs in a form.

import { choice, labelled } from "../shell/dom.js";
import { languagePair } from "../shell/format.js";

/**
 * Its value is an index into `pairs`.
 * @param {Languages[]} pairs
 */
export function languagesField(pairs) {
  const options = pairs.map((pair, index) => [index, languagePair(pair)]);
  return labelled("Languages", choice({ name: "pair" }, options));
}
