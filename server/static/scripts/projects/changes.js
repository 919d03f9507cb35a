// What a form has changed. Only that is sent, so that a colleague's other changes stay.

/** The fields of `edited` that differ from those of `shown`. */
export function changedFields(shown, edited) {
  const differs = ([name, value]) => JSON.stringify(value) !== JSON.stringify(shown[name]);
  return Object.fromEntries(Object.entries(edited).filter(differs));
}

/**
 * As `changedFields`, and the same within each of a project's languages.
 * @param {Api["ShownProject"]} project
 */
export function changesTo(project, { assignments, ...own }) {
  const changed = assignments.flatMap((edited) => {
    const shown = project.assignments.find((it) => it.target_lang === edited.target_lang);
    const fields = changedFields(shown ?? {}, edited);
    return Object.keys(fields).length ? [{ ...fields, target_lang: edited.target_lang }] : [];
  });
  return { ...changedFields(project, own), ...(changed.length > 0 && { assignments: changed }) };
}
