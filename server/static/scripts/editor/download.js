// The dialog that downloads a document, and says first what is wrong with it.

import { api } from "../shell/api.js";
import { openDialog } from "../shell/dialog.js";
import { choice, h, labelled } from "../shell/dom.js";
import { count, number } from "../shell/format.js";
import { tagFaults } from "../text/tags.js";

const MOST_LISTED = 50;

function faultsOf(draft) {
  if (!draft.target.trim()) return ["It is empty, and stays untranslated."];
  return tagFaults(draft, draft.target);
}

/** A confirmed segment has had its warning. A draft goes into the file without one. */
function faultyDrafts(segments, goTo) {
  const faulty = segments
    .filter((segment) => segment.target !== null && !segment.done)
    .map((draft) => [draft, faultsOf(draft)])
    .filter(([, faults]) => faults.length);
  if (!faulty.length) return null;
  const entry = ([draft, faults]) => {
    const link = h("button.small", { onclick: () => goTo(draft) }, `Segment ${draft.index + 1}`);
    return h("li", {}, link, " ", faults.join(" "));
  };
  const more = faulty.length - MOST_LISTED;
  return h(
    "div.question",
    {},
    h("p", {}, `Look at ${count(faulty.length, "draft")} first:`),
    h("ul", {}, faulty.slice(0, MOST_LISTED).map(entry)),
    more > 0 && h("p", {}, `And ${number(more)} more.`),
  );
}

/** `goTo` takes a segment that the translator wants to mend. */
export function downloadDialog({ document: header, segments, outbox }, goTo) {
  const untouched = segments.filter((segment) => segment.target === null).length;
  const formats = [
    ["original", `The file as it came: ${header.name}`],
    ["tmx", "TMX: the confirmed segments"],
  ];
  const caveat = [
    `${count(untouched, "segment")} will stay untranslated: `,
    "a suggestion counts only once you edit or confirm it.",
  ];
  const mend = (segment) => {
    close();
    goTo(segment);
  };
  const close = openDialog({
    title: "Download",
    body: [
      labelled("Format", choice({ name: "format" }, formats)),
      untouched > 0 && h("p.hint", {}, caveat),
      faultyDrafts(segments, mend),
    ],
    action: "Download",
    async submit({ format }, task) {
      await outbox.flush();
      const [lane] = outbox.lanesOf(header.id);
      if (lane) throw new Error(`Segment ${lane.position + 1} is not stored yet.`);
      await api.downloadDocument(header.id, format, task);
    },
  });
}
