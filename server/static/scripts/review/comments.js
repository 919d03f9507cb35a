// Writing a comment on a segment, and sending one back with it.

import { api } from "../shell/api.js";
import { openDialog, Question } from "../shell/dialog.js";
import { h, labelled } from "../shell/dom.js";
import { notify } from "../shell/notices.js";
import { tracked } from "./tracked.js";

function commentDialog({ title, label, hint, action }, send) {
  function onkeydown(event) {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    event.stopPropagation(); // The dialog may be closed by the time that the editor sees the key.
    event.preventDefault();
    area.form.requestSubmit();
  }
  const area = h("textarea", { rows: 4, required: true, maxlength: 5000, dir: "auto", onkeydown });
  openDialog({
    title,
    body: labelled(label, area, hint),
    action,
    async submit() {
      if (!area.value.trim()) throw new Error("Write the comment first.");
      await send(area.value.trim());
    },
  });
}

/**
 * @param {Job} job
 * @param {Segment} segment
 */
export function comment(job, segment) {
  const title = `Comment on segment ${segment.index + 1}`;
  const hint = "Everyone in the workspace sees it. Ctrl+Enter sends it.";
  commentDialog({ title, label: "Comment", hint, action: "Comment" }, (text) =>
    api.comment(job.document.id, segment.position, text),
  );
}

/**
 * `moveOn` is called once it is sent back.
 * @param {Job} job
 * @param {Segment} segment
 * @param {() => void} moveOn
 */
export function sendBack(job, segment, moveOn) {
  if (!job.mayReview) return notify("Only a reviewer can send a segment back.");
  if (!segment.target) return notify("The segment has no translation to send back.");
  const title = `Send segment ${segment.index + 1} back`;
  const hint =
    "The engine forgets this wording, also where it was taken as a match. Ctrl+Enter sends it back.";
  let seen = segment.target;
  commentDialog({ title, label: "What should change", hint, action: "Send back" }, (text) => {
    if (segment.target !== seen) {
      const change = tracked(seen, segment.target ?? "", job.document.target_lang);
      seen = segment.target;
      throw new Question("The translation has changed meanwhile.", "Send this back", change);
    }
    job.write(segment, segment.target, "reject", { comment: text });
    addEventListener("dialogclosed", moveOn, { once: true });
  });
}
