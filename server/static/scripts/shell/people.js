// People as the pages show them.

import { h } from "./dom.js";
import { preferences } from "./preferences.js";

const TINTS = 5; // As in `team.css`.
const letters = new Intl.Segmenter();

/**
 * The name that the server knows this user by.
 * @param {Api["Session"]} session
 */
export const ownName = (session) => session.name || preferences.translator;
/** @param {string} name */
export const personName = (name) => name || "Someone";

/** @param {string} name */
export function avatar(name) {
  const words = personName(name).split(/\s+/);
  const initial = (word) => letters.segment(word).containing(0)?.segment ?? "";
  const initials = [words[0], ...words.slice(1).slice(-1)].map(initial).join("");
  const tint = [...name].reduce((sum, it) => (31 * sum + it.codePointAt(0)) % 65521, 0) % TINTS;
  const attributes = { "data-tint": tint, "data-initials": initials.toUpperCase() };
  return h("span.avatar", { ...attributes, "aria-hidden": "true" });
}

/** @param {string} name */
export function person(name) {
  return h("span.person", {}, avatar(name), h("bdi", {}, personName(name)));
}
