// Changes to many segments at once, and undoing them.

import { openDialog } from "../shell/dialog.js";
import { h, show, spoken, table } from "../shell/dom.js";
import { count, date } from "../shell/format.js";
import { notify, reporting } from "../shell/notices.js";
import { api } from "./api.js";

/**
 * @param {Api["Rewritten"]} rewritten
 * @param {string} verb
 */
export function outcome({ changed, skipped }, verb = "changed") {
  const left = ` ${count(skipped, "segment")} had been edited meanwhile, and stayed.`;
  return `${count(changed, "segment")} ${verb}.${skipped ? left : ""}`;
}

/** A handler that ignores a second press while the first is under way. */
export function once(action) {
  return reporting(async ({ currentTarget: button }) => {
    if (button.ariaBusy) return;
    button.ariaBusy = "true";
    await action().finally(() => (button.ariaBusy = null));
  });
}

/**
 * @param {{ id: string, summary?: string }} rewrite
 * @param {(...values: any[]) => any} undone
 */
export function undoButton({ id, summary }, undone) {
  const onclick = once(async () => {
    const { restored, waiting, passed_over } = await api.forecast(id);
    const lines = [
      `${count(restored, "segment")} will be as before.`,
      passed_over > 0 &&
        `Left alone, since someone has worked there: ${count(passed_over, "segment")}.`,
      waiting > 0 && `Left until a later change is undone: ${count(waiting, "segment")}.`,
    ];
    openDialog({
      title: summary ? `Undo ${summary}?` : "Undo this change?",
      body: lines.filter(Boolean).map((line) => h("p", {}, line)),
      action: "Undo",
      async submit() {
        notify(outcome(await api.undo(id), "restored"));
        await undone();
      },
    });
  });
  return h("button.small", { onclick }, "Undo", summary && spoken(` ${summary}`));
}

/**
 * A project's latest rewrites. `undone` is called after one of them is.
 * @param {string} project
 * @param {(...values: any[]) => any} undone
 */
export function rewriteHistory(project, undone) {
  const element = h("div.report");
  async function refresh() {
    const rewrites = await api.rewrites(project);
    const row = (rewrite) =>
      h(
        "tr",
        {},
        h("td.name", {}, h("bdi", {}, rewrite.summary)),
        h("td.short", {}, count(rewrite.segments, "segment")),
        h("td.quiet", {}, [rewrite.person, date(rewrite.created)].filter(Boolean).join(" · ")),
        h(
          "td.tools",
          {},
          undoButton(rewrite, () => refresh().then(undone)),
        ),
      );
    const headings = ["Change", "Size", "Made", spoken("Actions")];
    const sheet = [h("h2", {}, "Recent changes"), table(headings, rewrites.map(row))];
    show(element, rewrites.length > 0 && h("section.sheet.list", {}, sheet));
  }
  return { element, refresh };
}
