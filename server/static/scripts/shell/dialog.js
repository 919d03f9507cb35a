// Modal forms.

import { h } from "./dom.js";

/**
 * `submit` gets the form's fields by name. If it throws, the dialog stays open with the message
 * and with all that was typed. Without `submit`, the dialog only informs.
 */
export function openDialog({ title, body, action, submit, danger = false }) {
  const problem = h("p.problem", { role: "alert" });
  const close = () => dialog.close();
  const cancel = h("button", { onclick: close }, submit ? "Cancel" : "Close");
  const accept =
    submit && h(danger ? "button.danger" : "button.primary", { type: "submit" }, action);
  let busy = false;

  async function onsubmit(event) {
    event.preventDefault();
    if (busy) return;
    busy = true;
    accept.setAttribute("aria-busy", "true");
    try {
      await submit(Object.fromEntries(new FormData(event.target)));
      close();
    } catch (error) {
      problem.textContent = error.message;
    }
    busy = false;
    accept.removeAttribute("aria-busy");
  }

  function onclose() {
    dialog.remove();
    // The button that opened it may be gone, with the row that was edited or deleted.
    if (document.activeElement === document.body) document.querySelector("main").focus();
  }

  const footer = h("div.buttons", {}, cancel, accept);
  const form = h("form", { onsubmit }, h("h2", {}, title), body, problem, footer);
  const dialog = h("dialog", { "aria-label": title, onclose }, form);
  document.body.append(dialog);
  dialog.showModal();
}
