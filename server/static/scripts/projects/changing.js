// The dialogs that change a project. Each calls `done` once it has.

import { api } from "../shell/api.js";
import { openDialog, Question } from "../shell/dialog.js";
import { h, labelled } from "../shell/dom.js";
import { languageName } from "../shell/format.js";
import { dueField } from "./creating.js";
import { addFiles, filesField } from "./files.js";
import { TeamField } from "./team.js";

const WHAT_STAYS = "What the engine learned from them stays.";

function nameInput({ name }) {
  return h("input", { name: "name", value: name, required: true, maxlength: 255, dir: "auto" });
}

export function renameDialog(project, done) {
  const name = nameInput(project);
  openDialog({
    title: "Rename the project",
    body: labelled("Name", name),
    action: "Rename",
    submit: (form, task) => api.changeProject(project.id, form, task).then(done),
  });
  name.select();
}

export function editDialog(project, pairs, done) {
  const team = new TeamField(pairs, project.source_lang, project.assignments);
  const name = labelled("Name", nameInput(project));
  let agreed = "";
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
      await api.changeProject(project.id, { ...form, due: form.due || null, assignments }, task);
      for (const lang of dropped) await api.removeLanguage(project.id, lang);
      await done();
    },
  });
}

export function addFilesDialog(project, done, dropped = null) {
  const files = filesField(dropped);
  openDialog({
    title: "Add files",
    body: files.element,
    action: "Add",
    submit: (_, task) => addFiles(project.id, files.input.files, task).finally(done),
  });
}

function deletion(name, what, remove) {
  const body = h("p", {}, `${what} ${WHAT_STAYS}`);
  openDialog({ title: `Delete “${name}”?`, body, action: "Delete", danger: true, submit: remove });
}

export function deleteDialog(project, outbox, done) {
  deletion(project.name, "Its files go, with their translations and comments.", async () => {
    await api.deleteProject(project.id);
    for (const { id } of project.documents) outbox.discard(id);
    await done();
  });
}

export function deleteFileDialog(project, name, outbox, done) {
  deletion(name, "Its translations into all languages go.", async () => {
    for (const { id } of project.documents.filter((it) => it.name === name)) {
      await api.deleteDocument(id);
      outbox.discard(id);
    }
    await done();
  });
}
