// Splitting the active segment, and joining it with the next.

import { api } from "../shell/api.js";
import { notify, reporting } from "../shell/notices.js";
import { selectedSpan } from "../text/offsets.js";

/** @param {Editor} editor */
export function split(editor) {
  const { row, segment, field } = editor.active;
  // Without a mouse, the caret's word in the suggestion points at its source.
  const word = row.words.find(({ target }) => target[0] === field.selection[0]);
  const [start] = selectedSpan(row.source) ?? word?.source[0] ?? [0];
  if (!start) return notify("First click in the source where the second half should start.");
  const offset = [...segment.source.slice(0, start)].length; // In code points.
  recut(editor, [segment], (id) => api.split(id, segment.position, offset));
}

/** @param {Editor} editor */
export function join(editor) {
  const { segment } = editor.active;
  const next = editor.job.segments[segment.index + 1];
  if (!next) return notify("This is the last segment.");
  recut(editor, [segment, next], (id) => api.join(id, segment.position, next.position));
}

const recut = reporting(async (editor, old, ask) => {
  const { job, grid } = editor;
  if (grid.element.inert) return;
  grid.element.inert = true; // Nothing may be typed into a segment that is about to go.
  let first = null;
  try {
    await job.outbox.flush();
    if (old.some((segment) => segment.lane)) throw new Error("The segment is not stored yet.");
    first = job.replace(old, await ask(job.document.id));
  } finally {
    grid.element.inert = false;
    if (first) editor.relist(first);
    else editor.active?.field.resume();
  }
  if (old.some((segment) => segment.stored.learned)) job.announce("learned");
});
