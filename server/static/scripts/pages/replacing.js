// Saving an entry of the memory, with a question before it replaces one that the user has not seen.

import { Question } from "../shell/dialog.js";
import { h } from "../shell/dom.js";

/** Wraps `save` for one dialog. `entry` is the one that the dialog shows, if it edits one. */
export function askingFirst(save, entry) {
  const seen = entry ? [{ source: entry.source, target: entry.target }] : [];
  return (change) =>
    save({ ...change, seen }).catch((error) => {
      if (error.status !== 409) throw error;
      const { source, target } = error.body.entry;
      seen.push({ source, target });
      const theirs = h("p.text", {}, h("bdi", {}, source), " → ", h("bdi", {}, target));
      throw new Question(`${error.message} Replace it?`, "Replace", theirs);
    });
}
