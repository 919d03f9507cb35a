// The routes for quotes, checks and revising. Those that read whole documents have no time limit.

import { download, send } from "../shell/http.js";
import { preferences } from "../shell/preferences.js";

const PROJECT = "/projects/{id}";
const DOCUMENT = "/projects/{project}/documents/{id}";
const SEGMENT = "/projects/{project}/documents/{id}/segments/{position}";
const REVISED = "/editor/projects/{id}";
const SHOWN = "/editor/documents/{id}";
const REWRITE = "/editor/rewrites/{id}";
const { translator } = preferences;

/**
 * @param {string} id
 * @param {AbortSignal} signal
 */
const of = (id, signal = null) => ({ path: { id }, signal });

export const api = {
  quote: (id, signal) => send("GET", `${PROJECT}/quote`, of(id, signal)),
  downloadQuote: (id, task) =>
    download(`${PROJECT}/quote`, { path: { id }, query: { format: "xlsx" } }, task),
  outlook: (id, signal) => send("GET", `${PROJECT}/pretranslation`, of(id, signal)),
  pretranslate: (id, plan, signal) =>
    send("POST", `${PROJECT}/pretranslation`, { ...of(id, signal), json: { ...plan, translator } }),
  takeBack: (id) =>
    send("DELETE", `${PROJECT}/pretranslation`, { ...of(id), query: { translator } }),
  score: (id, signal) => send("POST", `${DOCUMENT}/scores`, of(id, signal)),
  suggestedTerms: (id, signal) => send("GET", `${PROJECT}/term-suggestions`, of(id, signal)),
  matches: (id, signal) => send("GET", `${SHOWN}/matches`, of(id, signal)),

  check: (id, position, target) =>
    send("POST", `${SEGMENT}/findings`, { path: { id, position }, json: { target } }),
  documentReport: (id, signal) => send("GET", `${DOCUMENT}/findings`, of(id, signal)),
  projectReport: (id, signal) => send("GET", `${PROJECT}/findings`, of(id, signal)),
  dismiss: (id, dismissed) =>
    send(dismissed ? "PUT" : "DELETE", "/projects/-/dismissals/{id}", { path: { id } }),

  find: (id, json, signal) =>
    send("POST", `${REVISED}/replacements/preview`, { ...of(id, signal), json }),
  replace: (id, agreed) =>
    send("POST", `${REVISED}/replacements`, { ...of(id), json: { ...agreed, translator } }),
  rewrites: (id) => send("GET", `${REVISED}/rewrites`, { path: { id } }),
  forecast: (id) => send("GET", REWRITE, of(id)),
  undo: (id) => send("DELETE", REWRITE, { ...of(id), query: { translator } }),

  brokenTerms: (id, signal) => send("GET", `${REVISED}/breaches`, of(id, signal)),
  breaches: (term, signal = null) =>
    send("GET", "/editor/terms/{term}/breaches", { path: { term }, signal }),
  rewording: ({ document: id, position }, query, signal) =>
    send("GET", `${SHOWN}/segments/{position}/rewording`, {
      path: { id, position },
      query,
      signal,
    }),
  accept: (term, changes) =>
    send("POST", "/editor/terms/{term}/rewordings", {
      path: { term },
      json: { changes, translator },
      signal: null,
    }),

  preview: (id, signal) => send("GET", `${SHOWN}/preview`, of(id, signal)),
};
