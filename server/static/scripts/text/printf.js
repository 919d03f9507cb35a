// printf's conversions. `%s` and `%d` take their values in order, unless numbered as `%2$d`.

const CONVERSION =
  /^%(\d+\$|\(\w+\))?[-+#0']*[\d*]*(?:\.[\d*]+)?(?:(?:hh?|ll?|[Ljqzt])?[@EGXcdefgioprsux]|<PRI\w+>)$/;

export const isConversion = (tag) => CONVERSION.test(tag);
export const isOrdered = (tag) => isConversion(tag) && !CONVERSION.exec(tag)[1];

/** The tags with each conversion numbered, as a translation must write them to move them. */
export function numbered(tags) {
  // A `*` takes a value of its own, which would need a number too.
  if (tags.some((tag) => isOrdered(tag) && tag.includes("*"))) return tags;
  let number = 0;
  return tags.map((tag) => (isOrdered(tag) ? `%${++number}$${tag.slice(1)}` : tag));
}

/** If the tags `found` are the source's `tags` with conversions moved, how to number those. */
export function renumbering(found, tags) {
  const [moved, original] = [found, tags].map((them) => them.filter(isOrdered));
  if (moved.join() === original.join()) return null;
  const spellings = numbered(original);
  return moved.map((tag) => {
    const index = original.indexOf(tag);
    original[index] = null;
    return spellings[index];
  });
}
