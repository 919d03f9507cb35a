// Downloading the open document.

import { downloadDocument } from "../projects/delivery.js";
import { h } from "../shell/dom.js";

/**
 * `goTo` takes a segment that the translator wants to mend.
 * @param {Job} job
 * @param {(segment: Segment) => void} goTo
 */
export function downloadDialog(job, goTo) {
  const close = downloadDocument(job.document, job.outbox, ({ position, number }) => {
    const onclick = () => {
      close();
      if (job.at(position)) goTo(job.at(position));
    };
    return h("button.small", { onclick }, `Segment ${number}`);
  });
}
