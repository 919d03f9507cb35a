// The list of documents, and the ways to start one.

import { api } from "../shell/api.js";
import { openDialog } from "../shell/dialog.js";
import { h, labelled, show, spoken, table } from "../shell/dom.js";
import { date, languagePair } from "../shell/format.js";
import { icon, iconButton } from "../shell/icons.js";
import { notify, reporting } from "../shell/notices.js";
import { forgetPosition } from "../shell/preferences.js";
import { progressBar } from "../shell/progress.js";
import { languagesField } from "./languages.js";

const STEPS = [
  ["Correct a suggestion", "Edit the first segment until it reads as you would have written it."],
  ["Confirm it", "Ctrl+Enter stores the segment, and the engine learns from it at once."],
  ["Watch the next one", "It is translated again, and shows which phrases it has from you."],
];

const address = ({ id }) => `#/documents/${encodeURIComponent(id)}`;

function welcome({ has_sample }, signal) {
  const step = ([name, how]) => h("li", {}, h("strong", {}, name), h("span", {}, how));
  let creating = null;
  const onclick = reporting(async () => {
    creating ??= api.createSample().finally(() => (creating = null));
    const sample = await creating;
    if (!signal.aborted) location.hash = address(sample);
  });
  return h(
    "div.empty",
    {},
    h("h2", {}, "A translation engine that learns as you work"),
    h("p", {}, "Each segment that you confirm improves the next."),
    h("ol.steps", {}, STEPS.map(step)),
    has_sample && h("button.primary", { onclick }, "Try the sample"),
  );
}

export async function documentsPage({ session, outbox, signal }) {
  const { languages } = session;
  const list = h("div.sheet.list");

  function row({ progress, ...header }) {
    const link = h("a", { href: address(header), dir: "auto" }, header.name);
    const trash = iconButton("trash", `Delete ${header.name}`, () => remove(header));
    return h(
      "tr",
      {},
      h("td.name", {}, link, header.domain && h("small", {}, header.domain)),
      h("td.quiet.short", {}, languagePair(header)),
      h("td", {}, progressBar(progress)),
      h("td.quiet.short", {}, date(header.created)),
      h("td.tools", {}, trash),
    );
  }

  function remove(header) {
    openDialog({
      title: `Delete “${header.name}”?`,
      body: h("p", {}, "Its segments and drafts go. What the engine learned from it stays."),
      action: "Delete",
      danger: true,
      async submit() {
        await api.deleteDocument(header.id);
        outbox.discard(header.id);
        forgetPosition(header.id);
        await load();
      },
    });
  }

  async function load() {
    await outbox.flush();
    const documents = await api.documents();
    const headings = ["Name", "Languages", "Progress", "Added", spoken("Actions")];
    show(list, documents.length ? table(headings, documents.map(row)) : welcome(session, signal));
  }

  await load();
  takeDroppedFiles((files) => fileDialog(languages, files), signal);
  const header = h(
    "header",
    {},
    h("h1", {}, "Documents"),
    h("button", { onclick: () => pasteDialog(languages) }, icon("pencil"), "Paste text"),
    h("button.primary", { onclick: () => fileDialog(languages) }, icon("upload"), "Open a file"),
  );
  return { title: "Documents", element: h("div.page", {}, header, list) };
}

/** Left alone, the browser would show a dropped file in place of the page. */
function takeDroppedFiles(take, signal) {
  function onfiles(event) {
    const { types, files } = event.dataTransfer;
    if (!types.includes("Files") || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    if (event.type === "drop") take(files);
  }
  for (const type of ["dragover", "drop"]) addEventListener(type, onfiles, { signal });
}

/** `fileOf` makes the file from what has been entered in `inputs`. */
function newDocumentDialog(title, pairs, inputs, fileOf) {
  const input = h("input", { name: "domain", maxlength: 255, placeholder: "legal, software, …" });
  const domain = labelled("Domain (optional)", input);
  openDialog({
    title,
    body: [inputs, h("div.side-by-side", {}, languagesField(pairs), domain)],
    action: "Start translating",
    async submit(form, task) {
      const file = fileOf();
      // The name goes in a field of its own, as a browser escapes the quotes in a file's name.
      const fields = { file, name: file.name, domain: form.domain, ...pairs[form.pair] };
      const added = await api.createDocument(fields, task);
      location.hash = address(added);
      if (added.warning) notify(`${added.name}: ${added.warning}`);
    },
  });
}

function fileDialog(pairs, dropped = null) {
  const input = h("input", { type: "file", name: "file", required: true });
  input.files = dropped;
  const hint =
    "Word, PowerPoint, Excel, OpenDocument, HTML, Markdown, EPUB, subtitles, the strings of an " +
    "app, XLIFF (also from Trados or memoQ), PO or plain text.";
  newDocumentDialog("Open a file", pairs, labelled("File", input, hint), () => input.files[0]);
}

function pasteDialog(pairs) {
  const text = h("textarea", { rows: 9, required: true, dir: "auto" });
  const name = h("input", { value: "Pasted text", required: true, maxlength: 200, dir: "auto" });
  function fileOf() {
    const typed = name.value.trim();
    if (!typed) throw new Error("Give the document a name.");
    // The server tells a format by its extension, and a text called `notes.po` is still plain.
    return new File([text.value], /\.(?!txt$)[a-z]\w*$/i.test(typed) ? `${typed}.txt` : typed);
  }
  newDocumentDialog("Paste text", pairs, [labelled("Text", text), labelled("Name", name)], fileOf);
}
