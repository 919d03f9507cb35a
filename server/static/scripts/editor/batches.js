// Confirming all exact matches, and approving all that is listed.

import { faultsOf } from "../quality/badges.js";
import { api } from "../shell/api.js";
import { openDialog } from "../shell/dialog.js";
import { h } from "../shell/dom.js";
import { count, number } from "../shell/format.js";
import { notify, reporting } from "../shell/notices.js";

const MOST_CHARACTERS = 300_000; // In one request, which keeps it under the limit of a body.

export const confirmMatches = reporting(async ({ document: { id }, outbox }) => {
  await outbox.flush();
  const { exact, in_context } = await api.exactMatches(id);
  if (!exact) return notify("No untouched segment has an exact match.");
  const option = (value, checked, text) =>
    h("label.checkbox", {}, h("input", { type: "radio", name: "which", value, checked }), text);
  const partly = in_context > 0 && in_context < exact;
  openDialog({
    title: "Confirm exact matches",
    body: [
      h("p", {}, `The memory has the very source of ${count(exact, "untouched segment")}.`),
      partly && option("all", true, `All ${number(exact)}`),
      partly &&
        option("context", false, `The ${number(in_context)} with the same key or neighbours`),
    ],
    action: "Confirm",
    async submit({ which }, task) {
      task.report("Confirming…");
      const done = await api.confirmMatches(id, which === "context", task);
      notify(`Confirmed ${count(done.count, "segment")}.`);
    },
  });
});

/**
 * The targets by position, in as many parts as their size asks for.
 * @param {Segment[]} segments
 */
function inParts(segments) {
  const parts = [{}];
  let size = 0;
  for (const { position, target } of segments) {
    if (size > MOST_CHARACTERS) {
      parts.push({});
      size = 0;
    }
    size += target.length + 10;
    parts.at(-1)[position] = target;
  }
  return parts;
}

/**
 * @param {Job} job
 * @param {Segment[]} listed
 */
export function approveListed({ document: { id }, outbox }, listed) {
  const waiting = listed.filter((segment) => segment.awaitsReview && segment.state !== "unread");
  if (!waiting.length) return notify("No listed segment is waiting for review.");
  const parts = inParts(waiting);
  const faulty = waiting.filter((it) => faultsOf(it).some((fault) => fault.serious)).length;
  const commented = waiting.filter((it) => it.stored.comments > 0).length;
  openDialog({
    title: `Approve ${count(waiting.length, "segment")}?`,
    body: [
      h("p", {}, "These are the confirmed ones among those listed. Their repetitions follow them."),
      faulty > 0 && h("p.question", {}, `With serious findings: ${count(faulty, "segment")}.`),
      commented > 0 && h("p.question", {}, `With open comments: ${count(commented, "segment")}.`),
    ],
    action: "Approve",
    async submit(_, task) {
      await outbox.flush();
      let approved = 0;
      for (const [index, seen] of parts.entries()) {
        task.report("Approving…", index / parts.length);
        approved += (await api.approve(id, seen, task)).count;
      }
      const changed = waiting.length - approved;
      const rest = changed ? ` ${number(changed)} had changed meanwhile.` : "";
      notify(`Approved ${count(approved, "segment")}.${rest}`);
    },
  });
}
