// Pointing at a word of a suggestion shows its source words, and the post-edit that taught it.

import { h, show } from "../shell/dom.js";
import { isUnderPointer } from "../text/offsets.js";
import { lessonCard } from "./cards.js";
import { Marks } from "./marks.js";

const GAP = 14;

/**
 * @param {Grid} grid
 * @param {Header} header
 * @param {AbortSignal} signal
 */
export function followPointer(grid, header, signal) {
  const marks = new Marks();
  const tip = h("div.tip", { role: "tooltip", hidden: true });

  function clear() {
    marks.clear();
    tip.hidden = true;
  }

  function place({ clientX, clientY }) {
    tip.hidden = false;
    const { width, height } = tip.getBoundingClientRect();
    const fitsBelow = clientY + GAP + height < innerHeight;
    tip.style.left = `${Math.max(GAP, Math.min(clientX - width / 3, innerWidth - width - GAP))}px`;
    tip.style.top = `${fitsBelow ? clientY + GAP : clientY - GAP - height}px`;
  }

  function onmove(event) {
    clear();
    const row = grid.rowAt(event.target);
    if (!row?.target.contains(event.target) || event.buttons) return;
    const pointed = (item) => isUnderPointer(row.target, item.target, event);
    const word = row.words.find(pointed);
    if (word) {
      marks.set("aligned", row.source, word.source);
      marks.set("pointed", row.target, [word.target]);
    }
    const phrase = row.phrases.find(pointed);
    const postedit = phrase && row.segment.teacherOf(phrase);
    if (!postedit) return;
    show(tip, h("h3", {}, "Learned from"), lessonCard(postedit, row.segment, header));
    place(event);
  }

  grid.element.addEventListener("pointermove", onmove);
  for (const type of ["pointerleave", "pointerdown", "keydown", "scroll"]) {
    grid.element.addEventListener(type, clear);
  }
  signal.addEventListener("abort", clear);
  return tip;
}
