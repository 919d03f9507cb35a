// The tags that a translation has yet to get, for the key that inserts the next one.

import { tagsIn } from "./chips.js";

/**
 * A translation that has begun to number its placeholders goes on so.
 * @param {string} text
 * @param {Segment} segment
 */
export function missingTags(text, { tags, numbered, chips }) {
  const found = tagsIn(text, chips);
  const wanted = found.some((tag) => !tags.includes(tag)) ? numbered : tags;
  return wanted.filter((tag) => !(found.includes(tag) && found.splice(found.indexOf(tag), 1)));
}
