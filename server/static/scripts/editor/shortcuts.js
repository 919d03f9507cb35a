// The keyboard. "Ctrl" also means the Command key.

import { openDialog } from "../shell/dialog.js";
import { h } from "../shell/dom.js";

const SHORTCUTS = [
  ["confirm", "Ctrl+Enter", "Confirm, or in review approve; learn, and move on"],
  ["unconfirm", "Ctrl+Shift+Enter", "Un-confirm and forget"],
  ["reject", "Ctrl+B", "Send back with a comment"],
  ["comment", "Ctrl+D", "Comment"],
  ["exception", "Ctrl+L", "Make the segment an exception to its repetitions"],
  ["next", "Ctrl+↓", "Next segment"],
  ["previous", "Ctrl+↑", "Previous segment"],
  ["acceptWord", "Tab", "Accept a word of the completion"],
  ["acceptAll", "End", "Accept the whole completion"],
  ["escape", "Esc", "Dismiss the completion and let Tab leave, or return to the segment"],
  ["complete", "Ctrl+J", "Clear from the caret on, and complete from there"],
  ["alternatives", "Ctrl+.", "Alternatives for the phrase at the caret"],
  ["hint", "Ctrl+O", "Take the hint at the caret, or the first"],
  ["tag", "Ctrl+,", "Insert the next missing tag"],
  ["match", "Ctrl+1…5", "Use a match"],
  ["suggestion", "Ctrl+M", "Use the engine's suggestion"],
  ["source", "Ctrl+I", "Copy the source"],
  ["concordance", "Ctrl+K", "Search the concordance for the selection"],
  ["term", "Ctrl+G", "Add the selection as a term"],
  ["split", "Ctrl+E", "Split the segment where its source was clicked"],
  ["join", "Ctrl+U", "Join the segment with the next"],
  ["rate", "Ctrl+Shift+1…4", "Rate the suggestion"],
  ["find", "Ctrl+F", "Find in the document"],
  ["replace", "Ctrl+H", "Find and replace in the project"],
  ["preview", "Ctrl+P", "Preview an HTML or Markdown file"],
  ["undo", "Ctrl+Z", "Undo"],
  ["redo", "Ctrl+Shift+Z", "Redo"],
  ["help", "F1", "Show these shortcuts"],
];
const COMMANDS = new Map(SHORTCUTS.map(([command, keys]) => [keys, command])).set("Ctrl+Y", "redo");
const NAMES = { ArrowDown: "↓", ArrowUp: "↑", Escape: "Esc", Comma: ",", Period: "." };

/**
 * The command that a key press stands for, and its digit if it has one.
 * @param {KeyboardEvent} event
 * @returns {[string?, number?]}
 */
export function commandOf(event) {
  // Safari ends a composition before it reports the key that did so, but keeps code 229 on it.
  if (event.isComposing || event.keyCode === 229) return [];
  if (event.altKey) return []; // Ctrl+Alt is AltGr on Windows, and types characters.
  const held = (event.ctrlKey || event.metaKey ? "Ctrl+" : "") + (event.shiftKey ? "Shift+" : "");
  // On a layout without Latin letters, a key goes by its place.
  const key = /^[ -~]+$/.test(event.key) ? event.key : event.code.replace("Key", "");
  const command = COMMANDS.get(held + (NAMES[key] ?? (key.length > 1 ? key : key.toUpperCase())));
  if (command) return [command];
  const digit = Number(/^Digit(\d)$/.exec(event.code)?.[1]);
  if (held === "Ctrl+" && digit >= 1 && digit <= 5) return ["match", digit];
  if (held === "Ctrl+Shift+" && digit >= 1 && digit <= 4) return ["rate", digit];
  return [];
}

/** @param {string} command */
export function keysOf(command) {
  return SHORTCUTS.find(([name]) => name === command)[1];
}

export function showShortcuts() {
  const row = ([, keys, what]) => [h("dt", {}, h("kbd", {}, keys)), h("dd", {}, what)];
  openDialog({ title: "Keyboard shortcuts", body: h("dl.shortcuts", {}, SHORTCUTS.map(row)) });
}

/** The line under the grid: what the colours mean, and the keys that matter most. */
export function legend() {
  const key = (command, what) => h("span", {}, h("kbd", {}, keysOf(command)), ` ${what}`);
  return h(
    "p.legend",
    {},
    h("mark", {}, "learned from a post-edit"),
    h("span.doubtful", {}, "doubtful"),
    h("span", {}, "~% edits expected"),
    h("u", {}, "just changed"),
    key("confirm", "confirm"),
    key("acceptWord", "accept a word"),
    key("alternatives", "alternatives"),
    key("help", "all keys"),
  );
}
