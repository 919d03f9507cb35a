// The dialog that downloads a document, and says first what is wrong with it.

import { api as quality } from "../quality/api.js";
import { findingsSummary, sentBack } from "../quality/summary.js";
import { api } from "../shell/api.js";
import { openDialog } from "../shell/dialog.js";
import { choice, h, labelled } from "../shell/dom.js";
import { count } from "../shell/format.js";

/** `goTo` takes a segment that the translator wants to mend. */
export function downloadDialog(job, goTo) {
  const { document: header, segments, outbox } = job;
  const untouched = segments.filter((segment) => segment.target === null).length;
  const rejected = segments.filter((segment) => segment.state === "rejected").length;
  const formats = [
    ["original", `The file as it came: ${header.name}`],
    ["tmx", "TMX: the confirmed segments"],
  ];
  const caveat = [
    `${count(untouched, "segment")} will stay untranslated: `,
    "a suggestion counts only once you edit or confirm it.",
  ];
  function link({ position, number }) {
    const onclick = () => {
      close();
      if (job.at(position)) goTo(job.at(position));
    };
    return h("button.small", { onclick }, `Segment ${number}`);
  }
  const report = outbox.flush().then(() => quality.documentReport(header.id));
  const close = openDialog({
    title: "Download",
    body: [
      labelled("Format", choice({ name: "format" }, formats)),
      rejected > 0 && h("p.question", {}, sentBack(rejected)),
      untouched > 0 && h("p.hint", {}, caveat),
      findingsSummary(report, link),
    ],
    action: "Download",
    async submit({ format }, task) {
      await outbox.flush();
      const [lane] = outbox.lanesOf(header.id);
      if (lane) throw new Error(`Segment ${lane.number} is not stored yet.`);
      await api.downloadDocument(header.id, format, task);
    },
  });
}
