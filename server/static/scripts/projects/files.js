// Choosing, dropping and sending a project's files.

import { projectAddress } from "../shell/addresses.js";
import { api } from "../shell/api.js";
import { h, labelled, show } from "../shell/dom.js";
import { withEncoding } from "../shell/encoding.js";
import { count } from "../shell/format.js";
import { unlessInterrupted } from "../shell/interruptions.js";
import { notify } from "../shell/notices.js";

const READABLE =
  "Word, PowerPoint, Excel, OpenDocument, PDF, HTML, Markdown, EPUB, subtitles, the strings of an " +
  "app, Trados packages, memoQ files, XLIFF, PO or plain text.";

/**
 * Left alone, the browser would show a dropped file in place of the page.
 * @param {AbortSignal} signal
 */
export function takeDroppedFiles(take, signal) {
  function onfiles(event) {
    const { types, files } = event.dataTransfer;
    if (!types.includes("Files")) return;
    event.preventDefault();
    if (event.type !== "drop") return;
    const dialog = document.querySelector("dialog[open]");
    if (!dialog) return take(files);
    const input = dialog.querySelector("[type=file]")?.closest("input");
    if (!input) return;
    const all = new DataTransfer();
    for (const file of input.multiple ? [...input.files, ...files] : [files[0]])
      all.items.add(file);
    input.files = all.files;
    input.dispatchEvent(new Event("change"));
  }
  for (const type of ["dragover", "drop"]) addEventListener(type, onfiles, { signal });
}

export function filesField(dropped = null) {
  const names = h("ul.chosen");
  const entry = ({ name }) => h("li", { dir: "auto" }, name);
  const onchange = () => show(names, input.files.length > 1 && [...input.files].map(entry));
  const input = h("input", { type: "file", multiple: true, required: true, onchange });
  input.files = dropped;
  onchange();
  return { input, element: h("div", {}, labelled("Files", input, READABLE), names) };
}

/**
 * Returns the documents that were added. One bad file does not keep the others out: it is told of
 * in a notice, or thrown if no file is left.
 * @param {string} project
 * @param {FileList} files
 * @param {Task} task
 */
export function addFiles(project, files, task) {
  const text = "The page was left while files were being added, so some may be missing.";
  return unlessInterrupted(text, projectAddress(project), () => addEach(project, files, task));
}

/**
 * @param {string} project
 * @param {FileList} files
 * @param {Task} task
 */
async function addEach(project, files, task) {
  const [added, failures] = [[], []];
  for (const [index, file] of [...files].entries()) {
    if (task.signal.aborted) break;
    const several = (_, share = 1) =>
      task.report(
        `File ${index + 1} of ${files.length}: ${file.name}`,
        (index + share / 2) / files.length,
      );
    const part = { ...task, report: files.length > 1 ? several : task.report };
    try {
      // The name goes in a field of its own, as a browser escapes the quotes in a file's name.
      const send = (more) => api.createDocument({ file, name: file.name, project, ...more }, part);
      added.push(await withEncoding([file], send));
    } catch (error) {
      const isNamed = files.length === 1 || error.message.includes(file.name);
      failures.push(isNamed ? error.message : `${file.name}: ${error.message}`);
    }
  }
  if (task.signal.aborted && added.length) {
    notify(`Cancelled after adding ${count(added.length, "file")}.`, { stay: true });
  }
  if (!added.length || task.signal.aborted) throw new Error(failures.join(" "));
  const warnings = added
    .filter((it) => it.warning)
    .map((it) => `${it.package || it.name}: ${it.warning}`);
  const remarks = [...failures.map((failure) => `Not added: ${failure}`), ...warnings];
  if (remarks.length) notify(remarks.join(" "), { error: failures.length > 0 });
  return added;
}
