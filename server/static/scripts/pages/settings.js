// Who is translating, and how they like to work.

import { api } from "../shell/api.js";
import { openDialog } from "../shell/dialog.js";
import { choice, h, labelled, show } from "../shell/dom.js";
import { signOut } from "../shell/key.js";
import { preferences, savePreferences, storedPreferences } from "../shell/preferences.js";
import { addressSetting } from "./style.js";

const THEMES = [
  ["system", "As the system"],
  ["light", "Light"],
  ["dark", "Dark"],
];
const STARTS = [
  ["suggestion", "The suggestion, to correct"],
  ["empty", "An empty field, to complete"],
];

const FEW_PAIRS = 3; // With more, each pair's form of address is set on the Languages page alone.

/**
 * The workspaces are listed once they are known. The empty value asks for a new one.
 * @param {string} current
 */
function workspaceSetting(current) {
  const name = h("input", { name: "workspace", maxlength: 255, dir: "auto", value: current });
  const naming = labelled("Name of the new workspace", name);
  const onchange = () => {
    naming.hidden = select.value !== "";
    name.value = select.value;
  };
  const select = h("select", { onchange });
  function offer(names) {
    const chosen = select.options.length ? select.value : current;
    const options = [...new Set([...names, "default", current])].map((it) => new Option(it, it));
    show(select, options, new Option("A new workspace…", "")).value = chosen;
  }
  offer([]);
  api.workspaces().then(offer, (error) => (select.title = error.message));
  naming.hidden = true;
  return [
    labelled("Workspace", select, "Each has its own projects, post-edits and terms."),
    naming,
  ];
}

/** @param {Api["Session"]} session */
export function settingsDialog(session) {
  const addresses =
    session.languages.length > FEW_PAIRS ? [] : session.languages.map(addressSetting);
  const shown = storedPreferences();
  const name = { name: "translator", value: shown.translator, maxlength: 255, dir: "auto" };
  const select = (key, options) => choice({ name: key }, options, shown[key]);
  const workspace = session.signed_in
    ? h(
        "div.checkbox",
        {},
        h(
          "p",
          {},
          "Signed in to the workspace ",
          h("strong", {}, session.workspace),
          ` as a ${session.role}.`,
        ),
        h("button.small", { onclick: signOut }, "Sign out"),
      )
    : workspaceSetting(shown.workspace);
  const hint = "The engine favours your own post-edits, and colleagues see who changed what.";
  openDialog({
    title: "Settings",
    body: [
      !session.name && labelled("Your name", h("input", name), hint),
      h(
        "div.side-by-side",
        {},
        labelled("A segment starts with", select("start", STARTS)),
        labelled("Theme", select("theme", THEMES)),
      ),
      workspace,
      addresses.map((address) => address.field),
    ],
    action: "Save",
    async submit(form) {
      // Only what was changed here: another tab may have saved the rest since the dialog opened.
      const edited = Object.entries(form).filter(([name, value]) => value !== shown[name]);
      const changes = Object.fromEntries(edited.map(([name, value]) => [name, value.trim()]));
      if (changes.workspace === "") throw new Error("Give the workspace a name.");
      for (const address of addresses) await address.save(changes.workspace);
      savePreferences(changes);
      const moved = !session.signed_in && storedPreferences().workspace !== preferences.workspace;
      if (moved) history.replaceState(null, "", "#/");
      location.reload();
    },
  });
}
