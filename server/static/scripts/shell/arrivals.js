// Shows at the foot of every page how far the models have come that are being fetched.

import { api } from "./api.js";
import { h, show } from "./dom.js";
import { number } from "./format.js";

const EVERY = 1500;
const element = h("div.arrivals");
let isWatching = false;

/** @param {Api["ArrivingModel"]} model */
function bar({ name, stage, done, total }) {
  const size = total
    ? `: ${number(Math.round(done / 1e6))} of ${number(Math.round(total / 1e6))} MB`
    : "";
  const text =
    stage === "fetching" ? `Fetching ${name}${size}` : `Preparing ${name}, only this once`;
  return h("label", {}, h("progress", total ? { value: done, max: total } : {}), text);
}

/** Goes on for as long as a model may yet be needed. Call it again when a pair is added. */
export async function watchArrivals() {
  if (isWatching) return;
  isWatching = true;
  document.body.append(element);
  for (let isDue = true; isDue; ) {
    if (!document.hidden) {
      const { models = [], is_due = false } = (await api.arrivals().catch(() => null)) ?? {};
      show(element, models.map(bar));
      isDue = is_due || models.length > 0;
    }
    if (isDue) await new Promise((later) => setTimeout(later, EVERY));
  }
  isWatching = false;
}
