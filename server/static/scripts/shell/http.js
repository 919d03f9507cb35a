// Requests to the server, and their failures in words for a translator.

import { apiKey } from "./key.js";
import { preferences } from "./preferences.js";

const PATIENCE = 30_000; // For all but what takes the longer, the larger it is.

/** Fires `keyrefused` with the error, whichever request has met it. */
export const server = new EventTarget();

class ApiError extends Error {
  /** `status` is 0 if no answer came. A message that starts with the `file`'s name keeps its case. */
  constructor(status, body, file) {
    const plain = status ? `the server answered ${status}` : "the server cannot be reached";
    const detail = body.detail ?? plain;
    const start = file && detail.startsWith(file) ? detail[0] : detail[0].toUpperCase();
    super(`${start}${detail.slice(1)}.`);
    Object.assign(this, { status, body });
  }

  /**
   * Whether the same request may succeed later.
   * A 500 is a fault over this very request, and trying for ever would hold up all the others.
   */
  get passing() {
    return [0, 408, 429].includes(this.status) || this.status > 500;
  }
}

function refusal(status, body, key, file) {
  if (status !== 401) return new ApiError(status, body, file);
  // The server's own advice is for programmers.
  const detail = key ? "the key is unknown or has been revoked" : "this server needs a key";
  const error = new ApiError(status, { detail });
  server.dispatchEvent(new CustomEvent("keyrefused", { detail: error }));
  return error;
}

function addressOf(path, query, key) {
  const given = Object.entries({ ...query, workspace: key ? undefined : preferences.workspace });
  return `${path}?${new URLSearchParams(given.filter(([, value]) => value !== undefined))}`;
}

/** `read` takes what is wanted from a good answer. With a `signal`, there is no time limit. */
export async function send(method, path, options = {}) {
  const { query, json, key = apiKey(), read = (it) => it.json() } = options;
  const { signal = AbortSignal.timeout(PATIENCE) } = options;
  const headers = {
    ...(key && { Authorization: `Bearer ${key}` }),
    ...(json && { "Content-Type": "application/json" }),
  };
  const body = JSON.stringify(json);
  let response;
  try {
    response = await fetch(addressOf(path, query, key), { method, headers, body, signal });
    if (response.ok) return await read(response);
  } catch {
    throw new ApiError(0, {});
  }
  throw refusal(response.status, await response.json().catch(() => ({})), key);
}

/** Post a form for a dialog's `task`. Unlike `fetch`, this API tells how much has been sent. */
export async function upload(path, fields, { signal, report }) {
  const [form, request, key] = [new FormData(), new XMLHttpRequest(), apiKey()];
  for (const [name, value] of Object.entries(fields)) form.append(name, value);
  request.open("POST", addressOf(path, {}, key));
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
  if (request.status !== 200) throw refusal(request.status, request.response ?? {}, key, name);
  return request.response;
}

/** A plain link could not carry the key. */
export function download(path, query, { signal }) {
  async function read(response) {
    const link = document.createElement("a");
    link.download = decodeURIComponent(response.headers.get("Content-Disposition").split("''")[1]);
    link.href = URL.createObjectURL(await response.blob());
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), PATIENCE);
  }
  return send("GET", path, { query, read, signal });
}
