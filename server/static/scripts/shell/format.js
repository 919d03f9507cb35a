// Numbers, dates and languages as people read them.

const RIGHT_TO_LEFT = new Set(["Adlm", "Arab", "Hebr", "Nkoo", "Rohg", "Syrc", "Thaa"]);
export const PAGE_LANGUAGE = globalThis.document?.documentElement.lang;
const languageNames = new Intl.DisplayNames(PAGE_LANGUAGE, { type: "language" });

/** @param {number} value */
export const number = (value) => Math.round(value).toLocaleString(PAGE_LANGUAGE);
/** @param {number} share */
export const percent = (share) => `${Math.round(100 * share)}%`;
/**
 * @param {number} value
 * @param {string} noun
 */
export const count = (value, noun) => `${number(value)} ${noun}${value === 1 ? "" : "s"}`;
/** @param {string} iso */
export const date = (iso) => new Date(iso).toLocaleDateString(undefined, { dateStyle: "medium" });

/** @param {string} iso */
export function moment(iso) {
  const isToday = new Date(iso).toDateString() === new Date().toDateString();
  /** @type {Intl.DateTimeFormatOptions} */
  const style = isToday ? { timeStyle: "short" } : { dateStyle: "medium", timeStyle: "short" };
  return new Date(iso).toLocaleString(undefined, style);
}

/**
 * A post-edit outlives its document, whose id then still says roughly what it was called.
 * @param {string} id
 * @param {Record<string, string>} names
 */
export function documentName(id, names) {
  const [, slug] = /^(.+)-[0-9a-f]{12}$/.exec(id) ?? [];
  if (Object.hasOwn(names, id)) return names[id];
  return slug ? `${slug.replaceAll("-", " ")} (deleted)` : id;
}

/** @param {number} seconds */
export function duration(seconds) {
  if (seconds < 60) return `${Math.round(seconds)} s`;
  const minutes = Math.round(seconds / 60);
  return minutes < 60 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

/**
 * What follows a job's count, if the server can tell yet. It is no more exact than an estimate is.
 * @param {number | null} seconds
 */
export function timeLeft(seconds) {
  if (typeof seconds !== "number") return "";
  return `, about ${duration(5 * Math.max(Math.round(seconds / 5), 1))} left`;
}

/**
 * A model's language may be any label, such as `pt_BR` or `x`; `Intl` takes only BCP 47.
 * @param {string} code
 */
function locale(code) {
  try {
    return new Intl.Locale(code.replaceAll("_", "-"));
  } catch {
    return null;
  }
}

/** @param {string} code */
export function languageName(code) {
  const known = locale(code);
  return known ? languageNames.of(known.baseName) : code;
}

/** @param {Languages} languages */
export function languagePair({ source_lang, target_lang }) {
  return `${languageName(source_lang)} → ${languageName(target_lang)}`;
}

/**
 * The attributes for text in a language. Arabic that starts with a Latin name is still Arabic.
 * @param {string} code
 */
export function writtenIn(code) {
  const known = locale(code);
  return {
    lang: known?.baseName,
    dir: RIGHT_TO_LEFT.has(known?.maximize().script) ? "rtl" : "auto",
  };
}
