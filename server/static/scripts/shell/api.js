// The server's routes.

import { apiKey, preferences } from "./preferences.js";

const PATIENCE = 30_000; // For all but what takes the longer, the larger it is.

class ApiError extends Error {
  /** `status` is 0 if no answer came. */
  constructor(status, body) {
    const plain = status ? `the server answered ${status}` : "the server cannot be reached";
    const detail = body.detail ?? plain;
    super(`${detail[0].toUpperCase()}${detail.slice(1)}.`);
    Object.assign(this, { status, body });
  }

  /**
   * Whether the same request may succeed later. One with a revoked key does, after signing in.
   * A 500 is a fault over this very request, and trying for ever would hold up all the others.
   */
  get passing() {
    return [0, 401, 408, 429].includes(this.status) || this.status > 500;
  }
}

/** `read` takes what is wanted from a good answer. A `slow` request may take any time. */
async function send(method, path, options = {}) {
  const { query = {}, json, form, key = apiKey, read = (it) => it.json(), slow } = options;
  const given = Object.entries({ ...query, workspace: key ? undefined : preferences.workspace });
  const search = new URLSearchParams(given.filter(([, value]) => value !== undefined));
  const headers = {
    ...(key && { Authorization: `Bearer ${key}` }),
    ...(json && { "Content-Type": "application/json" }),
  };
  const signal = slow ? null : AbortSignal.timeout(PATIENCE);
  const body = form ?? JSON.stringify(json);
  let response;
  try {
    response = await fetch(`${path}?${search}`, { method, headers, body, signal });
    if (response.ok) return await read(response);
  } catch {
    throw new ApiError(0, {});
  }
  throw new ApiError(response.status, await response.json().catch(() => ({})));
}

const get = (path, query) => send("GET", path, { query });
const post = (path, json) => send("POST", path, { json });
const remove = (path) => send("DELETE", path);

function upload(path, fields) {
  const form = new FormData();
  for (const [name, value] of Object.entries(fields)) form.append(name, value);
  return send("POST", path, { form, slow: true });
}

/** A plain link could not carry the key. */
function download(path, query) {
  async function read(response) {
    const link = document.createElement("a");
    link.download = decodeURIComponent(response.headers.get("Content-Disposition").split("''")[1]);
    link.href = URL.createObjectURL(await response.blob());
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), PATIENCE);
  }
  return send("GET", path, { query, read, slow: true });
}

const documentPath = (id) => `editor/documents/${encodeURIComponent(id)}`;
const segmentPath = (id, position) => `${documentPath(id)}/segments/${position}`;
const { translator } = preferences;

export const api = {
  session: (key) => send("GET", "editor/session", { key }),
  statistics: (scopes) => get("editor/statistics", scopes),

  documents: () => get("editor/documents"),
  document: (id) => get(documentPath(id)),
  createDocument: (file, fields) => upload("editor/documents", { file, ...fields }),
  createSample: () => post("editor/documents/sample"),
  deleteDocument: (id) => remove(documentPath(id)),
  downloadDocument: (id, format) => download(`${documentPath(id)}/download`, { format }),

  saveSegment: (id, position, json) => send("PUT", segmentPath(id, position), { json }),
  suggestion: (id, position) =>
    send("GET", `${segmentPath(id, position)}/suggestion`, { query: { translator }, slow: true }),
  matches: (id, position) => get(`${segmentPath(id, position)}/matches`, { translator }),
  concordance: (id, query) => get(`${documentPath(id)}/concordance`, { query }),
  translate: ({ id, source_lang, target_lang, domain }, request) =>
    post("translate", { document: id, source_lang, target_lang, domain, translator, ...request }),

  postEdits: (query) => get("postedits", query),
  learn: (postedit) => post("postedit", postedit),
  forget: (id) => remove(`postedit/${encodeURIComponent(id)}`),
  terms: (query) => get("glossary", query),
  addTerm: (term) => post("glossary", term),
  removeTerm: (id) => remove(`glossary/${encodeURIComponent(id)}`),
  import: (fields) => upload("import", fields),
  export: (query) => download("export", query),
};
