// Requests to the server, and their failures in words for a translator.

import { apiKey } from "./key.js";
import { preferences } from "./preferences.js";

const PATIENCE = 30_000; // For all but what takes the longer, the larger it is.

/** Fires `keyrefused` with the error, whichever request has met it. */
export const server = new EventTarget();

class ApiError extends Error {
  /**
   * `status` is 0 if no answer came. A message that starts with the `file`'s name keeps its case.
   * @param {number} status
   * @param {string} [file]
   */
  constructor(status, body, file) {
    const plain = status ? `the server answered ${status}` : "the server cannot be reached";
    const detail = body.detail ?? plain;
    const start = file && detail.startsWith(file) ? detail[0] : detail[0].toUpperCase();
    super(`${start}${detail.slice(1)}.`);
    this.status = status;
    this.body = body;
  }

  /**
   * Whether the same request may succeed later.
   * A 500 is a fault over this very request, and trying for ever would hold up all the others.
   */
  get passing() {
    return [0, 408, 429].includes(this.status) || this.status > 500;
  }
}

/**
 * @param {number} status
 * @param {string} key
 * @param {string} [file]
 */
function refusal(status, body, key, file) {
  if (status !== 401) return new ApiError(status, body, file);
  // The server's own advice is for programmers.
  const detail = key ? "the key is unknown or has been revoked" : "this server needs a key";
  const error = new ApiError(status, { detail });
  server.dispatchEvent(new CustomEvent("keyrefused", { detail: error }));
  return error;
}

/**
 * It is relative, so that the editor works under a proxy's path prefix.
 * @param {string} route
 * @param {string} key
 */
function addressOf(route, values, query, key) {
  const named = { project: "-", ...values }; // A document's id is enough to find it.
  const path = route.slice(1).replace(/\{(\w+)\}/g, (_, name) => encodeURIComponent(named[name]));
  const workspace = key ? undefined : (query?.workspace ?? preferences.workspace);
  const given = Object.entries({ ...query, workspace });
  return `${path}?${new URLSearchParams(given.filter(([, value]) => value !== undefined))}`;
}

/**
 * @template {Method} M
 * @template {Route<M>} P
 * @param {M} method
 * @param {P} route
 * @param {Sending<Operation<M, P>>} options
 * @returns {Promise<Answer<Operation<M, P>>>}
 */
export async function send(method, route, options = {}) {
  const { path, query, json, key = apiKey() } = options;
  /** @type {(response: Response) => Promise<any>} */
  const read = options.read ?? ((it) => it.json());
  const { signal = AbortSignal.timeout(PATIENCE) } = options;
  const headers = {
    ...(key && { Authorization: `Bearer ${key}` }),
    ...(json && { "Content-Type": "application/json" }),
  };
  const body = JSON.stringify(json);
  let response;
  try {
    response = await fetch(addressOf(route, path, query, key), { method, headers, body, signal });
    if (response.ok) return await read(response);
  } catch {
    throw new ApiError(0, {});
  }
  throw refusal(response.status, await response.json().catch(() => ({})), key);
}

/**
 * Post a form for a dialog's `task`. Unlike `fetch`, this API tells how much has been sent.
 * @template {Route<"POST">} P
 * @param {P} route
 * @param {Record<string, any>} fields
 * @param {Task} task
 * @param {Record<string, string>} path
 * @returns {Promise<Answer<Operation<"POST", P>>>}
 */
export async function upload(route, fields, { signal, report }, path = {}) {
  const [form, request, key] = [new FormData(), new XMLHttpRequest(), apiKey()];
  for (const [name, value] of Object.entries(fields)) form.append(name, value);
  request.open("POST", addressOf(route, path, {}, key));
  request.responseType = "json";
  if (key) request.setRequestHeader("Authorization", `Bearer ${key}`);
  report("Sending the file…", 0);
  request.upload.onprogress = ({ loaded, total }) => report("Sending the file…", loaded / total);
  request.upload.onload = () => report("Reading the file…");
  signal.addEventListener("abort", () => request.abort());
  await new Promise((resolve) => {
    request.onloadend = resolve;
    request.send(form);
  });
  const name = fields.name ?? fields.file.name;
  // A browser refuses to read a file that has been saved again since it was chosen.
  if (request.status === 0 && !signal.aborted) {
    await fields.file
      .slice(0, 1)
      .arrayBuffer()
      .catch(() => {
        throw new Error(`${name} has changed since you chose it. Choose it again.`);
      });
  }
  if (request.status !== 200) throw refusal(request.status, request.response ?? {}, key, name);
  return request.response;
}

/**
 * A plain link could not carry the key.
 * @template {Route<"GET">} P
 * @param {P} route
 * @param {Sending<Operation<"GET", P>>} options
 * @param {Task} task
 */
export function download(route, options, { signal }) {
  async function read(response) {
    const link = document.createElement("a");
    link.download = decodeURIComponent(response.headers.get("Content-Disposition").split("''")[1]);
    link.href = URL.createObjectURL(await response.blob());
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), PATIENCE);
  }
  return send("GET", route, { ...options, read, signal });
}
