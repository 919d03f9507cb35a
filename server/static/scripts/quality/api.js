// The routes of `server/editor/quality`. Those that read whole documents have no time limit.

import { download, send } from "../shell/http.js";
import { preferences } from "../shell/preferences.js";

const PROJECT = "/editor/projects/{id}";
const DOCUMENT = "/editor/documents/{id}";
const SEGMENT = "/editor/documents/{id}/segments/{position}";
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
  matches: (id, signal) => send("GET", `${DOCUMENT}/matches`, of(id, signal)),

  check: (id, position, target) =>
    send("POST", `${SEGMENT}/findings`, { path: { id, position }, json: { target } }),
  documentReport: (id, signal) => send("GET", `${DOCUMENT}/findings`, of(id, signal)),
  projectReport: (id, signal) => send("GET", `${PROJECT}/findings`, of(id, signal)),
  dismiss: (id, dismissed) =>
    send(dismissed ? "PUT" : "DELETE", "/editor/dismissals/{id}", { path: { id } }),

  find: (id, json, signal) =>
    send("POST", `${PROJECT}/replacements/preview`, { ...of(id, signal), json }),
  replace: (id, agreed) =>
    send("POST", `${PROJECT}/replacements`, { ...of(id), json: { ...agreed, translator } }),
  rewrites: (id) => send("GET", `${PROJECT}/rewrites`, { path: { id } }),
  forecast: (id) => send("GET", REWRITE, of(id)),
  undo: (id) => send("DELETE", REWRITE, { ...of(id), query: { translator } }),

  brokenTerms: (id, signal) => send("GET", `${PROJECT}/breaches`, of(id, signal)),
  breaches: (term, signal = null) =>
    send("GET", "/editor/terms/{term}/breaches", { path: { term }, signal }),
  rewording: ({ document: id, position }, query, signal) =>
    send("GET", `${SEGMENT}/rewording`, { path: { id, position }, query, signal }),
  accept: (term, changes) =>
    send("POST", "/editor/terms/{term}/rewordings", {
      path: { term },
      json: { changes, translator },
      signal: null,
    }),

  preview: (id, signal) => send("GET", `${DOCUMENT}/preview`, of(id, signal)),
};
