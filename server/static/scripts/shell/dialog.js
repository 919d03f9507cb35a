// Modal forms.

import { h, show } from "./dom.js";

/** Thrown by `submit` to ask before it goes on. The dialog's button then reads `action`. */
export class Question extends Error {
  /** @param {string} message */
  constructor(message, action, ...content) {
    super(message);
    this.action = action;
    this.content = content;
  }
}

/**
 * `submit` gets the form's fields by name, and a task: a `signal` that aborts when the dialog
 * closes, and `report(text, share)` to show progress. If it throws, the dialog stays open with the
 * message and with all that was typed. Without `submit`, the dialog only informs.
 *
 * Returns a function that closes the dialog. However it closes, the window gets `dialogclosed`.
 * @param {DialogOptions} options
 */
export function openDialog({ title, body, action, submit, danger = false }) {
  const closing = new AbortController();
  const problem = h("div.problem", { role: "alert" });
  const [stage, bar] = [h("span"), h("progress")];
  const progress = h("label.working", { hidden: true }, stage, bar);
  const cancel = h("button", { onclick: close }, submit ? "Cancel" : "Close");
  const accept =
    submit && h(danger ? "button.danger" : "button.primary", { type: "submit" }, action);

  function report(text, share) {
    progress.hidden = false;
    stage.textContent = text;
    if (share === undefined) bar.removeAttribute("value");
    else bar.value = share;
  }

  async function onsubmit(event) {
    event.preventDefault();
    if (accept.ariaBusy) return;
    accept.ariaBusy = "true";
    show(problem);
    try {
      await submit(Object.fromEntries(new FormData(form)), { signal: closing.signal, report });
      close();
    } catch (error) {
      const isQuestion = error instanceof Question;
      problem.classList.toggle("question", isQuestion);
      show(problem, h("p", {}, error.message), isQuestion && error.content);
      show(accept, isQuestion ? error.action : action);
    }
    accept.ariaBusy = null;
    progress.hidden = true;
    footer.scrollIntoView({ block: "nearest" }); // In a low window, a message pushes it out.
  }

  // The browser's `close` event comes late, and keys that are pressed before it would be lost.
  function close() {
    if (closing.signal.aborted) return;
    closing.abort();
    dialog.close();
    dialog.remove();
    // The button that opened it may be gone, with the row that was edited or deleted.
    if (document.activeElement === document.body) document.querySelector("main").focus();
    dispatchEvent(new Event("dialogclosed"));
  }

  // A file input fires `cancel` too, when its picker is dismissed.
  const oncancel = (event) => event.target === dialog && close();
  const footer = h("div.buttons", {}, cancel, accept);
  // An answer about one file, pair or sense says nothing of another.
  function onchange({ target }) {
    if (!accept || !target.matches("[type=file], [name=pair], [name=new_sense]")) return;
    show(problem);
    show(accept, action);
  }
  const form = h(
    "form",
    { onsubmit, onchange },
    h("h2", {}, title),
    body,
    problem,
    progress,
    footer,
  );
  const dialog = h("dialog", { "aria-label": title, oncancel, onclose: close }, form);
  document.body.append(dialog);
  dialog.showModal();
  return close;
}
