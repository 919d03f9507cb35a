// The server's routes. A `task` is what `openDialog` gives to `submit`.

import { listen } from "./events.js";
import { download, send, upload } from "./http.js";
import { preferences } from "./preferences.js";

const PROJECT = "/projects/{id}";
const DOCUMENTS = "/projects/{project}/documents";
const DOCUMENT = "/projects/{project}/documents/{id}";
const SEGMENT = "/projects/{project}/documents/{id}/segments/{position}";
const SHOWN = "/editor/documents/{id}";
const ROW = "/editor/documents/{id}/segments/{position}";
const { translator } = preferences;

export const api = {
  session: (key) => send("GET", "/editor/session", { key }),
  savings: (query, signal) => send("GET", "/editor/savings", { query, signal }),
  statistics: (query) => send("GET", "/editor/statistics", { query }),

  workspaces: () => send("GET", "/editor/workspaces"),
  sharing: () => send("GET", "/editor/sharing"),
  share: (json) => send("POST", "/editor/sharing/readers", { json }),
  unshare: (other) => send("DELETE", "/editor/sharing", { query: { other } }),
  moveEntry: (json) => send("POST", "/editor/sharing/moves", { json }),
  colleagues: () => send("GET", "/editor/people"),
  keys: () => send("GET", "/editor/people/keys"),
  invite: (json) => send("POST", "/editor/people/keys", { json }),
  setRole: (id, role) => send("PUT", "/editor/people/keys/{id}", { path: { id }, json: { role } }),
  revoke: (id) => send("DELETE", "/editor/people/keys/{id}", { path: { id } }),

  projects: () => send("GET", "/projects"),
  project: (id) => send("GET", PROJECT, { path: { id } }),
  createProject: (json) => send("POST", "/projects", { json }),
  changeProject: (id, json, { signal }) => send("PATCH", PROJECT, { path: { id }, json, signal }),
  removeLanguage: (id, lang) =>
    send("DELETE", `${PROJECT}/languages/{lang}`, { path: { id, lang }, signal: null }),
  deleteProject: (id) => send("DELETE", PROJECT, { path: { id }, signal: null }),
  projectReadiness: (id) => send("GET", `${PROJECT}/readiness`, { path: { id }, signal: null }),
  downloadProject: (id, { outdated, finished_only }, task) =>
    download(`${PROJECT}/download`, { path: { id }, query: { outdated, finished_only } }, task),

  names: () => send("GET", "/editor/names"),
  document: (id, signal) => send("GET", DOCUMENT, { path: { id }, query: { translator }, signal }),
  follow: (id, cursor, handlers, signal) =>
    listen(id, () => ({ ...cursor(), translator }), handlers, signal),
  keepPlace: (id, position) =>
    send("PUT", `${SHOWN}/place`, { path: { id }, json: { position, translator } }),
  addVersion: (id, fields, task) =>
    upload(`${DOCUMENT}/versions`, { ...fields, translator }, task, { id }),
  takeReview: (id, fields, task) => upload(`${DOCUMENT}/reviews`, fields, task, { id }),
  exactMatches: (id) =>
    send("GET", `${DOCUMENT}/exact-matches`, { path: { id }, query: { translator }, signal: null }),
  confirmMatches: (id, in_context, { signal }) =>
    send("POST", `${DOCUMENT}/exact-matches`, {
      path: { id },
      json: { in_context, translator },
      signal,
    }),
  approve: (id, seen, { signal }) =>
    send("POST", `${DOCUMENT}/approvals`, { path: { id }, json: { seen, translator }, signal }),
  createDocument: ({ project = "-", ...fields }, task) =>
    upload(DOCUMENTS, fields, task, { project }),
  createSample: () => send("POST", "/editor/sample"),
  deleteDocument: (id) => send("DELETE", DOCUMENT, { path: { id }, signal: null }),
  documentReadiness: (id) => send("GET", `${DOCUMENT}/readiness`, { path: { id } }),
  downloadDocument: (id, query, task) =>
    download(`${DOCUMENT}/download`, { path: { id }, query }, task),

  saveSegment: (id, position, json) => send("PUT", SEGMENT, { path: { id, position }, json }),
  markException: (id, position, exception) =>
    send("PUT", `${SEGMENT}/exception`, { path: { id, position }, json: { exception } }),
  history: (id, position) => send("GET", `${SEGMENT}/history`, { path: { id, position } }),
  comment: (id, position, comment) =>
    send("POST", `${SEGMENT}/history`, { path: { id, position }, json: { comment, translator } }),
  resolve: (id, position, number, resolved) =>
    send("PUT", `${SEGMENT}/history/{number}`, {
      path: { id, position, number },
      json: { resolved },
    }),
  // The server reads the whole file for these two, so they get no time limit.
  split: (id, position, offset) =>
    send("POST", `${SEGMENT}/split`, { path: { id, position }, json: { offset }, signal: null }),
  join: (id, position, next) =>
    send("POST", `${SEGMENT}/join`, { path: { id, position }, json: { next }, signal: null }),
  suggestion(id, position, draft, signal) {
    const options = { path: { id, position }, query: { translator }, signal };
    if (!draft) return send("GET", `${ROW}/suggestion`, options);
    return send("POST", `${ROW}/suggestion`, { ...options, json: { draft } });
  },
  matches: (id, position) =>
    send("GET", `${ROW}/matches`, { path: { id, position }, query: { translator } }),
  concordance: (id, query) =>
    send("GET", `${SHOWN}/concordance`, { path: { id }, query: { query } }),
  translate: ({ id, source_lang, target_lang, domain }, request, signal) =>
    send("POST", "/translate", {
      json: { document: id, source_lang, target_lang, domain, translator, llm: false, ...request },
      signal,
    }),

  postEdits: (query) => send("GET", "/postedits", { query }),
  savePostEdit: (json) => send("PUT", "/editor/postedits", { json }),
  forget: (id) => send("DELETE", "/postedit/{id}", { path: { id } }),
  terms: (query) => send("GET", "/glossary", { query }),
  saveTerm: (json) => send("PUT", "/editor/terms", { json }),
  removeTerm: (id) => send("DELETE", "/glossary/{id}", { path: { id } }),
  preferences: (query) => send("GET", "/preferences", { query }),
  formsOfAddress: (query) => send("GET", "/preferences/address", { query }),
  savePreferences: (json, workspace) => send("PUT", "/preferences", { json, query: { workspace } }),
  styleGuide: (query) => send("GET", "/style-guide", { query }),
  saveStyleGuide: (json) => send("PUT", "/style-guide", { json }),
  pairs: () => send("GET", "/pairs"),
  arrivals: () => send("GET", "/pairs/arrivals"),
  addPair: (json) => send("POST", "/pairs", { json }),
  loadPair: (id) => send("POST", "/pairs/{id}/load", { path: { id }, signal: null }),
  removePair: (id) => send("DELETE", "/pairs/{id}", { path: { id } }),
  import: (fields, task) => upload("/import", fields, task),
  previewImport: (fields, task) => upload("/import/preview", fields, task),
  imports: () => send("GET", "/imports"),
  undoImport: (id, { signal }) => send("DELETE", "/imports/{id}", { path: { id }, signal }),
  job: (id) => send("GET", "/jobs/{id}", { path: { id } }),
  cancelImport: (id) => send("POST", "/imports/{id}/cancel", { path: { id } }),
  export: (query, task) => download("/export", { query }, task),
};
