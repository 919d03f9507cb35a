// What a workspace shows before it has a project.

import { documentAddress } from "../shell/addresses.js";
import { api } from "../shell/api.js";
import { h } from "../shell/dom.js";
import { reporting } from "../shell/notices.js";

const STEPS = [
  ["Correct a suggestion", "Edit the first segment until it reads as you would have written it."],
  ["Confirm it", "Ctrl+Enter stores the segment, and the engine learns from it at once."],
  ["Watch the next one", "It is translated again, and shows which phrases it has from you."],
];

/**
 * @param {Api["Session"]} session
 * @param {AbortSignal} signal
 */
export function welcome({ has_sample }, signal) {
  const step = ([name, how]) => h("li", {}, h("strong", {}, name), h("span", {}, how));
  let creating = null;
  const onclick = reporting(async () => {
    creating ??= api.createSample().finally(() => (creating = null));
    const sample = await creating;
    if (!signal.aborted) location.hash = documentAddress(sample.id);
  });
  return h(
    "div.empty",
    {},
    h("h2", {}, "A translation engine that learns as you work"),
    h(
      "p",
      {},
      "Drop your files here to start a project. Each segment you confirm improves the next.",
    ),
    h("ol.steps", {}, STEPS.map(step)),
    has_sample && h("button.primary", { onclick }, "Try the sample"),
  );
}
