// Who is translating, and how they like to work.

import { api } from "../shell/api.js";
import { openDialog } from "../shell/dialog.js";
import { choice, h, labelled } from "../shell/dom.js";
import { languagePair } from "../shell/format.js";
import { signOut } from "../shell/key.js";
import { preferences, savePreferences, storedPreferences } from "../shell/preferences.js";

const THEMES = [
  ["system", "As the system"],
  ["light", "Light"],
  ["dark", "Dark"],
];
const STARTS = [
  ["suggestion", "The suggestion, to correct"],
  ["empty", "An empty field, to complete"],
];

const ADDRESSES = [
  ["", "As in the post-edits"],
  ["formal", "Formal (Sie, vous, usted)"],
  ["informal", "Informal (du, tu, tú)"],
];

/** The workspace keeps this one, for all its translators. It can be changed once it is known. */
function addressSetting(pair) {
  const select = choice({ disabled: true }, ADDRESSES);
  let stored = "";
  const arrived = ({ address }) => {
    select.value = stored = address ?? "";
    select.disabled = false;
  };
  api.preferences(pair).then(arrived, (error) => (select.title = error.message));
  const hint = "For everyone in this workspace.";
  return {
    field: labelled(`Form of address, ${languagePair(pair)}`, select, hint),
    save: () =>
      select.value !== stored && api.savePreferences({ ...pair, address: select.value || null }),
  };
}

export function settingsDialog(session) {
  const addresses = session.languages.map(addressSetting);
  const shown = storedPreferences();
  const text = (name, attributes) =>
    h("input", { name, value: shown[name], maxlength: 255, dir: "auto", ...attributes });
  const select = (name, options) => choice({ name }, options, shown[name]);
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
      addresses.map((address) => address.field),
    ],
    action: "Save",
    async submit(form) {
      // Only what was changed here: another tab may have saved the rest since the dialog opened.
      const edited = Object.entries(form).filter(([name, value]) => value !== shown[name]);
      const changes = Object.fromEntries(edited.map(([name, value]) => [name, value.trim()]));
      if (changes.workspace === "") throw new Error("Give the workspace a name.");
      for (const address of addresses) await address.save();
      savePreferences(changes);
      const moved = !session.signed_in && storedPreferences().workspace !== preferences.workspace;
      if (moved) history.replaceState(null, "", "#/");
      location.reload();
    },
  });
}
