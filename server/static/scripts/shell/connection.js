// Says in the masthead, on every page, when work has not reached the server.

import { documentAddress } from "./addresses.js";
import { h, show } from "./dom.js";
import { count } from "./format.js";
import { server } from "./http.js";
import { isSignedOut } from "./key.js";

/** @param {Outbox} outbox */
export function showConnection(outbox) {
  const element = document.querySelector("#connection");
  let keyRefusal = null;

  function message() {
    const { lanes, failure, atRisk } = outbox;
    const where = atRisk ? "only on this page: keep it open" : "in this browser";
    const kept = `${count(lanes.length, "segment")} kept ${where}.`;
    if (keyRefusal) {
      const signIn = h("button.small", { onclick: () => location.reload() }, "Sign in");
      return h("span", {}, keyRefusal, lanes.length > 0 && ` ${kept}`, " ", signIn);
    }
    if (failure && lanes.length) return h("span", {}, `Retrying: ${kept} ${failure}`);
    const foreign = lanes.filter((lane) => lane.isForeign);
    if (foreign.length) {
      const button = (label, keep) =>
        h("button.small", { onclick: () => outbox.settleForeign(keep) }, label);
      const left = `${foreign[0].person} left ${count(foreign.length, "segment")} here that the server lacks. `;
      return h("span", {}, left, button("Store as mine", true), " ", button("Discard", false));
    }
    const blocked = lanes.find((lane) => lane.blocked);
    if (!blocked) return null;
    const { documentId, position, number } = blocked;
    const href = `${documentAddress(documentId)}/${position + 1}`;
    return h("a", { href }, `Segment ${number} is not stored and needs your attention`);
  }

  function update() {
    const content = message();
    if ((content?.textContent ?? "") !== element.textContent) show(element, content);
  }

  outbox.addEventListener("change", update);
  server.addEventListener("keyrefused", (/** @type {CustomEvent} */ { detail }) => {
    keyRefusal = detail.message;
    update();
  });
  addEventListener("online", () => outbox.flush());
  addEventListener("beforeunload", (event) => {
    const isRetrying = outbox.failure && outbox.lanes.length && !keyRefusal && !isSignedOut();
    if (outbox.atRisk || isRetrying) event.preventDefault();
  });
}
