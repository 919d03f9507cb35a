// Whether a translation has its source's tags and placeholders: all of them, whole and in order.

import { isConversion, numbered, renumbering } from "./printf.js";
import { escaped, longestFirst } from "./search.js";

// Markup, printf and brace placeholders, as a match from another segment may bring them along.
const TAG_LIKE = /<\/?[a-z][^<>]*>|%(?:\d+\$|\(\w+\))?[sdif]\b|\{\w+\}/gi;
const BY_NUMBER = /^%\d+$/; // As in Qt.
const BY_NAME = /^(?:[$:]\w+|%[A-Z]\w+)$/;

const times = (text, character) => text.split(character).length - 1;

/** The items of `wanted` that `found` does not have as often. */
function lacking(wanted, found) {
  const stock = new Map();
  for (const item of found) stock.set(item, (stock.get(item) ?? 0) + 1);
  return wanted.filter((item) => {
    stock.set(item, (stock.get(item) ?? 0) - 1);
    return stock.get(item) < 0;
  });
}

/**
 * Read a text as a program would, to which `%10` is no `%1`, and `%%d` no `%d`. Gives the tags that
 * are `wanted` of it, those of them that are `found`, and the `prose` between these.
 */
export function readTags(text, tags) {
  const wanted = /%\d+\$/.test(text) ? numbered(tags) : tags;
  const end = (tag) => (BY_NUMBER.test(tag) ? "(?!\\d)" : BY_NAME.test(tag) ? "(?!\\w)" : "");
  const sought = longestFirst(tags.some(isConversion) ? [...wanted, "%%"] : wanted);
  const pattern = sought.map((tag) => escaped(tag) + end(tag)).join("|") || "[]";
  const parts = text.split(new RegExp(`(${pattern})`));
  const found = parts.filter((part, index) => index % 2 && wanted.includes(part));
  return { wanted, found, prose: parts.filter((_, index) => index % 2 === 0).join("\n") };
}

export function missingTags(target, tags) {
  const { wanted, found } = readTags(target, tags);
  return lacking(wanted, found);
}

/** The closing tags that do not close the innermost open element. */
function strayClosers(tags) {
  const nameOf = (tag) => /^<\/?([^\s/>]+)/.exec(tag)?.[1].toLowerCase();
  const paired = new Set(tags.filter((tag) => tag.startsWith("</")).map(nameOf));
  const [open, stray] = [[], []];
  for (const tag of tags.filter((it) => paired.has(nameOf(it)) && !it.endsWith("/>"))) {
    if (!tag.startsWith("</")) open.push(nameOf(tag));
    else if (open.at(-1) === nameOf(tag)) open.pop();
    else stray.push(tag);
  }
  return stray;
}

/** Order is judged once all tags are there, and no more strictly than the source keeps it. */
function countAndOrder({ wanted, found }) {
  const miscounted = [
    ...lacking(wanted, found).map((tag) => `The tag ${tag} is missing.`),
    ...lacking(found, wanted).map((tag) => `The tag ${tag} is there too often.`),
  ];
  if (miscounted.length) return miscounted;
  const misplaced = lacking(strayClosers(found), strayClosers(wanted));
  const faults = misplaced.map((tag) => `The tag ${tag} is out of order.`);
  const mended = renumbering(found, wanted)?.join(" … ");
  if (mended) faults.push(`The placeholders are filled in order. To move them, write ${mended}.`);
  return faults;
}

/** In an ICU message, braces also hold plain words. */
function foreignTags(source, target, tags) {
  const counts = (tag) => !source.includes(tag) && !(tag[0] === "{" && source.includes("{"));
  const byNumber = tags.some((tag) => BY_NUMBER.test(tag)) && target.match(/%\d+(?![\d$])/g);
  return [...(target.match(TAG_LIKE) ?? []), ...(byNumber || [])].filter(counts);
}

/** Characters of the prose that a program would take for the start or end of a placeholder. */
function strayCharacters(source, target, tags) {
  const faults = [];
  if (tags.some(isConversion) && times(target, "%") > times(source, "%")) {
    faults.push("A % belongs to no placeholder. For a per cent sign, write %%.");
  }
  if (tags.some((tag) => tag.includes("{"))) {
    // An ICU message may gain branches, so there the braces need only pair up.
    const surplus = (text) => times(text, "{") - times(text, "}");
    const isStray = /[{}]/.test(source) ? surplus(target) !== surplus(source) : /[{}]/.test(target);
    if (isStray) faults.push("A brace belongs to no placeholder.");
  }
  return faults;
}

/** One line for each fault in the tags of `target`. */
export function tagFaults({ source, tags }, target) {
  const [original, translation] = [source, target].map((text) => readTags(text, tags));
  const foreign = foreignTags(original.prose, translation.prose, tags);
  const rest = foreign.reduce((prose, tag) => prose.replace(tag, ""), translation.prose);
  return [
    ...countAndOrder(translation),
    ...foreign.map((tag) => `The tag ${tag} is not in the source.`),
    ...strayCharacters(original.prose, rest, tags),
  ];
}
