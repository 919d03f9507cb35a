// What stands between the active segment and its being confirmed and stored.

import { h } from "../shell/dom.js";
import { icon } from "../shell/icons.js";
import { withDifferences } from "./cards.js";

/** @param {string} kind */
function alert(kind, ...content) {
  return h(`div.alert.${kind}`, {}, icon("alert"), h("div", {}, content));
}

/** @param {string[]} faults */
export function faultsAlert(faults) {
  const advice = h("p.advice", {}, "Mend it, or confirm again to keep the text as it is.");
  const lines = faults.map((fault) => h("p", {}, fault));
  return alert("warning", lines, advice);
}

/** @param {string} message */
export function warningAlert(message) {
  return alert("warning", h("p", {}, message));
}

/** @param {Lane} lane */
export function refusalAlert({ refusal }) {
  return alert("error", h("p", {}, `The server did not store this text: ${refusal}`));
}

/**
 * @param {Lane} lane
 * @param {string} mine
 */
export function conflictAlert(lane, mine, { keepMine, takeTheirs }) {
  return alert(
    "error",
    h("p", {}, h("strong", {}, "This segment was changed in another tab, or by someone else.")),
    h("p.advice", {}, "Their text, as it differs from yours:"),
    h("p.text", { dir: "auto" }, withDifferences(mine, lane.conflict.target ?? "")),
    h(
      "div.buttons",
      {},
      h("button", { onclick: keepMine }, "Keep mine"),
      h("button", { onclick: takeTheirs }, "Take theirs"),
    ),
  );
}
