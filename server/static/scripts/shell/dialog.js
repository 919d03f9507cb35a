// Modal forms.

import { h } from "./dom.js";

/**
 * `submit` gets the form's fields by name. If it throws, the dialog stays open with the message
 * and with all that was typed. Without `submit`, the dialog only informs.
 */
export function openDialog({ title, body, action, submit, danger = false }) {
  const problem = h("p.problem", { role: "alert" });
  const close = () => dialog.close();
  const cancel = h("button", { type: "button", onclick: close }, submit ? "Cancel" : "Close");
  const accept = submit && h(danger ? "button.danger" : "button.primary", {}, action);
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

  const footer = h("div.buttons", {}, cancel, accept);
  const form = h("form", { onsubmit }, h("h2", {}, title), body, problem, footer);
  const dialog = h("dialog", { "aria-label": title, onclose: () => dialog.remove() }, form);
  document.body.append(dialog);
  dialog.showModal();
}
