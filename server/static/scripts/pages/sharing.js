// Whose memories a workspace reads and who reads its own, and moving an entry into a shared one.

import { api } from "../shell/api.js";
import { openDialog } from "../shell/dialog.js";
import { choice, h, labelled, show, spoken, table } from "../shell/dom.js";
import { writtenIn } from "../shell/format.js";
import { icon } from "../shell/icons.js";
import { notify } from "../shell/notices.js";
import { readable } from "../text/search.js";

/**
 * @param {Api["Session"]} session
 * @param {string} label
 */
function keyField(session, label) {
  const input = h("input", { name: "key", type: "password", required: true, autocomplete: "off" });
  return session.signed_in && labelled(label, input, "It is used for this alone, and not kept.");
}

/**
 * @param {Api["Session"]} session
 * @param {string[]} reads
 * @param {(...values: any[]) => any} done
 */
export function moveDialog(session, reads, kind, item, done) {
  const places = reads.map((name) => [name, name]);
  const hint = "Every workspace that reads it will get this text.";
  openDialog({
    title: `Move this ${kind.noun} to a shared memory?`,
    body: [
      h("p.text", writtenIn(item.target_lang), readable(item.target)),
      labelled("To", choice({ name: "other" }, places), hint),
      keyField(session, "A key of that workspace"),
      h(
        "label.checkbox",
        {},
        h("input", { type: "checkbox", name: "keep", checked: !kind.glossary }),
        "Keep it here too",
      ),
    ],
    action: "Move",
    async submit({ other, key, keep }) {
      const entry = { kind: kind.glossary ? "term" : "postedit", id: item.id };
      await api.moveEntry({ ...entry, other, key, keep: Boolean(keep) });
      notify(`It is now in ${other}.`);
      await done();
    },
  });
}

/** @param {App} app */
export async function sharingPage({ session }) {
  const element = h("div.page");

  function shareDialog() {
    const name = h("input", { name: "other", required: true, maxlength: 255, dir: "auto" });
    const hint = `It gets all post-edits and terms of “${session.workspace}”, and changes none.`;
    openDialog({
      title: "Share this memory",
      body: [
        labelled("With the workspace", name, hint),
        keyField(session, "A manager’s key of it"),
      ],
      action: "Share",
      submit: ({ other, key }) => api.share({ other: other.trim(), key }).then(render),
    });
  }

  function row(other) {
    const onclick = () =>
      openDialog({
        title: `Stop sharing with “${other}”?`,
        body: h("p", {}, "It takes effect at once. Segments that were confirmed stay as they are."),
        action: "Stop sharing",
        danger: true,
        submit: () => api.unshare(other).then(render),
      });
    const stop = h("button", { "aria-label": `Stop sharing with ${other}`, onclick }, "Stop");
    return h("tr", {}, h("td.name", {}, h("bdi", {}, other)), h("td.tools", {}, stop));
  }

  function section(title, names, nothing) {
    const rows = table(["Workspace", spoken("Actions")], names.map(row));
    return h(
      "section.sheet.list.language",
      { "aria-label": title },
      h("div.title", {}, h("h2", {}, title)),
      names.length ? rows : h("div.empty", {}, h("p", {}, nothing)),
    );
  }

  /** @param {Api["Sharing"]} sharing */
  function render({ reads, readers }) {
    show(
      element,
      header,
      section("This workspace reads", reads, "No other memory. Share one from its own workspace."),
      section("It is read by", readers, "No one. Nothing that is learned here shows elsewhere."),
    );
  }

  const share = h("button.primary", { onclick: shareDialog }, icon("plus"), "Share this memory");
  const header = h("header", {}, h("h1", {}, "Sharing"), share);
  render(await api.sharing());
  return { title: "Sharing", element };
}
