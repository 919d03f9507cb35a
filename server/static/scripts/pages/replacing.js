// Saving an entry of the memory, with a question before it replaces one that the user has not seen.

import { Question } from "../shell/dialog.js";
import { h } from "../shell/dom.js";

const SEEN = [
  ...["source", "target", "variants", "note", "forbidden", "untranslatable", "match_case"],
  ...["domain", "synonyms", "gender", "part_of_speech", "enforced"],
];

const asSeen = (entry) => Object.fromEntries(SEEN.map((name) => [name, entry[name]]));

/** Wraps `save` for one dialog. `entry` is the one that the dialog shows, if it edits one. */
export function askingFirst(save, entry) {
  const seen = entry ? [asSeen(entry)] : [];
  return (change) =>
    save({ ...change, seen }).catch((error) => {
      if (error.status !== 409) throw error;
      const { source, target, variants, synonyms, note } = error.body.entry;
      seen.push(error.body.entry);
      const theirs = h("p.text", {}, h("bdi", {}, source), " → ", h("bdi", {}, target));
      const remarks = [
        variants?.length && `Also allowed: ${variants.join(", ")}`,
        synonyms?.length && `Synonyms: ${synonyms.join(", ")}`,
        note && `Note: ${note}`,
      ];
      const shown = remarks.filter(Boolean).map((it) => h("p", { dir: "auto" }, it));
      throw new Question(`${error.message} Replace it?`, "Replace", theirs, shown);
    });
}
