// The dialog that takes a reviewer's Word table back, and says first what that would do.

import { api } from "../shell/api.js";
import { openDialog, Question } from "../shell/dialog.js";
import { h, labelled } from "../shell/dom.js";
import { count } from "../shell/format.js";
import { notify } from "../shell/notices.js";

/** @param {Api["Review"]} review */
function summary({ corrected, disputed, comments, approved }) {
  const lines = [
    `${count(corrected, "correction")} and ${count(comments, "comment")}.`,
    disputed > 0 && `Only as comments, which say why: ${count(disputed, "more correction")}.`,
    approved > 0 && `Approved as they are: ${count(approved, "segment")}.`,
  ];
  return lines.filter(Boolean).join(" ");
}

/** @param {string[]} texts */
function lostList(texts) {
  if (!texts.length) return null;
  const title = "These segments are no longer in the document, so this is not taken";
  const entries = texts.map((text) => h("li", { dir: "auto" }, text));
  return [h("p", {}, `${title}:`), h("ul", { tabindex: 0, "aria-label": title }, entries)];
}

/**
 * @param {Api["Header"]} header
 * @param {Outbox} outbox
 * @param {(...values: any[]) => any} done
 */
export function reviewDialog(header, outbox, done) {
  const input = h("input", { type: "file", accept: ".docx", required: true });
  const box = h("input", { type: "checkbox" });
  const hint = "The table that was downloaded for a reviewer, with their changes and comments.";
  let seen = null;
  openDialog({
    title: `Review of “${header.name}”`,
    body: [
      labelled("Word table", input, hint),
      h("label.checkbox", {}, box, "Approve the segments that have no change and no comment"),
    ],
    action: "Read",
    async submit(_, task) {
      const [[file], approve] = [input.files, box.checked];
      const preview = file !== seen?.file || approve !== seen.approve;
      await outbox.flush();
      const review = await api.takeReview(header.id, { file, approve, preview }, task);
      seen = { file, approve };
      if (preview) throw new Question(summary(review), "Take the review", lostList(review.lost));
      notify(`${file.name}: ${summary(review)}`);
      await done();
    },
  });
}
