// Signs in, then shows the page that the address names.

import { Outbox } from "./editor/outbox.js";
import { settingsDialog } from "./pages/settings.js";
import { signInPage } from "./pages/signin.js";
import { api } from "./shell/api.js";
import { watchArrivals } from "./shell/arrivals.js";
import { ignoreSecondClicks } from "./shell/clicks.js";
import { showConnection } from "./shell/connection.js";
import { h, show } from "./shell/dom.js";
import { icon } from "./shell/icons.js";
import { tellOfInterruptions } from "./shell/interruptions.js";
import { leaveIfSignedOut } from "./shell/key.js";
import { ownName } from "./shell/people.js";
import { preferences } from "./shell/preferences.js";

// An address, the module of its page and the page's name there, and its link in the masthead.
/** @type {[RegExp, string, string, string][]} */
const ROUTES = [
  [/^#\/documents\/([^/]+)(?:\/(\d+))?$/, "editor/view", "editorPage", "#/"],
  [/^#\/projects\/([^/]+)$/, "projects/page", "projectPage", "#/"],
  [/^#\/projects\/([^/]+)\/quote$/, "quality/quote", "quotePage", "#/"],
  [/^#\/projects\/([^/]+)\/pretranslate$/, "quality/pretranslation", "pretranslationPage", "#/"],
  [/^#\/projects\/([^/]+)\/new-terms$/, "quality/terminology", "suggestedTermsPage", "#/"],
  [/^#\/projects\/([^/]+)\/checks$/, "quality/report", "reportPage", "#/"],
  [/^#\/projects\/([^/]+)\/terms$/, "quality/breaches", "projectTermsPage", "#/"],
  [/^#\/projects\/([^/]+)\/replace(?:\?(.+))?$/, "quality/replace", "replacePage", "#/"],
  [/^#\/languages$/, "pages/pairs", "pairsPage", "#/languages"],
  [/^#\/people$/, "pages/people", "peoplePage", "#/people"],
  [/^#\/join\//, "pages/signin", "joinPage", null],
  [/^#\/memory$/, "pages/postedits", "postEditsPage", "#/memory"],
  [/^#\/memory\/terms$/, "pages/terms", "termsPage", "#/memory"],
  [/^#\/memory\/terms\/([^/]+)$/, "quality/breaches", "termPage", "#/memory"],
  [/^#\/memory\/sharing$/, "pages/sharing", "sharingPage", "#/memory"],
  [/^#\/dashboard$/, "pages/dashboard", "dashboardPage", "#/dashboard"],
  [/^/, "projects/list", "projectsPage", "#/"],
];

const routeHere = () => ROUTES.find(([pattern]) => pattern.test(location.hash));
// Only the page that is asked for is loaded, so that a document opens quickly.
/** @param {string} module */
const load = (module) => import(`./${module}.js`);

const main = document.querySelector("main");
const navigation = document.querySelector(".masthead").querySelector("nav");
let leaving = new AbortController();

/** @param {Page} page */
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

/**
 * @param {Omit<App, "signal">} app
 */
async function route(app) {
  leaving.abort();
  const { signal } = (leaving = new AbortController());
  const [pattern, module, name, section] = routeHere();
  for (const link of navigation.querySelectorAll("a")) {
    link.ariaCurrent = link.hash === section ? "page" : null;
  }
  document.querySelector("dialog")?.close();
  show(main);
  const open = async () => {
    const values = pattern.exec(location.hash).slice(1).filter(Boolean).map(decodeURIComponent);
    const { [name]: page } = await load(module).catch(() => {
      throw new Error("The server cannot be reached, or has been upgraded.");
    });
    signal.throwIfAborted();
    return page({ ...app, signal }, ...values);
  };
  const content = await open().catch((error) => failurePage(error, [401]));
  if (!signal.aborted) present(content);
}

/** @param {Api["Session"]} session */
function start(session) {
  const outbox = new Outbox(session.workspace, session.name);
  showConnection(outbox);
  if (session.may_fetch) watchArrivals();
  tellOfInterruptions(session.workspace);
  const settings = document.getElementById("settings");
  const workspace = session.workspace !== "default" && session.workspace;
  const who = [ownName(session), workspace].filter(Boolean).join(" · ");
  show(settings, icon("person"), h("span", {}, who || "Settings")).hidden = false;
  settings.title = "Settings";
  settings.addEventListener("click", () => settingsDialog(session));
  navigation.hidden = false;
  navigation.querySelector("[href='#/people']").closest("a").hidden = session.role !== "manager";
  addEventListener("hashchange", () => route({ session, outbox }));
  route({ session, outbox });
}

document.documentElement.dataset.theme = preferences.theme;
ignoreSecondClicks();
for (const type of ["storage", "pageshow"]) addEventListener(type, leaveIfSignedOut);
load(routeHere()[1]).catch(() => {}); // While the session is asked for. `route` tells of a failure.
api.session().then(start, (error) => present(failurePage(error)));
