// What both the list and a project's own page say of a project.

import { h } from "../shell/dom.js";
import { date, languageName } from "../shell/format.js";
import { totalProgress } from "../shell/progress.js";

/** @param {Api["ShownProject"]} project */
export function languagesOf({ source_lang, assignments }) {
  const targets = assignments.map(({ target_lang }) => languageName(target_lang));
  return `${languageName(source_lang)} → ${targets.join(", ")}`;
}

/** @param {Api["ShownProject"]} project */
export function peopleOf({ assignments }) {
  const names = assignments.flatMap(({ translator, reviewer }) => [translator, reviewer]);
  return [...new Set(names.filter(Boolean))];
}

/**
 * A language that has a reviewer is finished only once it is approved.
 * @param {Api["ShownProject"]} project
 */
export function unfinished({ assignments, documents }) {
  return assignments.flatMap(({ target_lang, reviewer }) =>
    documents
      .filter((it) => it.target_lang === target_lang)
      .filter(({ progress }) => progress[reviewer ? "approved" : "done"] < progress.total),
  );
}

/** @param {Api["ShownProject"]} project */
export const isFinished = (project) => project.documents.length > 0 && !unfinished(project).length;

/** @param {Api["ShownProject"]} project */
export function shareDone({ documents }) {
  const { total, done, approved } = totalProgress(documents);
  return (done + approved) / (2 * total || 1);
}

/**
 * The day is due until it ends, in the reader's own time.
 * @param {Api["ShownProject"]} project
 */
export function dueDate(project) {
  if (!project.due) return null;
  const end = `${project.due}T23:59:59`;
  const isLate = new Date(end) < new Date() && !isFinished(project);
  return [date(end), isLate && [" ", h("span.badge.bad", {}, "Overdue")]];
}
