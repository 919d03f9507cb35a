// The routes of `server/editor/quality`. Those that read whole documents have no time limit.

import { download, send } from "../shell/http.js";
import { preferences } from "../shell/preferences.js";

const path = (...parts) => ["editor", ...parts].map(encodeURIComponent).join("/");
const read = (where, signal = null, query = {}) => send("GET", where, { signal, query });
const write = (where, json, signal = null) => send("POST", where, { json, signal });
const { translator } = preferences;

export const api = {
  quote: (id, signal) => read(path("projects", id, "quote"), signal),
  downloadQuote: (id, task) => download(path("projects", id, "quote"), { format: "xlsx" }, task),
  matches: (id, signal) => read(path("documents", id, "matches"), signal),

  check: (id, position, target) =>
    send("POST", path("documents", id, "segments", position, "findings"), { json: { target } }),
  documentReport: (id, signal) => read(path("documents", id, "findings"), signal),
  projectReport: (id, signal) => read(path("projects", id, "findings"), signal),
  dismiss: (id, dismissed) => send(dismissed ? "PUT" : "DELETE", path("dismissals", id)),

  find: (id, search, signal) =>
    write(path("projects", id, "replacements", "preview"), search, signal),
  replace: (id, agreed) => write(path("projects", id, "replacements"), { ...agreed, translator }),
  rewrites: (id) => send("GET", path("projects", id, "rewrites")),
  undo: (id) => send("DELETE", path("rewrites", id), { query: { translator }, signal: null }),

  brokenTerms: (id, signal) => read(path("projects", id, "breaches"), signal),
  breaches: (term, signal) => read(path("terms", term, "breaches"), signal),
  rewording: ({ document, position }, query, signal) =>
    read(path("documents", document, "segments", position, "rewording"), signal, query),
  accept: (term, changes) => write(path("terms", term, "rewordings"), { changes, translator }),

  preview: (id, signal) => read(path("documents", id, "preview"), signal),
};
