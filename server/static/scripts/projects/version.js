// The dialog that takes a new version of a file, and shows first what it would change.

import { tracked } from "../review/tracked.js";
import { api } from "../shell/api.js";
import { openDialog, Question } from "../shell/dialog.js";
import { h, labelled } from "../shell/dom.js";
import { withEncoding } from "../shell/encoding.js";
import { count, number } from "../shell/format.js";
import { notify } from "../shell/notices.js";

/** @param {Api["Comparison"]} comparison */
function summary({ unchanged, changed, added, removed }) {
  const rest = `${number(changed)} changed, ${number(added)} new, ${number(removed)} removed`;
  return `${count(unchanged, "segment")} unchanged, ${rest}.`;
}

/**
 * @param {Api["Comparison"]} comparison
 * @param {string} lang
 */
function differences({ changed, added, removed, differences: some }, lang) {
  if (!some.length) return null;
  const entry = ({ before, after }) => h("li", {}, tracked(before, after, lang));
  const more = changed + added + removed - some.length;
  const rest = more > 0 && h("li", {}, `And ${number(more)} more.`);
  return h("ul", { tabindex: 0, "aria-label": "What has changed" }, some.map(entry), rest);
}

/**
 * @param {Api["Header"]} header
 * @param {Outbox} outbox
 * @param {(...values: any[]) => any} done
 */
export function versionDialog(header, outbox, done) {
  const input = h("input", { type: "file", required: true });
  const hint =
    "Unchanged segments keep their translation and their review, in every language. " +
    "A changed one keeps its old translation as a draft.";
  let compared = null;
  openDialog({
    title: `New version of “${header.name}”`,
    body: labelled("File", input, hint),
    action: "Compare",
    async submit(_, task) {
      const [file] = input.files;
      const preview = file !== compared;
      await outbox.flush();
      const found = await withEncoding([file], (more) =>
        api.addVersion(header.id, { file, name: file.name, preview, ...more }, task),
      );
      compared = file;
      if (preview) {
        throw new Question(summary(found), "Replace", differences(found, header.source_lang));
      }
      notify(`${file.name}: ${summary(found)}`);
      await done();
    },
  });
}
