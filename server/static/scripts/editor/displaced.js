// For a translator whose segment is split, joined or replaced by someone else while they type in it.

import { openDialog } from "../shell/dialog.js";
import { h, labelled } from "../shell/dom.js";
import { writtenIn } from "../shell/format.js";
import { readable } from "../text/search.js";

/**
 * The keys that follow land in the dialog, after what was typed. `heir` has taken its place.
 * @param {Job} job
 * @param {Segment} old
 * @param {Segment} heir
 */
export function displacedDialog(job, old, heir) {
  const [stored, typed, inherited] = [old.stored.target, old.target, heir.target ?? ""];
  const at = stored ? inherited.lastIndexOf(stored) : -1;
  const before = at < 0 ? inherited && `${inherited} ` : inherited.slice(0, at);
  const after = at < 0 ? "" : inherited.slice(at + stored.length);
  const oninput = () => job.write(old, area.value); // The outbox keeps it, should the page be left.
  const attributes = { rows: 5, oninput, ...writtenIn(job.document.target_lang) };
  const area = h("textarea", attributes, before + typed + after);
  openDialog({
    title: "Someone has changed the segment that you are typing in",
    body: [
      h("p.text", writtenIn(job.document.source_lang), readable(heir.source)),
      labelled("Translation", area),
    ],
    action: `Save in segment ${heir.index + 1}`,
    submit() {
      job.outbox.discard(job.document.id, old.position);
      job.write(heir, area.value);
    },
  });
  area.focus();
  area.setSelectionRange(before.length + typed.length, before.length + typed.length);
}
