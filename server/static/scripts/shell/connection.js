// Says in the masthead, on every page, when work has not reached the server.

import { h, show } from "./dom.js";
import { count } from "./format.js";

export function showConnection(outbox) {
  const element = document.querySelector("#connection");

  function message() {
    const { lanes, failure, atRisk } = outbox;
    const blocked = lanes.find((lane) => lane.blocked);
    if (failure && lanes.length) {
      const where = atRisk ? "only on this page: keep it open" : "in this browser";
      const kept = `${count(lanes.length, "segment")} kept ${where}`;
      return h("span", { title: failure }, `Retrying: ${kept}. ${failure}`);
    }
    if (!blocked) return null;
    const number = blocked.position + 1;
    const href = `#/documents/${encodeURIComponent(blocked.documentId)}/${number}`;
    return h("a", { href }, `Segment ${number} is not stored and needs your attention`);
  }

  outbox.addEventListener("change", () => {
    const content = message();
    if ((content?.textContent ?? "") !== element.textContent) show(element, content);
  });
  addEventListener("online", () => outbox.flush());
  addEventListener("beforeunload", (event) => {
    if (outbox.atRisk || (outbox.failure && outbox.lanes.length)) event.preventDefault();
  });
}
