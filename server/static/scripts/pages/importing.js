// The dialog that imports a file into the memory.

import { api } from "../shell/api.js";
import { openDialog, Question } from "../shell/dialog.js";
import { choice, h, labelled, show } from "../shell/dom.js";
import { withEncoding } from "../shell/encoding.js";
import { languageName, number, timeLeft } from "../shell/format.js";
import { unlessInterrupted } from "../shell/interruptions.js";
import { notify, reporting } from "../shell/notices.js";
import { randomName } from "../shell/tabs.js";
import { previewOf, summary } from "./imports.js";
import { languagesField } from "./languages.js";

const ASK_EVERY = 400;

/** @param {string} code */
const language = (code) => [code, `${languageName(code)}: ${code}`];
/**
 * @param {string} heading
 * @param {number} index
 */
const column = (heading, index) => [index + 1, heading];

// The fields that the server may ask for: each one's label, and the option for each value.
const CHOICES = {
  source_lang: ["Source language", language],
  target_lang: ["Target language", language],
  source_column: ["Source column", column],
  target_column: ["Target column", column],
};

function choiceField([name, values]) {
  const [label, option] = CHOICES[name];
  const options = [["", "Choose…"], ...values.map(option)];
  return labelled(label, choice({ name, required: true }, options));
}

/**
 * Columns that the server names by number had no header, as far as it could tell.
 * @param {string[]} columns
 */
function headerField(columns) {
  const options = [
    ["true", "Headings"],
    ["false", "A pair to learn"],
  ];
  const guess = String(columns.some((heading) => !/^\d+$/.test(heading)));
  return labelled("The first row holds", choice({ name: "header" }, options, guess));
}

/**
 * Import a file and report how far it has come. Closing the dialog undoes it, then `undone`.
 * @param {Task} task
 * @param {(...values: any[]) => any} undone
 */
async function importFile(fields, task, undone) {
  const id = randomName();
  let running = true;
  const cancel = reporting(async () => {
    await api.cancelImport(id);
    notify("The import was cancelled. Nothing of it was kept.");
    await undone();
  });

  async function follow() {
    // The server knows nothing of the import until the whole file has arrived.
    const job = await api.job(id).catch(() => null);
    if (!running) return;
    if (job?.total) {
      const { done, total, seconds_left } = job;
      const text = `Learning: ${number(done)} of ${number(total)}${timeLeft(seconds_left)}`;
      task.report(text, done / total);
    }
    setTimeout(follow, ASK_EVERY);
  }

  task.signal.addEventListener("abort", () => running && cancel());
  setTimeout(follow, ASK_EVERY);
  try {
    const text = `The page was left while ${fields.file.name} was being imported. Import it again to finish, or undo the import.`;
    return await unlessInterrupted(text, "#/memory", () => api.import({ ...fields, id }, task));
  } catch (error) {
    if (error.status === 0)
      error.message += " A part may have been learned. Import it again to finish.";
    throw error;
  } finally {
    running = false;
  }
}

/**
 * `done` is called when the memory has changed.
 * @param {{ noun: string, glossary: boolean, readable: string }} kind
 * @param {Languages[]} pairs
 * @param {(...values: any[]) => any} done
 */
export function importDialog({ noun, glossary, readable }, pairs, done) {
  const choices = h("div.side-by-side", { hidden: true });
  const onchange = () => (show(choices).hidden = true); // They were about another file or pair.
  const input = h("input", { type: "file", name: "file", required: true, onchange });

  const second = h("input", { type: "file", name: "translation", onchange });
  const pairing = "If the file is a document, such as a Word file: their sentences are aligned.";

  /** @returns {never} */
  function ask(error) {
    if (!error.body?.choices) throw error;
    const fields = Object.entries(error.body.choices);
    for (const [name] of fields) choices.querySelector(`[name=${name}]`)?.parentElement.remove();
    choices.append(...fields.map(choiceField));
    const columns = error.body.choices.source_column;
    if (columns && !choices.querySelector("[name=header]")) choices.append(headerField(columns));
    choices.hidden = false;
    choices.querySelector(":invalid").closest("select").focus();
    throw new Question("This file can be read in more than one way. Choose above.", "Import");
  }

  let previewing = false;
  function preview() {
    previewing = true;
    input.form.requestSubmit();
    previewing = false;
  }

  const overwrite = h("input", { type: "checkbox", name: "overwrite", value: "true" });
  openDialog({
    title: `Import ${noun}s`,
    body: [
      labelled("File", input, readable),
      !glossary && labelled("Its translation (optional)", second, pairing),
      h("div", { onchange }, languagesField(pairs)),
      choices,
      h("label.checkbox", {}, overwrite, "Replace even what was corrected here more recently"),
      h("div", {}, h("button", { onclick: preview }, "Preview")),
    ],
    action: "Import",
    async submit({ pair, translation, ...form }, task) {
      const chosen = translation?.name && { translation };
      const fields = { glossary, ...pairs[pair], ...form, ...chosen };
      const files = [...input.files, ...second.files];
      const send = (request) =>
        withEncoding(files, (more) => request({ ...fields, ...more })).catch(ask);
      if (previewing) {
        const found = await send((all) => api.previewImport(all, task));
        throw new Question(summary("It would learn", found), "Import", previewOf(found));
      }
      const report = await send((all) => importFile(all, task, done));
      notify(summary("Learned", report), { error: report.warnings.length > 0 });
      await done();
    },
  });
}
