// The dialog that imports a file into the memory.

import { api } from "../shell/api.js";
import { openDialog, Question } from "../shell/dialog.js";
import { choice, h, labelled, show } from "../shell/dom.js";
import { languageName, number } from "../shell/format.js";
import { notify, reporting } from "../shell/notices.js";
import { randomName } from "../shell/tabs.js";
import { languagesField } from "./languages.js";

const ASK_EVERY = 400;

const language = (code) => `${languageName(code)}: ${code}`;

// The fields that the server may ask for: each one's label, and how its values are shown.
const CHOICES = {
  source_lang: ["Source language", language],
  target_lang: ["Target language", language],
  source_column: ["Source column", String],
  target_column: ["Target column", String],
};

function choiceField([name, values]) {
  const [label, describe] = CHOICES[name];
  const options = [["", "Choose…"], ...values.map((value) => [value, describe(value)])];
  return labelled(label, choice({ name, required: true }, options));
}

/** Import a file and report how far it has come. Closing the dialog undoes it, then `undone`. */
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
    const { done, total } = await api.importProgress(id).catch(() => ({}));
    if (!running) return;
    if (total) task.report(`Learning: ${number(done)} of ${number(total)}`, done / total);
    setTimeout(follow, ASK_EVERY);
  }

  task.signal.addEventListener("abort", () => running && cancel());
  setTimeout(follow, ASK_EVERY);
  try {
    return await api.import({ ...fields, id }, task);
  } finally {
    running = false;
  }
}

/** `done` is called when the memory has changed. */
export function importDialog({ noun, glossary, readable }, pairs, done) {
  const choices = h("div.side-by-side", { hidden: true });
  const onchange = () => (show(choices).hidden = true); // They were about another file.
  const input = h("input", { type: "file", name: "file", required: true, onchange });

  function ask(error) {
    if (!error.body.choices) throw error;
    const fields = Object.entries(error.body.choices);
    for (const [name] of fields) choices.querySelector(`[name=${name}]`)?.parentElement.remove();
    choices.append(...fields.map(choiceField));
    choices.hidden = false;
    choices.querySelector(":invalid").focus();
    throw new Question("This file can be read in more than one way. Choose above.", "Import");
  }

  openDialog({
    title: `Import ${noun}s`,
    body: [labelled("File", input, readable), languagesField(pairs), choices],
    action: "Import",
    async submit({ pair, ...form }, task) {
      const fields = { glossary, ...pairs[pair], ...form };
      const { learned, reasons } = await importFile(fields, task, done).catch(ask);
      const skipped = Object.entries(reasons).map(
        ([reason, times]) => ` Skipped ${number(times)}: ${reason}.`,
      );
      notify(`Learned ${number(learned)}.${skipped.join("")}`);
      await done();
    },
  });
}
