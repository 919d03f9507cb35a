// Line icons on a 24-unit square.

import { h, svg } from "./dom.js";

const PATHS = {
  alert: "M12 4 2.5 20h19zM12 10v4.5M12 17.5v.01",
  apart: "M5 9h14M5 15h14M16 4 8 20",
  back: "m14.5 6-6 6 6 6",
  check: "m5 12.5 4.5 4.5L19 7.5",
  checks: "m2 12.5 4.5 4.5L16 7.5M12 16l1 1 9.5-9.5",
  clock: "M12 4a8 8 0 1 0 0 16 8 8 0 0 0 0-16M12 8v4l2.5 2",
  close: "M6 6l12 12M18 6 6 18",
  comment: "M4 5h16v11H10l-4 4v-4H4z",
  download: "M12 4v11M7.5 11l4.5 4.5 4.5-4.5M5 20h14",
  eye: "M2.5 12c4.5-8.5 14.5-8.5 19 0-4.5 8.5-14.5 8.5-19 0M12 9.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5",
  file: "M6 3h8l4 4v14H6zM14 3v4h4M9 12h6M9 16h4",
  join: "M3 12h7M7 8.5l3.5 3.5L7 15.5M21 12h-7M17 8.5 13.5 12l3.5 3.5",
  keyboard: "M3 6h18v12H3zM7 10v.01M10.3 10v.01M13.7 10v.01M17 10v.01M8 14.5h8",
  lock: "M6 11h12v9H6zM8.5 11V8a3.5 3.5 0 0 1 7 0v3",
  pencil: "M4 20l1-4.5L16 4.5 19.5 8l-11 11zM13.5 7l3.5 3.5",
  person: "M12 4a4 4 0 1 0 0 8 4 4 0 0 0 0-8M4.5 20.5c1-6.5 14-6.5 15 0",
  plus: "M12 5v14M5 12h14",
  repeat: "M4 12V8h15M16 5l3 3-3 3M20 12v4H5M8 13l-3 3 3 3",
  return: "M9 5 4 10l5 5M4 10h11a4.5 4.5 0 0 1 0 9h-3",
  sorted: "M12 5v14M7 14l5 5 5-5",
  split: "M12 4v16M8 8l-4 4 4 4M16 8l4 4-4 4",
  swap: "M4 8h15M15 4l4 4-4 4M20 16H5M9 12l-4 4 4 4",
  trash: "M5 7h14M9.5 7V4h5v3M7 7l1 13h8l1-13",
  upload: "M12 16V5M7.5 9 12 4.5 16.5 9M5 20h14",
};

/** @param {string} name */
export function icon(name) {
  const attributes = { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" };
  return svg("svg", attributes, svg("path", { d: PATHS[name] }));
}

/**
 * @param {string} name
 * @param {string} label
 */
export function iconButton(name, label, onclick) {
  const attributes = { title: label, "aria-label": label, onclick };
  return h("button.quiet.square", attributes, icon(name));
}
