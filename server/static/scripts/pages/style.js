// How a workspace wants one language pair written: its form of address, and its style guide.

import { api } from "../shell/api.js";
import { openDialog } from "../shell/dialog.js";
import { choice, h, labelled } from "../shell/dom.js";
import { languagePair } from "../shell/format.js";

/**
 * The workspace keeps this one, for all its translators. It can be changed once it is known,
 * and goes if the language has none to choose.
 * @param {Languages} pair
 */
export function addressSetting(pair) {
  const select = choice({ disabled: true }, [["", "As in the post-edits"]]);
  const hint = "For everyone in this workspace.";
  const field = labelled(`Form of address, ${languagePair(pair)}`, select, hint);
  let stored = "";
  const arrived = ([{ address }, { formal, informal }]) => {
    if (!formal) return field.remove();
    select.add(new Option(`Formal (${formal})`, "formal"));
    select.add(new Option(`Informal (${informal})`, "informal"));
    select.value = stored = address ?? "";
    select.disabled = false;
  };
  Promise.all([api.preferences(pair), api.formsOfAddress(pair)]).then(
    arrived,
    (error) => (select.title = error.message),
  );
  return {
    field,
    /** By default in this page's workspace. */
    save: (workspace = undefined) =>
      select.value !== stored &&
      api.savePreferences({ ...pair, address: select.value || null }, workspace),
  };
}

/**
 * @param {Api["ServedPair"]} pair
 * @param {boolean} mayEdit
 */
export async function styleDialog({ source_lang, target_lang, llm }, mayEdit) {
  const pair = { source_lang, target_lang };
  const { text } = await api.styleGuide(pair);
  const address = addressSetting(pair);
  const guide = h("textarea", { rows: 10, dir: "auto", readonly: !mayEdit }, text);
  const hint = [
    llm ? "The LLM reads it before each segment." : "No LLM drafts this pair, or reads it.",
    mayEdit ? "It may have up to 4,000 characters." : "A manager can change it.",
  ];
  openDialog({
    title: `Style, ${languagePair(pair)}`,
    body: [labelled("Style guide", guide, hint.join(" ")), address.field],
    action: "Save",
    async submit() {
      if (guide.value !== text) await api.saveStyleGuide({ ...pair, text: guide.value });
      await address.save();
    },
  });
}
