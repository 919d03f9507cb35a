// The frame of the memory's two pages: searching, paging, deleting, importing and exporting.

import { api } from "../shell/api.js";
import { openDialog } from "../shell/dialog.js";
import { choice, debounced, h, labelled, searchBox, show, spoken, table } from "../shell/dom.js";
import { count, number, writtenIn } from "../shell/format.js";
import { icon, iconButton } from "../shell/icons.js";
import { reporting } from "../shell/notices.js";
import { readable, withMarks } from "../text/search.js";
import { importDialog } from "./importing.js";
import { undoDialog } from "./imports.js";
import { moveDialog } from "./sharing.js";

const PAGE = 50;
const TABS = [
  ["#/memory", "Post-edits"],
  ["#/memory/terms", "Terms"],
];

/**
 * `kind` says what is listed, and how: see `postedits.js` and `terms.js`.
 * @param {App} app
 */
export async function memoryPage({ session, outbox, signal }, kind) {
  const search = searchBox(`Search the ${kind.noun}s`, {
    value: history.state?.query,
    oninput: debounced(() => turnTo(0), 200),
  });
  const list = h("div.list");
  const range = h("span", { role: "status" });
  const button = (onclick, ...content) => h("button", { onclick }, content);
  const previous = button(() => turnTo(page.offset - PAGE), "Newer");
  const next = button(() => turnTo(page.offset + PAGE), "Older");
  const pager = h("div.buttons.pager", {}, range, previous, next);
  let page = { offset: history.state?.offset ?? 0 };
  let turn = 0;

  async function load(offset = page.offset) {
    const [mine, query] = [++turn, search.value.trim()];
    const { items, total } = await kind.list({ query, offset, limit: PAGE });
    if (mine !== turn || signal.aborted) return;
    if (offset && !items.length) return load(offset - PAGE);
    history.replaceState({ query, offset }, ""); // It outlasts a reload.
    page = { query, offset, items, total };
    render();
  }
  const turnTo = reporting(load);
  const toNewest = () => turnTo(0);

  function render() {
    const { query, offset, items, total } = page;
    const headings = ["Source", "Target", kind.heading, spoken("Actions")];
    const nothing = h("div.empty", {}, h("p", {}, query ? "Nothing found." : kind.nothing));
    const rows = items.map((item) => row(item, query));
    show(list, total ? table(headings, rows) : nothing);
    const shown = `${number(offset + 1)}–${number(offset + rows.length)}`;
    show(range, `${shown} of ${count(total, kind.noun)}`);
    pager.hidden = !total;
    previous.disabled = offset === 0;
    next.disabled = offset + PAGE >= total;
  }

  /** The row stays in place. Loading the page again would move it to the top of the first. */
  function edited(item, saved) {
    if (saved.id !== item.id) return turnTo(); // It may have replaced another entry.
    Object.assign(item, saved);
    render();
  }

  function row(item, query) {
    const side = (text, lang) => h("td.text", writtenIn(lang), withMarks(text, query.split(/\s+/)));
    return h(
      "tr",
      {},
      side(item.source, item.source_lang),
      side(item.target, item.target_lang),
      h("td.quiet", {}, kind.describe(item)),
      h(
        "td.tools",
        {},
        iconButton("pencil", "Edit", () => kind.edit(item, (saved) => edited(item, saved))),
        reads.length > 0 &&
          iconButton("upload", "Move to a shared memory", () =>
            moveDialog(session, reads, kind, item, turnTo),
          ),
        iconButton("trash", "Delete", () => deleteDialog(kind, item, turnTo)),
      ),
    );
  }

  const [{ reads }] = await Promise.all([api.sharing(), outbox.flush()]);
  await load();
  const tab = ([href, name]) =>
    h("a", { href, "aria-current": href === location.hash && "page" }, name);
  const header = h(
    "header",
    {},
    h("h1", {}, "Memory"),
    kind.add && button(() => kind.add(toNewest), icon("plus"), `Add a ${kind.noun}`),
    button(() => importDialog(kind, session.languages, toNewest), icon("upload"), "Import"),
    button(
      reporting(() => undoDialog(toNewest)),
      "Undo an import",
    ),
    button(() => exportDialog(kind), icon("download"), "Export"),
    session.role === "manager" && button(() => (location.hash = "#/memory/sharing"), "Sharing"),
  );
  const filters = h("div.filters", {}, h("nav", { "aria-label": "Memory" }, TABS.map(tab)), search);
  return {
    title: "Memory",
    element: h("div.page", {}, header, filters, h("div.sheet", {}, list, pager)),
  };
}

/** @param {(...values: any[]) => any} done */
function deleteDialog(kind, item, done) {
  openDialog({
    title: `Delete this ${kind.noun}?`,
    body: [
      h("p.text", writtenIn(item.target_lang), readable(item.target)),
      h("p.hint", {}, kind.deletion),
    ],
    action: "Delete",
    danger: true,
    submit: () => kind.remove(item.id).then(() => done()),
  });
}

function exportDialog({ noun, glossary, writable }) {
  openDialog({
    title: `Export all ${noun}s`,
    body: labelled("Format", choice({ name: "format" }, writable)),
    action: "Export",
    submit: ({ format }, task) => api.export({ format, glossary }, task),
  });
}
