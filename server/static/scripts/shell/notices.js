// Passing messages at the bottom of the window.

import { h } from "./dom.js";
import { iconButton } from "./icons.js";

const SHOWN_FOR = 5000;

/** One that is to `stay`, as an error is, does until it is dismissed or another takes its place. */
export function notify(message, { error = false, stay = error } = {}) {
  const notice = h(error ? "div.notice.error" : "div.notice", {}, h("span", {}, message));
  notice.append(iconButton("close", "Dismiss", () => notice.remove()));
  document.querySelector("#notices").replaceChildren(notice);
  if (!stay) setTimeout(() => notice.remove(), SHOWN_FOR);
}

/** Wrap an event handler so that its failure is told to the user. */
export function reporting(action) {
  return async (...values) => {
    try {
      await action(...values);
    } catch (error) {
      notify(error.message, { error: true });
    }
  };
}
