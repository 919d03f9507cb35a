// What each command does, and which key presses stand for one.

import { termDialog } from "../pages/terms.js";
import { hasPreview, previewDialog } from "../quality/preview.js";
import { comment, sendBack } from "../review/comments.js";
import { projectAddress } from "../shell/addresses.js";
import { approveListed, confirmMatches } from "./batches.js";
import { downloadDialog } from "./download.js";
import { join, split } from "./recutting.js";
import { commandOf, showShortcuts } from "./shortcuts.js";

const IN_FIELD_ONLY = new Set(["acceptWord", "acceptAll", "undo", "redo"]);
const IN_SEARCH_BOXES_TOO = new Set(["escape", "find", "concordance", "next", "previous", "help"]);
const NOT_TYPING = new Set([
  ...["confirm", "unconfirm", "reject", "comment", "exception"],
  ...["next", "previous", "rate", "find", "replace", "preview", "help"],
]);

/**
 * Returns false if the command does not apply, so that its key does what it usually does.
 * @param {Editor} editor
 * @param {string} command
 * @param {number} digit
 */
export function runCommand(editor, command, digit) {
  const { active, panel, toolbar, job } = editor;
  if (command === "help") return showShortcuts();
  if (command === "find") return toolbar.search.select();
  if (command === "download") return downloadDialog(job, (segment) => editor.seek(segment));
  if (command === "preview") return hasPreview(job.document) && previewDialog(job);
  if (command === "replace") {
    const { project, target_lang } = job.document;
    return location.assign(`${projectAddress(project)}/replace?${encodeURIComponent(target_lang)}`);
  }
  if (command === "batch") {
    return job.reviewing ? approveListed(job, editor.grid.segments) : confirmMatches(job);
  }
  if (!active) return false;
  const { field, completion, segment, row } = active;
  const use = (text) => text && field.replaceAll(text);
  return {
    confirm: () => {
      if (job.quality.gate.defers(() => editor.run("confirm"))) return;
      active.confirm((isOver) => (isOver ? editor.moveOn() : editor.reveal()));
    },
    unconfirm: () => active.unconfirm(),
    reject: () => sendBack(job, segment, () => editor.moveOn()),
    comment: () => comment(job, segment),
    exception: () => (segment.repeated ? active.toggleException() : undefined),
    next: () => editor.step(1),
    previous: () => editor.step(-1),
    // A Tab that comes too early or too late must not send the next keys to the buttons below.
    acceptWord: () => (completion.rest ? completion.acceptWord() : !active.releasesTab),
    acceptAll: () => completion.rest !== "" && completion.acceptAll(),
    escape: () => {
      active.releasesTab = document.activeElement === field.element;
      completion.dismiss();
      active.alternatives.close();
      field.focus();
      editor.reveal();
    },
    complete: () => field.replace([field.selection[0], field.text.length], ""),
    alternatives: () => active.offerAlternatives(true),
    hint: () => active.hints.take(),
    tag: () => active.insertTag(),
    match: () => use(panel.matches[digit - 1]?.postedit.target),
    suggestion: () => active.useSuggestion(),
    source: () => use(segment.source),
    concordance: () => {
      const pair = row.selectedPair();
      panel.concordance.open(pair.source || pair.target);
    },
    term: () =>
      termDialog([job.document], row.selectedPair(), () => {
        if (row.isHeld) field.deselect(); // The selection has served, and the term should show.
        job.announce("learned");
        job.announce("glossary");
      }),
    split: () => split(editor),
    join: () => join(editor),
    rate: () => active.rate(digit),
    undo: () => field.undo(),
    redo: () => field.redo(),
  }[command]();
}

/**
 * @param {Editor} editor
 * @param {KeyboardEvent} event
 */
export function takeKey(editor, event) {
  if (document.querySelector("dialog[open]")) return;
  const [command, digit] = commandOf(event);
  const inField = event.target === editor.active?.field.element;
  if (inField && !NOT_TYPING.has(command)) editor.active.effort.keystroke(event);
  if (!command || (IN_FIELD_ONLY.has(command) && !inField)) return;
  const inSearchBox = event.target instanceof HTMLInputElement && event.target.type !== "radio";
  if (inSearchBox && !IN_SEARCH_BOXES_TOO.has(command)) return;
  // A key that is held down must not confirm a run of segments unseen.
  const heldDown = command === "confirm" && event.repeat;
  if (heldDown || runCommand(editor, command, digit) !== false) event.preventDefault();
}
