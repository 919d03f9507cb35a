// What a translation must carry over from its source: tags, numbers and glossary terms.

import { readTags, tagFaults } from "./tags.js";

// Digits, then groups of three after any separator, then decimals.
const NUMBER = /\p{Nd}+(?:[.,'’\u066c\u00a0\u202f ]\p{Nd}{3}(?!\p{Nd}))*(?:[.,\u066b]\p{Nd}+)?/gu;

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
export function check(segment, target, terms) {
  const prose = [segment.source, target].map((text) => readTags(text, segment.tags).prose);
  return [
    ...tagFaults(segment, target),
    ...missingNumbers(...prose).map((number) => `The number ${number} is missing.`),
    ...terms
      .filter((term) => !hasTerm(target, term))
      .map((term) => `The term “${term.target}” (for “${term.source}”) is missing.`),
  ];
}
