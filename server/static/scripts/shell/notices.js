// Passing messages at the bottom of the window.

import { h } from "./dom.js";
import { iconButton } from "./icons.js";

const SHOWN_FOR = 5000;

/** An error stays until it is dismissed or another message takes its place. */
export function notify(message, { error = false } = {}) {
  const notice = h(error ? "div.notice.error" : "div.notice", {}, h("span", {}, message));
  notice.append(iconButton("close", "Dismiss", () => notice.remove()));
  document.querySelector("#notices").replaceChildren(notice);
  if (!error) setTimeout(() => notice.remove(), SHOWN_FOR);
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
