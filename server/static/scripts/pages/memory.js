// The frame of the memory's two pages: searching, paging, deleting, importing and exporting.

import { api } from "../shell/api.js";
import { openDialog } from "../shell/dialog.js";
import { choice, debounced, h, labelled, searchBox, show, spoken, table } from "../shell/dom.js";
import { count, number, writtenIn } from "../shell/format.js";
import { icon, iconButton } from "../shell/icons.js";
import { notify, reporting } from "../shell/notices.js";
import { withMarks } from "../text/search.js";
import { languagesField } from "./languages.js";

const PAGE = 50;
const TABS = [
  ["#/memory", "Post-edits"],
  ["#/memory/terms", "Terms"],
];

/** `kind` says what is listed, and how: see `postedits.js` and `terms.js`. */
export async function memoryPage({ session, outbox }, kind) {
  const search = searchBox(`Search the ${kind.noun}s`, {
    oninput: debounced(() => turnTo(0), 200),
  });
  const list = h("div");
  const range = h("span", { role: "status" });
  const button = (onclick, ...content) => h("button", { onclick }, content);
  const previous = button(() => turnTo(offset - PAGE), "Newer");
  const next = button(() => turnTo(offset + PAGE), "Older");
  const pager = h("div.buttons.pager", {}, range, previous, next);
  let offset = 0;
  let turn = 0;

  async function load(from = offset) {
    const [mine, query] = [++turn, search.value];
    const { items, total } = await kind.list({ query, offset: from, limit: PAGE });
    if (mine !== turn) return;
    if (from && !items.length) return load(from - PAGE);
    offset = from;
    const headings = ["Source", "Target", kind.heading, spoken("Actions")];
    const nothing = h("div.empty", {}, h("p", {}, query ? "Nothing found." : kind.nothing));
    const rows = items.map((item) => row(item, query));
    show(list, total ? table(headings, rows) : nothing);
    show(range, `${number(from + 1)}–${number(from + rows.length)} of ${count(total, kind.noun)}`);
    pager.hidden = !total;
    previous.disabled = offset === 0;
    next.disabled = offset + PAGE >= total;
  }
  const turnTo = reporting(load);

  function row(item, query) {
    const side = (text, lang) => h("td.text", writtenIn(lang), withMarks(text, [query]));
    return h(
      "tr",
      {},
      side(item.source, item.source_lang),
      side(item.target, item.target_lang),
      h("td.quiet", {}, kind.describe(item)),
      h(
        "td.tools",
        {},
        iconButton("pencil", "Edit", () => kind.edit(item, turnTo)),
        iconButton("trash", "Delete", () => deleteDialog(kind, item, turnTo)),
      ),
    );
  }

  await outbox.flush();
  await load();
  const tab = ([href, name]) =>
    h("a", { href, "aria-current": href === location.hash && "page" }, name);
  const header = h(
    "header",
    {},
    h("h1", {}, "Memory"),
    kind.add && button(() => kind.add(turnTo), icon("plus"), `Add a ${kind.noun}`),
    button(() => importDialog(kind, session.languages, turnTo), icon("upload"), "Import"),
    button(() => exportDialog(kind), icon("download"), "Export"),
  );
  const filters = h("div.filters", {}, h("nav", { "aria-label": "Memory" }, TABS.map(tab)), search);
  return {
    title: "Memory",
    element: h("div.page", {}, header, filters, h("div.sheet", {}, list, pager)),
  };
}

function deleteDialog(kind, item, done) {
  openDialog({
    title: `Delete this ${kind.noun}?`,
    body: [h("p.text", writtenIn(item.target_lang), item.target), h("p.hint", {}, kind.deletion)],
    action: "Delete",
    danger: true,
    submit: () => kind.remove(item.id).then(() => done()),
  });
}

function importDialog({ noun, glossary, readable }, pairs, done) {
  const input = h("input", { type: "file", name: "file", required: true });
  openDialog({
    title: `Import ${noun}s`,
    body: [labelled("File", input, readable), languagesField(pairs)],
    action: "Import",
    async submit({ file, pair }) {
      const { learned, reasons } = await api.import({ file, glossary, ...pairs[pair] });
      const skipped = Object.entries(reasons).map(
        ([reason, times]) => ` Skipped ${number(times)}: ${reason}.`,
      );
      notify(`Learned ${number(learned)}.${skipped.join("")}`);
      await done(0);
    },
  });
}

function exportDialog({ noun, glossary, writable }) {
  openDialog({
    title: `Export all ${noun}s`,
    body: labelled("Format", choice({ name: "format" }, writable)),
    action: "Export",
    submit: ({ format }) => api.export({ format, glossary }),
  });
}
