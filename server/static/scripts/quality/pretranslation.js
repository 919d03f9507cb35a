// Pre-translating a project. The lead picks a threshold by how it would have fared in the past.

import { projectFrame } from "../projects/frame.js";
import { api as projects } from "../shell/api.js";
import { openDialog } from "../shell/dialog.js";
import { h, table } from "../shell/dom.js";
import { count, languageName, number, percent, timeLeft } from "../shell/format.js";
import { notify } from "../shell/notices.js";
import { api } from "./api.js";
import { nothingFound, showAgain, showWhenReady } from "./lists.js";

const FEW = 30; // Fewer past segments than this say little about a threshold.
const ASK_EVERY = 1000;

const segments = (value) => count(value, "segment");
/** @param {number} threshold */
const nameOf = (threshold) => (threshold ? `Up to ${percent(threshold)}` : "Exact matches only");

/** @param {Api["Fared"]} fared */
function record({ threshold, passed, unchanged, rewritten }) {
  if (!threshold) return "These have the wording that a person has confirmed for the same source.";
  if (!passed)
    return "No past segment was within this threshold, so nothing shows that it is safe.";
  const edited = `Translators changed ${number(passed - unchanged)} of the ${segments(passed)} that it would have let through, ${number(rewritten)} of them heavily.`;
  return passed < FEW ? `${edited} That is too few to rely on.` : edited;
}

/** @param {Api["Pretranslated"]} result */
function summary({ scored, unread, drafts, held_back }) {
  return [
    `Scored ${segments(scored)}.`,
    unread > 0 && `Confirmed unread: ${number(unread)}.`,
    drafts > 0 && `Drafts: ${number(drafts)}.`,
    held_back > 0 && `Held back for a person, mostly by a check: ${number(held_back)}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/**
 * @param {string} id
 * @param {Api["Pretranslating"]} plan
 * @param {Task} task
 */
async function run(id, plan, task) {
  const job = `pretranslation-${Date.now()}-${Math.floor(Math.random() * 1e6)}`;
  const tell = ({ done, total, seconds_left }) =>
    total &&
    task.report(`${number(done)} of ${segments(total)}${timeLeft(seconds_left)}`, done / total);
  // The job may not have begun yet, or be over.
  const timer = setInterval(() => projects.job(job).then(tell, () => {}), ASK_EVERY);
  task.report("Translating…");
  try {
    notify(summary(await api.pretranslate(id, { ...plan, id: job }, task.signal)));
  } finally {
    clearInterval(timer);
  }
}

/**
 * @param {Api["Outlook"]} outlook
 * @param {Api["Fared"]} fared
 */
function thresholdRow({ target_lang, scored, past }, fared) {
  const { threshold, waiting, passed, unchanged, rewritten, edit_rate } = fared;
  const radio = h("input", { type: "radio", name: target_lang, value: threshold });
  const share = (part, whole) => (whole ? `${number(part)} (${percent(part / whole)})` : "–");
  const cells = [
    scored ? number(waiting) : "–",
    threshold ? share(passed, past) : "–",
    share(unchanged, passed),
    share(rewritten, passed),
    edit_rate === null ? "–" : percent(edit_rate),
  ];
  const name = h("th", { scope: "row" }, h("label.checkbox", {}, radio, nameOf(threshold)));
  return h(
    "tr",
    {},
    name,
    cells.map((cell) => h("td", {}, cell)),
  );
}

/**
 * `start` gets a plan, and the sentences that say what it will do.
 * @param {Api["Outlook"]} outlook
 * @param {(plan: Api["Pretranslating"], about: unknown[]) => void} start
 */
function languageSection(outlook, start) {
  const { target_lang, open, scored, unread, past, thresholds } = outlook;
  const none = h("input", { type: "radio", name: target_lang, value: "", checked: true });
  const fill = h("input", { type: "checkbox" });
  function onsubmit(event) {
    event.preventDefault();
    const chosen = new FormData(event.target).get(target_lang);
    const fared = thresholds.find((it) => String(it.threshold) === chosen);
    const about = [
      h("p", {}, `The engine translates and scores ${segments(open)}.`),
      fared && h("p", {}, `${nameOf(fared.threshold)}: confirmed unread, unless a check objects.`),
      fared && h("p.question", {}, record(fared)),
      h("p", {}, fill.checked ? "The rest become drafts." : "The rest stay untouched."),
    ];
    start({ target_lang, threshold: fared?.threshold ?? null, fill: fill.checked }, about);
  }
  const headings = [
    "Confirm unread, by expected edits",
    "Segments here",
    `Of the past ${number(past)}`,
    "Left unchanged",
    "Heavily edited",
    "Real edit rate",
  ];
  const nothing = h("th", { scope: "row", colspan: 6 }, h("label.checkbox", {}, none, "None"));
  const rows = [h("tr", {}, nothing), thresholds.map((it) => thresholdRow(outlook, it))];
  const facts = `${segments(open)} open, ${number(scored)} of them scored · ${number(unread)} unread`;
  const submit = { type: "submit", "data-focus": target_lang };
  return h(
    "form.sheet.thresholds",
    { onsubmit, "aria-label": languageName(target_lang) },
    h(
      "div.term-bar",
      {},
      h("div", {}, h("h2", {}, languageName(target_lang)), h("small", {}, facts)),
    ),
    h("div.scrolling", {}, table(headings, rows)),
    h(
      "div.term-bar",
      {},
      h(
        "label.checkbox",
        {},
        fill,
        "Put the rest in as drafts, which no longer follow what is learned",
      ),
      h("button.primary", submit, "Pre-translate"),
    ),
  );
}

/**
 * @param {App} app
 * @param {string} id
 */
export async function pretranslationPage({ outbox, signal }, id) {
  const [project] = await Promise.all([projects.project(id), outbox.flush()]);
  const content = h("div.report");
  const sections = (outlooks) =>
    outlooks.length
      ? outlooks.map((it) => languageSection(it, start))
      : nothingFound("No files yet");
  const load = () => api.outlook(id, signal).then(sections);

  /** A job that is cancelled has stored a part of its work, so the figures are read in any case. */
  function ask(options) {
    openDialog(options);
    const refresh = () =>
      load().then(
        (fresh) => showAgain(content, fresh),
        () => {},
      );
    addEventListener("dialogclosed", refresh, { once: true, signal });
  }

  function start(plan, body) {
    const submit = (_, task) => run(id, plan, task);
    ask({ title: "Pre-translate?", body, action: "Pre-translate", submit });
  }

  const takeBack = () =>
    ask({
      title: "Take back the pre-translation?",
      body: h(
        "p",
        {},
        "Unread segments and drafts that no one has changed become untouched again.",
      ),
      action: "Take back",
      submit: async () => notify(`Emptied ${segments((await api.takeBack(id)).count)}.`),
    });

  showWhenReady(content, "Reading past edits…", load());
  const hint =
    "An unread segment counts as done, and teaches the engine nothing. The past segments are your team's latest post-edits, each scored before it was edited. Heavily means over 30% of the words.";
  const button = h("button", { onclick: takeBack }, "Take back");
  const bar = h("div.filters", {}, h("h2", {}, "Pre-translate"), button);
  const element = projectFrame(project, bar, content, h("p.hint", {}, hint));
  return { title: `Pre-translate · ${project.name}`, element };
}
