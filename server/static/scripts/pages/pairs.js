// The server's language pairs, and the workspace's style for each.

import { api } from "../shell/api.js";
import { watchArrivals } from "../shell/arrivals.js";
import { openDialog } from "../shell/dialog.js";
import { h, labelled, show, spoken, table } from "../shell/dom.js";
import { count, languageName, languagePair, PAGE_LANGUAGE } from "../shell/format.js";
import { icon } from "../shell/icons.js";
import { reporting } from "../shell/notices.js";
import { styleDialog } from "./style.js";

const LETTERS = [..."abcdefghijklmnopqrstuvwxyz"];
const VARIANTS = ["en-GB", "en-US", "es-419", "fr-CA", "pt-BR", "pt-PT", "zh-Hans", "zh-Hant"];

/** The codes of the languages that the browser knows, by name. */
function knownLanguages() {
  const codes = [...LETTERS.flatMap((one) => LETTERS.map((other) => one + other)), ...VARIANTS];
  const current = codes.filter((code) => Intl.getCanonicalLocales(code)[0] === code);
  const named = current.map((code) => [languageName(code), code]);
  const plain = new Intl.DisplayNames(PAGE_LANGUAGE, {
    type: "language",
    languageDisplay: "standard",
  });
  const regional = VARIANTS.map((code) => [plain.of(code), code]); // As in "Portuguese (Brazil)".
  const known = [...named, ...regional].filter(([name, code]) => name !== code).sort();
  return new Map(known.map(([name, code]) => [name, code]));
}

/** @param {(...values: any[]) => any} done */
function addDialog(done) {
  const known = knownLanguages();
  const codeOf = (typed) =>
    [...known].find(([name]) => name.toLowerCase() === typed.trim().toLowerCase())?.[1] ?? typed;
  const field = (label, name) =>
    labelled(label, h("input", { name, list: "languages", required: true, maxlength: 35 }));
  const options = [...known.keys()].map((value) => h("option", { value }));
  const hint =
    "Give a name, or a code such as pt-BR. The server fetches a neural model if it needs one " +
    "and there is one. Post-edits and terms of the opposite direction count at once.";
  openDialog({
    title: "Add a language pair",
    body: [
      h("div.side-by-side", {}, field("From", "source"), field("Into", "target")),
      h("datalist", { id: "languages" }, options),
      h("p.hint", {}, hint),
    ],
    action: "Add",
    submit: ({ source, target }) =>
      api.addPair({ source_lang: codeOf(source), target_lang: codeOf(target) }).then(done),
  });
}

/** @param {Api["ServedPair"]} pair */
function draftersOf({ llm, neural, lacks_neural }) {
  const names = [llm, neural === "auto" ? "A model from the catalogue" : neural].filter(Boolean);
  const lack = lacks_neural && [" ", h("span.badge.warning", {}, "No neural model could be had")];
  return [names.join(", then ") || "The grammar", lack];
}

/** @param {App} app */
export async function pairsPage({ session }) {
  const list = h("div.sheet.list");
  const isManager = session.role === "manager";
  const loading = new Set();

  // A first load may fetch a model, which is better done now than under a translator's hands.
  const load = reporting(async ({ id }) => {
    loading.add(id);
    watchArrivals();
    await refresh();
    try {
      await api.loadPair(id);
    } finally {
      loading.delete(id);
      await refresh();
    }
  });

  function remove(pair) {
    openDialog({
      title: `Remove ${languagePair(pair)}?`,
      body: h("p", {}, "Its documents, post-edits and terms stay, and count again if it is added."),
      action: "Remove",
      danger: true,
      submit: () => api.removePair(pair.id).then(refresh),
    });
  }

  function row(pair) {
    const name = languagePair(pair);
    const tool = (text, action) =>
      h("button", { "aria-label": `${text}, ${name}`, onclick: () => action(pair) }, text);
    const style = reporting(() => styleDialog(pair, isManager));
    const isLoading = loading.has(pair.id);
    const mayLoad = isManager && !isLoading && (!pair.loaded || pair.lacks_neural);
    return h(
      "tr",
      {},
      h("td.name", {}, name),
      h("td", { "data-label": "Drafts by" }, draftersOf(pair)),
      h(
        "td.quiet.short",
        { "data-label": "Trained on" },
        pair.bitext ? count(pair.bitext, "pair") : "Nothing",
      ),
      h("td.quiet.short", {}, isLoading ? "Loading…" : pair.loaded ? "Loaded" : "Loads when used"),
      h(
        "td.tools",
        {},
        tool("Style", style),
        mayLoad && [" ", tool(pair.loaded ? "Try again" : "Load", load)],
        isManager && pair.removable && [" ", tool("Remove", remove)],
      ),
    );
  }

  async function refresh() {
    const pairs = await api.pairs();
    session.languages = pairs.map(({ source_lang, target_lang }) => ({ source_lang, target_lang }));
    const headings = ["Pair", "Drafted by", "Trained on", "State", spoken("Actions")];
    show(list, table(headings, pairs.map(row)));
  }

  await refresh();
  const onclick = () => addDialog((pair) => void load(pair));
  const add = isManager && h("button.primary", { onclick }, icon("plus"), "Add a pair");
  const header = h("header", {}, h("h1", {}, "Languages"), add);
  return { title: "Languages", element: h("div.page", {}, header, list) };
}
