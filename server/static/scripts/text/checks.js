// What a translation must carry over from its source: tags, numbers and glossary terms.

import { readTags, tagFaults } from "./tags.js";

// Digits, then groups of three after any separator, then decimals.
const NUMBER = /\p{Nd}+(?:[.,'’\u066c\u00a0\u202f ]\p{Nd}{3}(?!\p{Nd}))*(?:[.,\u066b]\p{Nd}+)?/gu;

const WORDS = new Intl.Segmenter(undefined, { granularity: "word" });
const ENDING = 2; // Letters by which an inflected form may be longer than a term.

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

/** Whether a text has the term's target or a variant. A forbidden one must stand as a word. */
export function hasTerm(target, term) {
  const fold = (text) => text.normalize("NFKC").toLowerCase();
  const forms = [term.target, ...(term.variants ?? [])].map(fold);
  if (!term.forbidden) return forms.some((form) => fold(target).includes(form));
  const words = (text) => [...WORDS.segment(text)].map((it) => it.segment);
  const [written, banned] = [fold(target), forms[0]].map(words);
  const isForm = (word, base) => word?.startsWith(base) && word.length - base.length <= ENDING;
  return written.some((_, at) => banned.every((base, n) => isForm(written[at + n], base)));
}

/** One line for each fault of `target`. */
export function check(segment, target, terms) {
  const prose = [segment.source, target].map((text) => readTags(text, segment.tags).prose);
  return [
    ...tagFaults(segment, target),
    ...missingNumbers(...prose).map((number) => `The number ${number} is missing.`),
    ...terms
      .filter((term) => hasTerm(target, term) === Boolean(term.forbidden))
      .map((term) =>
        term.forbidden
          ? `The term “${term.target}” is forbidden.`
          : `The term “${term.target}” (for “${term.source}”) is missing.`,
      ),
  ];
}
