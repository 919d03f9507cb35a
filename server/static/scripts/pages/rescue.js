// What was typed into a document or a segment that has been deleted elsewhere.

import { copyText, h, labelled } from "../shell/dom.js";
import { notify } from "../shell/notices.js";

/**
 * @param {Outbox} outbox
 * @param {string} documentId
 * @param {string} heading
 */
export function rescuePage(outbox, documentId, heading = "This document has been deleted") {
  const texts = outbox
    .lanesOf(documentId)
    .toSorted((a, b) => a.number - b.number)
    .map((lane) => lane.changes.at(-1).target);
  const area = h("textarea", { rows: 5, readonly: true, dir: "auto" }, texts.join("\n"));

  const copy = () => copyText(area) && notify("Copied.");

  function discard() {
    outbox.discard(documentId);
    location.hash = "#/";
  }

  const buttons = [
    h("button", { onclick: discard }, "Discard"),
    h("button.primary", { onclick: copy }, "Copy"),
  ];
  const element = h(
    "div.page",
    {},
    h("h1", {}, heading),
    labelled("What you typed", area, "It stays in this browser until you discard it."),
    h("div.buttons", {}, buttons),
  );
  return { title: heading, element };
}
