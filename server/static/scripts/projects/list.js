// The list of projects.

import { documentAddress, projectAddress } from "../shell/addresses.js";
import { api } from "../shell/api.js";
import { choice, h, searchBox, show, spoken } from "../shell/dom.js";
import { count, date } from "../shell/format.js";
import { icon, iconButton } from "../shell/icons.js";
import { avatar, ownName } from "../shell/people.js";
import { progressBar, totalProgress } from "../shell/progress.js";
import { deleteDialog, renameDialog } from "./changing.js";
import { newProjectDialog, pasteDialog } from "./creating.js";
import { dueDate, isFinished, languagesOf, peopleOf, shareDone, unfinished } from "./facts.js";
import { takeDroppedFiles } from "./files.js";
import { welcome } from "./welcome.js";

const { compare } = new Intl.Collator(undefined, { numeric: true });

// Each column's heading, and the text that it is sorted by.
const COLUMNS = {
  Name: (project) => project.name,
  Languages: languagesOf,
  People: (project) => peopleOf(project).join(),
  Progress: (project) => String(Math.round(1e6 * shareDone(project))),
  Due: (project) => project.due ?? "9999",
  Added: (project) => String(Date.parse(project.created)),
};

const FILTERS = {
  all: ["All projects", () => true],
  mine: ["Assigned to me", (project, me) => peopleOf(project).includes(me)],
  open: ["In progress", (project) => !isFinished(project)],
  finished: ["Finished", isFinished],
};

/** @param {Api["ShownProject"]} project */
function words(project) {
  const files = project.documents.map(({ name }) => name);
  const all = [project.name, project.domain, languagesOf(project), ...peopleOf(project), ...files];
  return all.join("\n").toLowerCase();
}

/**
 * The document that waits for this user, or else for anyone.
 * @param {Api["ShownProject"]} project
 * @param {string} me
 */
function nextDocument(project, me) {
  const own = project.assignments.filter((it) => me && [it.translator, it.reviewer].includes(me));
  const isOwn = ({ target_lang }) => own.some((it) => it.target_lang === target_lang);
  const candidates = [...unfinished(project), ...project.documents];
  return candidates.find(isOwn) ?? candidates[0];
}

/** @param {App} app */
export async function projectsPage({ session, outbox, signal }) {
  const me = ownName(session);
  const view = { query: "", filter: "all", column: "Added", ascending: false, ...history.state };
  const list = h("div.sheet.list.projects");
  let projects = [];

  function change(values) {
    history.replaceState(Object.assign(view, values), ""); // It outlasts a reload.
    render();
  }

  function row(project) {
    const { id, name, domain, documents } = project;
    const files = count(new Set(documents.map((it) => it.name)).size, "file");
    const next = nextDocument(project, me);
    const open = next && { href: documentAddress(next.id), "aria-label": `Open ${next.name}` };
    const face = (person) => h("span", { title: person }, avatar(person), spoken(person));
    return h(
      "tr",
      {},
      h(
        "td.name",
        {},
        h("a", { href: projectAddress(id), dir: "auto" }, name),
        h("small", {}, files, domain && ` · ${domain}`),
      ),
      h("td.quiet", {}, languagesOf(project)),
      h("td", {}, h("div.faces", {}, peopleOf(project).map(face))),
      h("td", {}, progressBar(totalProgress(documents))),
      h("td.quiet.short", { "data-label": project.due && "Due" }, dueDate(project)),
      h("td.quiet.short", { "data-label": "Added" }, date(project.created)),
      h(
        "td.tools",
        {},
        open && h("a.button", open, "Open"),
        iconButton("pencil", `Rename ${name}`, () => renameDialog(project, load)),
        iconButton("trash", `Delete ${name}`, () => deleteDialog(project, outbox, load)),
      ),
    );
  }

  function heading(column) {
    const order = column === view.column && (view.ascending ? "ascending" : "descending");
    function onclick() {
      change({ column, ascending: order !== "ascending" });
      list.querySelector("[aria-sort]").querySelector("button").focus();
    }
    const button = h("button.quiet", { onclick }, column, order && icon("sorted"));
    return h("th", { scope: "col", "aria-sort": order }, button);
  }

  function render() {
    const { query, filter, column, ascending } = view;
    const [key, [, fits]] = [COLUMNS[column], FILTERS[filter]];
    const found = projects
      .filter((it) => fits(it, me) && words(it).includes(query.trim().toLowerCase()))
      .sort((a, b) => compare(key(a), key(b)) * (ascending ? 1 : -1));
    const headings = [Object.keys(COLUMNS).map(heading), h("th", {}, spoken("Actions"))];
    const rows = [h("thead", {}, h("tr", {}, headings)), h("tbody", {}, found.map(row))];
    const nothing = h("div.empty", {}, h("p", {}, "No project fits the search and the filter."));
    filters.hidden = !projects.length;
    if (!projects.length) show(list, welcome(session, signal));
    else show(list, found.length ? h("table", {}, rows) : nothing);
  }

  async function load() {
    await outbox.flush();
    projects = await api.projects();
    render();
  }

  const options = Object.entries(FILTERS).map(([value, [name]]) => [value, name]);
  const onchange = ({ target }) => change({ filter: target.value });
  const oninput = ({ target }) => change({ query: target.value });
  const filters = h(
    "div.filters",
    {},
    choice({ "aria-label": "Show", onchange }, options, view.filter),
    searchBox("Search the projects", { value: view.query, oninput }),
  );
  await load();
  takeDroppedFiles((files) => newProjectDialog(session, files), signal);
  const header = h(
    "header",
    {},
    h("h1", {}, "Projects"),
    h("button", { onclick: () => pasteDialog(session.languages) }, icon("pencil"), "Paste text"),
    h("button.primary", { onclick: () => newProjectDialog(session) }, icon("plus"), "New project"),
  );
  return { title: "Projects", element: h("div.page", {}, header, filters, list) };
}
