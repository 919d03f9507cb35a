// Signs in, then shows the page that the address names.

import { Outbox } from "./editor/outbox.js";
import { editorPage } from "./editor/view.js";
import { dashboardPage } from "./pages/dashboard.js";
import { pairsPage } from "./pages/pairs.js";
import { peoplePage } from "./pages/people.js";
import { postEditsPage } from "./pages/postedits.js";
import { settingsDialog } from "./pages/settings.js";
import { signInPage } from "./pages/signin.js";
import { termsPage } from "./pages/terms.js";
import { projectsPage } from "./projects/list.js";
import { projectPage } from "./projects/page.js";
import { projectTermsPage, termPage } from "./quality/breaches.js";
import { quotePage } from "./quality/quote.js";
import { replacePage } from "./quality/replace.js";
import { reportPage } from "./quality/report.js";
import { api } from "./shell/api.js";
import { ignoreSecondClicks } from "./shell/clicks.js";
import { showConnection } from "./shell/connection.js";
import { h, show } from "./shell/dom.js";
import { icon } from "./shell/icons.js";
import { leaveIfSignedOut } from "./shell/key.js";
import { ownName } from "./shell/people.js";
import { preferences } from "./shell/preferences.js";

// An address, its page, and the link in the masthead that it belongs under.
const ROUTES = [
  [/^#\/documents\/([^/]+)(?:\/(\d+))?$/, editorPage, "#/"],
  [/^#\/projects\/([^/]+)$/, projectPage, "#/"],
  [/^#\/projects\/([^/]+)\/quote$/, quotePage, "#/"],
  [/^#\/projects\/([^/]+)\/checks$/, reportPage, "#/"],
  [/^#\/projects\/([^/]+)\/terms$/, projectTermsPage, "#/"],
  [/^#\/projects\/([^/]+)\/replace(?:\?(.+))?$/, replacePage, "#/"],
  [/^#\/languages$/, pairsPage, "#/languages"],
  [/^#\/people$/, peoplePage, "#/people"],
  [/^#\/join\//, () => signInPage(), null],
  [/^#\/memory$/, postEditsPage, "#/memory"],
  [/^#\/memory\/terms$/, termsPage, "#/memory"],
  [/^#\/memory\/terms\/([^/]+)$/, termPage, "#/memory"],
  [/^#\/dashboard$/, dashboardPage, "#/dashboard"],
  [/^/, projectsPage, "#/"],
];

const main = document.querySelector("main");
let leaving = new AbortController();

function present({ title, element, shown }) {
  document.title = `${title} · Redraft`;
  show(main, element).focus();
  shown?.();
}

/** `unknown` are the statuses which say that the user must sign in. */
function failurePage(error, unknown = [401, 403]) {
  if (unknown.includes(error.status)) return signInPage(error);
  const again = h("button", { onclick: () => location.reload() }, "Try again");
  const content = [h("h1", {}, "This page did not load"), h("p", {}, error.message), again];
  return { title: "Error", element: h("div.empty", {}, content) };
}

async function route(app) {
  leaving.abort();
  const { signal } = (leaving = new AbortController());
  const [pattern, page, section] = ROUTES.find(([it]) => it.test(location.hash));
  for (const link of document.querySelectorAll(".masthead nav a")) {
    link.ariaCurrent = link.hash === section ? "page" : null;
  }
  document.querySelector("dialog")?.close();
  show(main);
  const open = async () => {
    const values = pattern.exec(location.hash).slice(1).filter(Boolean).map(decodeURIComponent);
    return page({ ...app, signal }, ...values);
  };
  const content = await open().catch((error) => failurePage(error, [401]));
  if (!signal.aborted) present(content);
}

function start(session) {
  const outbox = new Outbox(session.workspace);
  showConnection(outbox);
  const settings = document.querySelector("#settings");
  const workspace = session.workspace !== "default" && session.workspace;
  const who = [ownName(session), workspace].filter(Boolean).join(" · ");
  show(settings, icon("person"), h("span", {}, who || "Settings")).hidden = false;
  settings.title = "Settings";
  settings.addEventListener("click", () => settingsDialog(session));
  document.querySelector(".masthead nav").hidden = false;
  document.querySelector(".masthead [href='#/people']").hidden = session.role !== "manager";
  addEventListener("hashchange", () => route({ session, outbox }));
  route({ session, outbox });
}

document.documentElement.dataset.theme = preferences.theme;
ignoreSecondClicks();
for (const type of ["storage", "pageshow"]) addEventListener(type, leaveIfSignedOut);
api.session().then(start, (error) => present(failurePage(error)));
