// What a translation must carry over from its source: tags, numbers and glossary terms.

import { tagsIn } from "./chips.js";
import { splitAt } from "./search.js";

// Digits, then groups of three after any separator, then decimals.
const NUMBER = /\p{Nd}+(?:[.,'’\u066c\u00a0\u202f ]\p{Nd}{3}(?!\p{Nd}))*(?:[.,\u066b]\p{Nd}+)?/gu;
// Markup, printf and brace placeholders, as a match from another segment may bring them along.
const TAG_LIKE = /<\/?[a-z][^<>]*>|%(?:\d+\$|\(\w+\))?[sdif]\b|\{\w+\}/gi;

/** The items of `wanted` that `found` does not have as often. */
function lacking(wanted, found) {
  const stock = new Map();
  for (const item of found) stock.set(item, (stock.get(item) ?? 0) + 1);
  return wanted.filter((item) => {
    stock.set(item, (stock.get(item) ?? 0) - 1);
    return stock.get(item) < 0;
  });
}

export function missingTags(target, tags) {
  return lacking(tags, tagsIn(target, tags));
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
function tagFaults(target, tags) {
  const found = tagsIn(target, tags);
  const miscounted = [
    ...lacking(tags, found).map((tag) => `The tag ${tag} is missing.`),
    ...lacking(found, tags).map((tag) => `The tag ${tag} is there too often.`),
  ];
  if (miscounted.length) return miscounted;
  const misplaced = lacking(strayClosers(found), strayClosers(tags));
  return misplaced.map((tag) => `The tag ${tag} is out of order.`);
}

/** In an ICU message, braces also hold plain words. */
function foreignTags(source, target) {
  const counts = (tag) => !source.includes(tag) && !(tag[0] === "{" && source.includes("{"));
  return (target.match(TAG_LIKE) ?? []).filter(counts);
}

/** Unicode keeps each script's digits in a run of ten that starts at zero. */
function digitValue(digit) {
  let zero = digit.codePointAt(0);
  while (/\p{Nd}/u.test(String.fromCodePoint(zero - 1))) zero--;
  return (digit.codePointAt(0) - zero) % 10;
}

function valueOf(number) {
  const plain = number.replace(/\p{Nd}/gu, digitValue);
  return plain
    .replace(/\D(?=\d{3}\b)/g, "")
    .replace(/\D/g, ".")
    .replace(/^0+\B/, "");
}

/** Separators and the script of the digits may differ: 1,500.5 is in 1.500,5 and ١٥٠٠٫٥. */
function missingNumbers(source, target) {
  const groups = (text) => text.match(/\p{Nd}+/gu) ?? [];
  const found = new Set([...(target.match(NUMBER) ?? []), ...groups(target)].map(valueOf));
  const isFound = (number) => found.has(valueOf(number));
  return (source.match(NUMBER) ?? []).filter((it) => !isFound(it) && !groups(it).every(isFound));
}

export function hasTerm(target, term) {
  const fold = (text) => text.normalize("NFKC").toLowerCase();
  return fold(target).includes(fold(term.target));
}

/** One line for each fault of `target`. */
export function check({ source, tags }, target, terms) {
  const isProse = (_, index) => index % 2 === 0;
  const prose = [source, target].map((text) => splitAt(text, tags).filter(isProse).join("\n"));
  return [
    ...tagFaults(target, tags),
    ...foreignTags(...prose).map((tag) => `The tag ${tag} is not in the source.`),
    ...missingNumbers(...prose).map((number) => `The number ${number} is missing.`),
    ...terms
      .filter((term) => !hasTerm(target, term))
      .map((term) => `The term “${term.target}” (for “${term.source}”) is missing.`),
  ];
}
