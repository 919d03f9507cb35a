// Numbers, dates and languages as people read them.

const RIGHT_TO_LEFT = new Set(["Adlm", "Arab", "Hebr", "Nkoo", "Rohg", "Syrc", "Thaa"]);
const languageNames = new Intl.DisplayNames("en", { type: "language" });

export const number = (value) => Math.round(value).toLocaleString("en");
export const percent = (share) => `${Math.round(100 * share)}%`;
export const count = (value, noun) => `${number(value)} ${noun}${value === 1 ? "" : "s"}`;
export const date = (iso) => new Date(iso).toLocaleDateString(undefined, { dateStyle: "medium" });

export function moment(iso) {
  const isToday = new Date(iso).toDateString() === new Date().toDateString();
  const style = isToday ? { timeStyle: "short" } : { dateStyle: "medium", timeStyle: "short" };
  return new Date(iso).toLocaleString(undefined, style);
}

/** A post-edit outlives its document, whose id then still says roughly what it was called. */
export function documentName(id, names) {
  const [, slug] = /^(.+)-[0-9a-f]{12}$/.exec(id) ?? [];
  if (Object.hasOwn(names, id)) return names[id];
  return slug ? `${slug.replaceAll("-", " ")} (deleted)` : id;
}

export function duration(seconds) {
  if (seconds < 60) return `${Math.round(seconds)} s`;
  const minutes = Math.round(seconds / 60);
  return minutes < 60 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

/** A model's language may be any label, such as `pt_BR` or `x`; `Intl` takes only BCP 47. */
function locale(code) {
  try {
    return new Intl.Locale(code.replaceAll("_", "-"));
  } catch {
    return null;
  }
}

export function languageName(code) {
  const known = locale(code);
  return known ? languageNames.of(known.baseName) : code;
}

export function languagePair({ source_lang, target_lang }) {
  return `${languageName(source_lang)} → ${languageName(target_lang)}`;
}

/** The attributes for text in a language. Arabic that starts with a Latin name is still Arabic. */
export function writtenIn(code) {
  const known = locale(code);
  return {
    lang: known?.baseName,
    dir: RIGHT_TO_LEFT.has(known?.maximize().script) ? "rtl" : "auto",
  };
}
