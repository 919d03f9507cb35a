// The ways to start a project.

import { languagesField } from "../pages/languages.js";
import { documentAddress, projectAddress } from "../shell/addresses.js";
import { api } from "../shell/api.js";
import { openDialog } from "../shell/dialog.js";
import { choice, h, labelled } from "../shell/dom.js";
import { languageName } from "../shell/format.js";
import { notify } from "../shell/notices.js";
import { addFiles, filesField } from "./files.js";
import { TeamField } from "./team.js";

/**
 * @param {string} [value]
 */
export function dueField(value) {
  const input = h("input", {
    type: "date",
    name: "due",
    min: "2000-01-01",
    max: "9999-12-31",
    value,
  });
  return labelled("Due (optional)", input);
}

function domainField() {
  const input = h("input", { name: "domain", maxlength: 255, placeholder: "legal, software, …" });
  return labelled("Domain (optional)", input);
}

async function takeBack({ id }) {
  await api.deleteProject(id).catch((error) => {
    if (error.status !== 404) throw error;
  });
}

/** @param {Api["Session"]} session */
export function newProjectDialog({ languages: pairs }, dropped = null) {
  const files = filesField(dropped);
  const name = h("input", { name: "name", maxlength: 255, dir: "auto" });
  const suggestName = () => (name.placeholder = files.input.files[0]?.name ?? "");
  files.input.addEventListener("change", suggestName);
  suggestName();
  const sources = [...new Set(pairs.map((pair) => pair.source_lang))];
  const team = new TeamField(pairs, sources[0]);
  const source = choice(
    { name: "source_lang", onchange: () => team.offer(source.value) },
    sources.map((code) => [code, languageName(code)]),
  );
  let leftover = null; // A project that a failed attempt could not take back.
  openDialog({
    title: "New project",
    body: [
      files.element,
      h("div.side-by-side", {}, labelled("Name", name), labelled("Source language", source)),
      team.element,
      h("div.side-by-side", {}, dueField(), domainField()),
    ],
    action: "Create",
    async submit(form, task) {
      const { assignments } = team;
      const named = { name: form.name.trim() || name.placeholder.slice(0, 255) };
      if (leftover) await takeBack(leftover);
      leftover = null;
      const project = await api.createProject({
        ...form,
        ...named,
        due: form.due || null,
        assignments,
      });
      const added = await addFiles(project.id, files.input.files, task).catch(async (error) => {
        leftover = project;
        await takeBack(project).then(
          () => task.signal.aborted && notify("Cancelled. No project was made."),
          () =>
            notify(
              `The project “${project.name}” was left unfinished. Press Create again, or delete it.`,
              { error: true },
            ),
        );
        throw error;
      });
      // Whoever opens one file for no one else wants to translate it.
      const [{ translator, reviewer }] = assignments;
      const isPlain =
        files.input.files.length * assignments.length === 1 &&
        !translator &&
        !reviewer &&
        !added[0].package;
      location.hash = isPlain ? documentAddress(added[0].id) : projectAddress(project.id);
    },
  });
}

/** @param {Languages[]} pairs */
export function pasteDialog(pairs) {
  const text = h("textarea", { rows: 9, required: true, dir: "auto" });
  const title = h("input", { value: "Pasted text", required: true, maxlength: 200, dir: "auto" });
  const fields = h("div.side-by-side", {}, languagesField(pairs), domainField());
  openDialog({
    title: "Paste text",
    body: [labelled("Text", text), labelled("Name", title), fields],
    action: "Start translating",
    async submit({ domain, pair }, task) {
      const typed = title.value.trim();
      if (!typed) throw new Error("Give the document a name.");
      // The server tells a format by its extension, and a text called `notes.po` is still plain.
      const name = /\.(?!txt$)[a-z]\w*$/i.test(typed) ? `${typed}.txt` : typed;
      const file = new File([text.value], name);
      const added = await api.createDocument({ file, name, domain, ...pairs[pair] }, task);
      location.hash = documentAddress(added.id);
    },
  });
}
