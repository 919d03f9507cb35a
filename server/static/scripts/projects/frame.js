// What every page of a project has at its top.

import { projectAddress } from "../shell/addresses.js";
import { h } from "../shell/dom.js";
import { icon } from "../shell/icons.js";
import { dueDate, languagesOf } from "./facts.js";

// What follows the project's address, and the tab's name.
const TABS = [
  ["", "Files"],
  ["/quote", "Quote"],
  ["/new-terms", "New terms"],
  ["/pretranslate", "Pre-translate"],
  ["/checks", "Checks"],
  ["/terms", "Terms"],
  ["/replace", "Replace"],
];

/**
 * Buttons of the page may be appended to the `header` of what this returns.
 * @param {Api["ShownProject"]} project
 */
export function projectFrame(project, ...content) {
  const tab = ([path, name]) => {
    const href = projectAddress(project.id) + path;
    const isHere = decodeURIComponent(href) === decodeURIComponent(location.hash.split("?")[0]);
    return h("a", { href, "aria-current": isHere && "page" }, name);
  };
  const back = { href: "#/", title: "All projects", "aria-label": "All projects" };
  const due = project.due && [" · Due ", dueDate(project)];
  const naming = h(
    "div.naming",
    {},
    h("a.back", back, icon("back")),
    h("h1", { dir: "auto" }, project.name),
    h("p", {}, languagesOf(project), project.domain && ` · ${project.domain}`, due),
  );
  const tabs = h("nav.tabs", { "aria-label": "Project" }, TABS.map(tab));
  return h("div.page.project", {}, h("header", {}, naming), tabs, content);
}
