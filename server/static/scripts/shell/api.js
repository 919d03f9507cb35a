// The server's routes. A `task` is what `openDialog` gives to `submit`.

import { listen } from "./events.js";
import { download, send, upload } from "./http.js";
import { preferences } from "./preferences.js";

const get = (path, query) => send("GET", path, { query });
const post = (path, json) => send("POST", path, { json });
const put = (path, json) => send("PUT", path, { json });
const remove = (path) => send("DELETE", path);
// The server reads the whole file for this, so it gets no time limit.
const recut = (path, json) => send("POST", path, { json, signal: null });

const projectPath = (id) => `editor/projects/${encodeURIComponent(id)}`;
const documentPath = (id) => `editor/documents/${encodeURIComponent(id)}`;
const segmentPath = (id, position) => `${documentPath(id)}/segments/${position}`;
const historyPath = (id, position) => `${segmentPath(id, position)}/history`;
const { translator } = preferences;

export const api = {
  session: (key) => send("GET", "editor/session", { key }),
  statistics: (scopes) => get("editor/statistics", scopes),

  workspaces: () => get("editor/workspaces"),
  colleagues: () => get("editor/people"),
  keys: () => get("editor/people/keys"),
  invite: (invitation) => post("editor/people/keys", invitation),
  setRole: (id, role) => put(`editor/people/keys/${id}`, { role }),
  revoke: (id) => remove(`editor/people/keys/${id}`),

  projects: () => get("editor/projects"),
  project: (id) => get(projectPath(id)),
  createProject: (project) => post("editor/projects", project),
  changeProject: (id, json, { signal }) => send("PATCH", projectPath(id), { json, signal }),
  removeLanguage: (id, lang) => remove(`${projectPath(id)}/languages/${encodeURIComponent(lang)}`),
  deleteProject: (id) => remove(projectPath(id)),
  downloadProject: (id, task) => download(`${projectPath(id)}/download`, {}, task),

  names: () => get("editor/names"),
  document: (id, signal) => send("GET", documentPath(id), { query: { translator }, signal }),
  follow: (id, cursor, handlers, signal) =>
    listen(`${documentPath(id)}/events`, () => ({ ...cursor(), translator }), handlers, signal),
  keepPlace: (id, position) => put(`${documentPath(id)}/place`, { position, translator }),
  addVersion: (id, fields, task) =>
    upload(`${documentPath(id)}/version`, { ...fields, translator }, task),
  exactMatches: (id) =>
    send("GET", `${documentPath(id)}/exact-matches`, { query: { translator }, signal: null }),
  confirmMatches: (id, in_context, { signal }) =>
    send("POST", `${documentPath(id)}/exact-matches`, { json: { in_context, translator }, signal }),
  approve: (id, seen, { signal }) =>
    send("POST", `${documentPath(id)}/approvals`, { json: { seen, translator }, signal }),
  createDocument: (fields, task) => upload("editor/documents", fields, task),
  createSample: () => post("editor/documents/sample"),
  deleteDocument: (id) => remove(documentPath(id)),
  downloadDocument: (id, format, task) =>
    download(`${documentPath(id)}/download`, { format }, task),

  saveSegment: (id, position, json) => put(segmentPath(id, position), json),
  markException: (id, position, exception) =>
    put(`${segmentPath(id, position)}/exception`, { exception }),
  history: (id, position) => get(historyPath(id, position)),
  comment: (id, position, comment) => post(historyPath(id, position), { comment, translator }),
  resolve: (id, position, number, resolved) =>
    put(`${historyPath(id, position)}/${number}`, { resolved }),
  split: (id, position, offset) => recut(`${segmentPath(id, position)}/split`, { offset }),
  join: (id, position, next) => recut(`${segmentPath(id, position)}/join`, { next }),
  suggestion: (id, position, draft, signal) =>
    send(draft ? "POST" : "GET", `${segmentPath(id, position)}/suggestion`, {
      query: { translator },
      json: draft && { draft },
      signal,
    }),
  matches: (id, position) => get(`${segmentPath(id, position)}/matches`, { translator }),
  concordance: (id, query) => get(`${documentPath(id)}/concordance`, { query }),
  translate: ({ id, source_lang, target_lang, domain }, request, signal) =>
    send("POST", "translate", {
      json: { document: id, source_lang, target_lang, domain, translator, llm: false, ...request },
      signal,
    }),

  postEdits: (query) => get("postedits", query),
  savePostEdit: (change) => put("editor/postedits", change),
  forget: (id) => remove(`postedit/${encodeURIComponent(id)}`),
  terms: (query) => get("glossary", query),
  saveTerm: (change) => put("editor/terms", change),
  removeTerm: (id) => remove(`glossary/${encodeURIComponent(id)}`),
  preferences: (pair) => get("preferences", pair),
  savePreferences: (change) => put("preferences", change),
  styleGuide: (pair) => get("style-guide", pair),
  saveStyleGuide: (change) => put("style-guide", change),
  pairs: () => get("pairs"),
  addPair: (pair) => post("pairs", pair),
  loadPair: (id) => send("POST", `pairs/${id}/load`, { signal: null }),
  removePair: (id) => remove(`pairs/${id}`),
  import: (fields, task) => upload("import", fields, task),
  previewImport: (fields, task) => upload("import/preview", fields, task),
  imports: () => get("imports"),
  undoImport: (id, { signal }) => send("DELETE", `imports/${id}`, { signal }),
  importProgress: (id) => get(`imports/${id}`),
  cancelImport: (id) => post(`imports/${id}/cancel`),
  export: (query, task) => download("export", query, task),
};
