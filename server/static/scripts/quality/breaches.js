// The finished segments that break a term: of one project, or of all after the term has changed.

import { projectFrame } from "../projects/frame.js";
import { api as projects } from "../shell/api.js";
import { h, labelled, show, spoken, table } from "../shell/dom.js";
import { count, languagePair, number } from "../shell/format.js";
import { notify } from "../shell/notices.js";
import { api } from "./api.js";
import { nothingFound, showWhenReady } from "./lists.js";
import { Offer } from "./offer.js";
import { once, outcome, rewriteHistory, undoButton } from "./rewrites.js";

const BATCH = 50; // Rewriting a segment may take a neural model a good part of a second.

const formerTargets = new Map(); // By the id of a term that was changed on this page.

/**
 * Say, once a term is saved, whether finished segments break it. `former` is its old target.
 * @param {Api["Saved"]} term
 * @param {string} former
 */
export async function announceBreaches({ id, target }, former) {
  if (former && former !== target) formerTargets.set(id, former);
  const broken = await api.breaches(id).catch(() => null); // The term is saved in any case.
  if (!broken?.segments) return;
  const link = h("a", { href: `#/memory/terms/${encodeURIComponent(id)}` }, "Rewrite");
  const verb = broken.segments === 1 ? "breaks" : "break";
  notify([`${count(broken.segments, "finished segment")} ${verb} “${target}”. `, link], {
    stay: true,
  });
}

/**
 * `inTurn` runs one task after another, and `accepted` gets the server's answer.
 * @param {Api["BrokenTerm"]} brokenTerm
 */
function termSection({ term, former, segments, listed }, { signal, inTurn, accepted, choiceOf }) {
  const asked = choiceOf(term.id);
  const changes = () => offers.map((offer) => offer.change).filter(Boolean);
  const onclick = once(async () => accepted(await api.accept(term.id, changes())));
  const button = h("button.primary", { onclick });
  function update() {
    show(button, `Accept ${count(changes().length, "rewording")}`);
    button.disabled = !changes().length;
  }
  const offers = listed
    .slice(0, BATCH)
    .map(
      (breach) =>
        new Offer(
          breach,
          choiceOf(term.id, breach.row.document, breach.row.position, breach.row.target),
          update,
        ),
    );
  const input = h("input", {
    value: asked.former ?? formerTargets.get(term.id) ?? former,
    maxlength: 500,
    dir: "auto",
  });
  let fetching = new AbortController();

  function rewrite(event) {
    event?.preventDefault();
    if (event) asked.former = input.value;
    fetching.abort();
    fetching = new AbortController();
    const until = AbortSignal.any([signal, fetching.signal]);
    const query = { term: term.id, former: input.value };
    for (const offer of offers) inTurn(() => until.aborted || offer.fetch(query, until));
  }
  update();
  rewrite();

  const title = term.forbidden
    ? [h("bdi", {}, term.target), " is forbidden"]
    : [h("bdi", {}, term.source), " → ", h("bdi", {}, term.target)];
  const rest = segments > offers.length ? `; the first ${number(offers.length)} are listed` : "";
  const about = `${languagePair(term)} · ${count(segments, "finished segment")}${rest}`;
  const again = [
    labelled("Translated until now as", input),
    h("button", { type: "submit" }, "Rewrite again"),
  ];
  const headings = [spoken("Accept"), "Segment", "Source", "Translation"];
  return h(
    "section.sheet.list.segments",
    {},
    h(
      "form.term-bar",
      { onsubmit: rewrite },
      h("div", {}, h("h2", {}, title), h("small", {}, about)),
      !term.forbidden && again,
      button,
    ),
    table(
      headings,
      offers.map((offer) => offer.element),
    ),
  );
}

/**
 * `load` resolves to the broken terms. `accepted` is called after each batch is stored.
 * @param {AbortSignal} pageSignal
 */
function breachList(load, pageSignal, accepted) {
  const element = h("div.report");
  let listing = new AbortController();
  const choices = new Map(); // What the person has ticked, typed or chosen outlasts each listing.

  function choiceOf(...names) {
    const key = JSON.stringify(names);
    if (!choices.has(key)) choices.set(key, {});
    return choices.get(key);
  }

  function refresh() {
    listing.abort();
    listing = new AbortController();
    const signal = AbortSignal.any([pageSignal, listing.signal]);
    let queue = Promise.resolve();
    const inTurn = (task) => (queue = queue.then(task));
    const sections = (terms) =>
      terms.length
        ? terms.map((broken) =>
            termSection(broken, { signal, inTurn, accepted: onaccepted, choiceOf }),
          )
        : nothingFound("No finished segment breaks a term");
    const own = h("div.report");
    show(element, own);
    if (document.activeElement === document.body) document.querySelector("main").focus();
    return showWhenReady(own, "Looking for the terms…", load(signal).then(sections));
  }

  async function onaccepted(result) {
    await Promise.all([accepted(result), refresh()]);
  }

  refresh();
  return { element, refresh };
}

/**
 * @param {App} app
 * @param {string} id
 */
export async function projectTermsPage({ signal }, id) {
  const project = await projects.project(id);
  const history = rewriteHistory(id, () => list.refresh());
  const accepted = (result) => history.refresh().then(() => notify(outcome(result)));
  const list = breachList((until) => api.brokenTerms(id, until), signal, accepted);
  await history.refresh();
  const element = projectFrame(project, list.element, history.element);
  return { title: `Terms · ${project.name}`, element };
}

/** @param {App} app */
export function termPage({ signal }, term) {
  const status = h("div.options", { role: "status" });
  const undone = () => show(status) && list.refresh();
  const accepted = (result) =>
    show(status, outcome(result), result.id && undoButton(result, undone));
  const load = async (until) => [await api.breaches(term, until)].filter((it) => it.segments);
  const list = breachList(load, signal, accepted);
  const title = "Segments that break a term";
  const header = h("header", {}, h("h1", {}, title), status);
  return { title, element: h("div.page", {}, header, list.element) };
}
