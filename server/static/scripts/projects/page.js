// A project's files, by target language.

import { documentAddress } from "../shell/addresses.js";
import { api } from "../shell/api.js";
import { h, show, spoken, table } from "../shell/dom.js";
import { languageName, number } from "../shell/format.js";
import { icon, iconButton } from "../shell/icons.js";
import { person } from "../shell/people.js";
import { progressBar } from "../shell/progress.js";
import { addFilesDialog, deleteFileDialog, editDialog } from "./changing.js";
import { downloadDocument, downloadProject } from "./delivery.js";
import { takeDroppedFiles } from "./files.js";
import { projectFrame } from "./frame.js";
import { reviewDialog } from "./reviewed.js";
import { versionDialog } from "./version.js";

const REFRESH_EVERY = 5000;

/**
 * @param {Api["Progress"]} progress
 * @param {boolean} hasReviewer
 */
function stage({ total, done, drafts, approved, rejected }, hasReviewer) {
  if (rejected) return h("span.badge.bad", {}, `${number(rejected)} sent back`);
  if (approved === total) return h("span.badge", {}, "Approved");
  if (done < total)
    return h("span.badge.plain", {}, done + drafts ? "In translation" : "Not started");
  return hasReviewer ? h("span.badge.info", {}, "In review") : h("span.badge", {}, "Translated");
}

/**
 * @param {App} app
 * @param {string} id
 */
export async function projectPage({ session, outbox, signal }, id) {
  const element = h("div");
  /** @type {Api["ShownProject"]} */
  let project = null;

  function file(header, hasReviewer) {
    const { name, version, progress } = header;
    const link = h("a", { href: documentAddress(header.id), dir: "auto" }, name);
    const download = () => downloadDocument(header, outbox);
    return h(
      "tr",
      {},
      h("td.name", {}, link, version > 1 && h("small", {}, `Version ${version}`)),
      h("td.stage", {}, stage(progress, hasReviewer)),
      h("td.tally", {}, progressBar(progress)),
      h(
        "td.tools",
        {},
        iconButton("download", `Download ${name}`, download),
        iconButton("upload", `New version of ${name}`, () => versionDialog(header, outbox, load)),
        iconButton("comment", `Take back a review of ${name}`, () =>
          reviewDialog(header, outbox, load),
        ),
        iconButton("trash", `Delete ${name}`, () =>
          deleteFileDialog(project, header, outbox, load),
        ),
      ),
    );
  }

  function language({ target_lang, translator, reviewer }) {
    const documents = project.documents.filter((it) => it.target_lang === target_lang);
    const role = (title, name) =>
      h("div", {}, h("dt", {}, title), h("dd", {}, name ? person(name) : "Anyone"));
    const people = h("dl.roles", {}, role("Translator", translator), role("Reviewer", reviewer));
    const headings = ["File", "Stage", "Progress", spoken("Actions")];
    const rows = documents.map((header) => file(header, reviewer !== ""));
    const nothing = h("div.empty", {}, h("p", {}, "Drop files here to add them."));
    return h(
      "section.sheet.list.language",
      { "aria-label": languageName(target_lang) },
      h("div.title", {}, h("h2", {}, languageName(target_lang)), people),
      rows.length ? table(headings, rows) : nothing,
    );
  }

  async function load() {
    await outbox.flush();
    render(await api.project(id));
  }

  /** Colleagues' progress shows by itself, but never by taking the focus from someone. */
  async function refresh() {
    const fresh = !document.hidden && (await api.project(id).catch(() => null));
    const isInUse = element.contains(document.activeElement) || document.querySelector("dialog");
    if (fresh && !isInUse && JSON.stringify(fresh) !== JSON.stringify(project)) render(fresh);
  }

  function render(fresh) {
    project = fresh;
    const button = (selector, symbol, label, onclick) =>
      h(selector, { onclick }, icon(symbol), label);
    const page = projectFrame(project, project.assignments.map(language));
    page.querySelector("header").append(
      button("button", "pencil", "Edit", () => editDialog(project, session.languages, load)),
      button("button", "plus", "Add files", () => addFilesDialog(project, load)),
      button("button.primary", "download", "Download", () => downloadProject(project, outbox)),
    );
    show(element, page);
  }

  await load();
  const timer = setInterval(
    () => (signal.aborted ? clearInterval(timer) : refresh()),
    REFRESH_EVERY,
  );
  takeDroppedFiles((files) => addFilesDialog(project, load, files), signal);
  return { title: project.name, element };
}
