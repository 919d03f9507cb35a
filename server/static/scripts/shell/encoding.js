// Asking which code page a file is in. That cannot be told from its bytes, but a reader sees it.

import { openDialog } from "./dialog.js";
import { choice, h, labelled, show } from "./dom.js";

const PREVIEWED_BYTES = 1 << 20;
const PREVIEWED_LINES = 5;

const chosen = new WeakMap(); // By file, so that a preview and then the real thing ask once.

/**
 * The lines in which code pages differ.
 * @param {ArrayBuffer} bytes
 * @param {string} encoding
 */
function preview(bytes, encoding) {
  const lines = new TextDecoder(encoding).decode(bytes).split(/[\r\n]+/);
  const telling = lines.filter((line) => /[^\t -~]/.test(line)).slice(0, PREVIEWED_LINES);
  return telling.map((line) => h("li", { dir: "auto" }, line.slice(0, 200)));
}

/**
 * Resolves to one of `names`, or to nothing if the dialog is cancelled.
 * @param {File[]} files
 * @param {string[]} names
 */
async function ask(files, names) {
  const bytes = await new Blob(files.map((file) => file.slice(0, PREVIEWED_BYTES))).arrayBuffer();
  const lines = h("ul", { tabindex: 0, "aria-label": "Preview" });
  const onchange = () => show(lines, preview(bytes, select.value));
  const options = names.map((name) => [name, name]);
  const select = choice({ name: "encoding", onchange }, options);
  const hint = "The file is not UTF-8. Choose the one in which these lines read right.";
  onchange();
  return new Promise((resolve) => {
    openDialog({
      title: `Encoding of “${files[0].name}”`,
      body: [labelled("Encoding", select, hint), lines],
      action: "Use this encoding",
      submit: ({ encoding }) => resolve(encoding),
    });
    addEventListener("dialogclosed", () => resolve(undefined), { once: true });
  });
}

/**
 * Calls `send` with further fields: the encoding of `files`, once the server has asked for it.
 * @template T
 * @param {File[]} files
 * @param {(fields: { encoding?: string }) => Promise<T>} send
 * @returns {Promise<T>}
 */
export async function withEncoding(files, send) {
  const known = chosen.get(files[0]);
  try {
    return await send(known ? { encoding: known } : {});
  } catch (error) {
    const names = error.body?.choices?.encoding;
    const encoding = names && (await ask(files, names));
    if (!encoding) throw names ? new Error(error.message) : error;
    chosen.set(files[0], encoding);
    return withEncoding(files, send);
  }
}
