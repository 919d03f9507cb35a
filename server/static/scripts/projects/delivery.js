// The one dialog before every download, which says first what is unfinished or wrong.

import { api as quality } from "../quality/api.js";
import { findingsSummary } from "../quality/summary.js";
import { documentAddress } from "../shell/addresses.js";
import { api } from "../shell/api.js";
import { openDialog } from "../shell/dialog.js";
import { choice, h, labelled, show } from "../shell/dom.js";
import { count } from "../shell/format.js";

const PACKAGED = "For the agency’s return package, press Download on the project’s page.";
const segments = (number) => count(number, "segment");

/** @param {Api["Readiness"]} readiness */
function caveats({ untouched, drafts, outdated, rejected, unread, unapproved, omissible }) {
  const counting = "a suggestion counts only once you edit or confirm it";
  const lines = [
    untouched > 0 && `${segments(untouched)} will stay untranslated: ${counting}.`,
    drafts > 0 && `Not confirmed yet: ${segments(drafts)}.`,
    rejected > 0 && `Sent back, and not mended yet: ${segments(rejected)}.`,
    unread > 0 && `Confirmed by their score, and read by no one: ${segments(unread)}.`,
    unapproved > 0 && `Not approved yet: ${segments(unapproved)}.`,
    outdated > 0 &&
      `The source has changed in ${segments(outdated)}, which will stay untranslated.`,
  ].filter(Boolean);
  const option = (name, label) =>
    h("label.checkbox", {}, h("input", { type: "checkbox", name }), label);
  const fallback = "so that the app falls back on another language";
  return [
    lines.length > 0 &&
      h(
        "div.question",
        {},
        lines.map((line) => h("p", {}, line)),
      ),
    outdated > 0 && option("outdated", "Use the translations of the older source there"),
    omissible > 0 &&
      option("finished_only", `Leave out ${count(omissible, "unfinished string")}, ${fallback}`),
  ];
}

/** @param {Api["Row"]} row */
function linkTo({ document: id, name, target_lang, position, number }) {
  return h(
    "a",
    { href: `${documentAddress(id)}/${position + 1}` },
    `${name} (${target_lang}), ${number}`,
  );
}

/** @param {Outbox} outbox */
function deliveryDialog(outbox, documents, { title, about, readiness, report, link, download }) {
  const state = h("div");
  const sent = outbox.flushAll();
  const ready = sent.then(() => readiness()).then((counts) => show(state, caveats(counts)));
  ready.catch(() => {}); // The findings say why the server has not answered.
  return openDialog({
    title,
    body: [about, state, findingsSummary(sent.then(report), link)],
    action: "Download",
    async submit(form, task) {
      await outbox.flushAll();
      for (const { id, name } of documents) {
        const [lane] = outbox.lanesOf(id);
        if (lane)
          throw new Error(
            `Segment ${lane.number} is not stored yet${documents.length > 1 ? `, in ${name}` : ""}.`,
          );
        if (outbox.holds(id))
          throw new Error(`Another tab has work on ${name} that is not stored yet.`);
      }
      task.report("Writing…");
      const choices = { outdated: "outdated" in form, finished_only: "finished_only" in form };
      await download({ format: form.format, ...choices }, task);
    },
  });
}

/**
 * `link` takes a row, and gives a control that leads to its segment. Returns what closes it.
 * @param {Api["Header"]} header
 * @param {Outbox} outbox
 * @param {(row: Api["Row"]) => HTMLElement} link
 */
export function downloadDocument(header, outbox, link = linkTo) {
  const formats = [
    ["original", header.format === "PDF" ? "A Word file" : `The file as it came: ${header.name}`],
    ["review", "A Word table for a reviewer"],
    ["tmx", "TMX: the confirmed segments"],
  ];
  return deliveryDialog(outbox, [header], {
    title: "Download",
    about: labelled("Format", choice({ name: "format" }, formats), header.package ? PACKAGED : ""),
    readiness: () => api.documentReadiness(header.id),
    report: () => quality.documentReport(header.id),
    link,
    download: (query, task) => api.downloadDocument(header.id, query, task),
  });
}

/**
 * @param {Api["ShownProject"]} project
 * @param {Outbox} outbox
 */
export function downloadProject({ id, documents }, outbox) {
  const packages = new Set(documents.map((it) => it.package));
  const folders = "A ZIP file with a folder for each language, and each file as it came.";
  const returned = [...packages].filter(Boolean).map((name) => `The return package for ${name}.`);
  const about = packages.size === 1 && returned.length ? returned : [folders, ...returned];
  deliveryDialog(outbox, documents, {
    title: "Download the project",
    about: h("p", {}, about.join(" ")),
    readiness: () => api.projectReadiness(id),
    report: () => quality.projectReport(id),
    link: linkTo,
    download: (query, task) => api.downloadProject(id, query, task),
  });
}
