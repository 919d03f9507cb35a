// The dialogs that change a project. Each calls `done` once it has.

import { api } from "../shell/api.js";
import { openDialog, Question } from "../shell/dialog.js";
import { choice, h, labelled } from "../shell/dom.js";
import { languageName } from "../shell/format.js";
import { changesTo } from "./changes.js";
import { dueField } from "./creating.js";
import { addFiles, filesField } from "./files.js";
import { TeamField } from "./team.js";

const WHAT_STAYS = "What the engine learned from them stays.";

/** @param {Api["ShownProject"]} project */
function nameInput({ name }) {
  return h("input", { name: "name", value: name, required: true, maxlength: 255, dir: "auto" });
}

/**
 * @param {Api["ShownProject"]} project
 * @param {(...values: any[]) => any} done
 */
export function renameDialog(project, done) {
  const name = nameInput(project);
  openDialog({
    title: "Rename the project",
    body: labelled("Name", name),
    action: "Rename",
    submit: (form, task) =>
      api
        .changeProject(project.id, { name: form.name, seen: { name: project.name } }, task)
        .then(done),
  });
  name.select();
}

/**
 * @param {Api["ShownProject"]} project
 * @param {Languages[]} pairs
 * @param {(...values: any[]) => any} done
 */
export function editDialog(project, pairs, done) {
  const team = new TeamField(pairs, project.source_lang, project.assignments);
  const name = labelled("Name", nameInput(project));
  let agreed = "";
  /** @type {Api["ProjectFields"]} */
  let seen = { name: project.name, due: project.due, assignments: project.assignments };
  openDialog({
    title: "Edit the project",
    body: [h("div.side-by-side", {}, name, dueField(project.due)), team.element],
    action: "Save",
    async submit(form, task) {
      const { assignments } = team;
      const isKept = (lang) => assignments.some((it) => it.target_lang === lang);
      const dropped = project.assignments.map((it) => it.target_lang).filter((it) => !isKept(it));
      const names = dropped.map(languageName).join(" and ");
      if (names && names !== agreed) {
        agreed = names;
        throw new Question(
          `The translations into ${names} will go. ${WHAT_STAYS}`,
          "Delete and save",
        );
      }
      const change = changesTo(project, { name: form.name, due: form.due || null, assignments });
      await api.changeProject(project.id, { ...change, seen }, task).catch((error) => {
        if (error.status !== 409) throw error;
        seen = {};
        throw new Question(`${error.message} Replace that?`, "Replace");
      });
      for (const lang of dropped) await api.removeLanguage(project.id, lang);
      await done();
    },
  });
}

/**
 * @param {Api["ShownProject"]} project
 * @param {(...values: any[]) => any} done
 */
export function addFilesDialog(project, done, dropped = null) {
  const files = filesField(dropped);
  openDialog({
    title: "Add files",
    body: files.element,
    action: "Add",
    submit: (_, task) => addFiles(project.id, files.input.files, task).finally(done),
  });
}

/**
 * @param {string} name
 * @param {string} what
 */
function deletion(name, what, remove, ...fields) {
  const body = [h("p", {}, `${what} ${WHAT_STAYS}`), fields];
  openDialog({ title: `Delete “${name}”?`, body, action: "Delete", danger: true, submit: remove });
}

/**
 * @param {Api["ShownProject"]} project
 * @param {Outbox} outbox
 * @param {(...values: any[]) => any} done
 */
export function deleteDialog(project, outbox, done) {
  deletion(project.name, "Its files go, with their translations and comments.", async () => {
    await api.deleteProject(project.id);
    for (const { id } of project.documents) outbox.discard(id);
    await done();
  });
}

/**
 * Bilingual files of one name are each a language's own. Any other file is one for all of them.
 * @param {Api["ShownProject"]} project
 * @param {Api["Header"]} header
 * @param {Outbox} outbox
 * @param {(...values: any[]) => any} done
 */
export function deleteFileDialog(project, header, outbox, done) {
  const namesakes = project.documents.filter((it) => it.name === header.name);
  const options = [
    ["all", "In all languages"],
    ["one", `Only in ${languageName(header.target_lang)}`],
  ];
  const where = choice({ name: "where" }, options, header.is_bilingual ? "one" : "all");
  async function remove() {
    for (const { id } of where.value === "all" ? namesakes : [header]) {
      await api.deleteDocument(id);
      outbox.discard(id);
    }
    await done();
  }
  deletion(
    header.name,
    "Its translations go.",
    remove,
    namesakes.length > 1 && labelled("Delete it", where),
  );
}
