// Who is translating, and how they like to work.

import { openDialog } from "../shell/dialog.js";
import { choice, h, labelled } from "../shell/dom.js";
import { dropKey, preferences, savePreferences } from "../shell/preferences.js";

const THEMES = [
  ["system", "As the system"],
  ["light", "Light"],
  ["dark", "Dark"],
];
const STARTS = [
  ["suggestion", "The suggestion, to correct"],
  ["empty", "An empty field, to complete"],
];

function signOut() {
  dropKey();
  location.hash = "#/";
  location.reload();
}

export function settingsDialog(session) {
  const text = (name, attributes) =>
    h("input", { name, value: preferences[name], maxlength: 255, dir: "auto", ...attributes });
  const select = (name, options) => choice({ name }, options, preferences[name]);
  const workspace = session.signed_in
    ? h(
        "div.checkbox",
        {},
        h("p", {}, "Signed in to the workspace ", h("strong", {}, session.workspace), "."),
        h("button.small", { onclick: signOut }, "Sign out"),
      )
    : labelled(
        "Workspace",
        text("workspace", { required: true }),
        "Each has its own documents, post-edits and terms.",
      );
  openDialog({
    title: "Settings",
    body: [
      labelled(
        "Your name",
        text("translator"),
        "The engine favours your own post-edits, and the dashboard tells them apart.",
      ),
      h(
        "div.side-by-side",
        {},
        labelled("A segment starts with", select("start", STARTS)),
        labelled("Theme", select("theme", THEMES)),
      ),
      workspace,
    ],
    action: "Save",
    submit(changes) {
      const moved = changes.workspace && changes.workspace !== preferences.workspace;
      savePreferences(changes);
      if (moved) history.replaceState(null, "", "#/");
      location.reload();
    },
  });
}
