import assert from "node:assert/strict";
import { test } from "node:test";
import { Completion } from "../../../server/static/scripts/editor/completion.js";
import { History } from "../../../server/static/scripts/editor/history.js";

/** Each input is the selection that it replaces, its character and its time. Gives each undo's text. */
function undone(inputs) {
  const history = new History();
  let text = "";
  for (const [[start, end], character, time] of inputs) {
    history.remember({ text, selection: [start, end] }, "insertText", start + 1, time);
    text = text.slice(0, start) + character + text.slice(end);
  }
  const texts = [];
  for (let step = { text }; (step = history.undo(step)); ) texts.push(step.text);
  return texts;
}

const WORD = [
  [[0, 0], "a", 0],
  [[1, 1], "b", 100],
];

test("a word that is typed in one go is one step", () => assert.deepEqual(undone(WORD), [""]));

for (const [name, input] of [
  ["a selection", [[0, 2], "c", 200]],
  ["a move", [[0, 0], "c", 200]],
  ["a pause", [[2, 2], "c", 9000]],
]) {
  test(`${name} ends a step`, () => assert.deepEqual(undone([...WORD, input]), ["ab", ""]));
}

test("a completion does not put back a typo that was deleted", async () => {
  const field = { element: { style: {}, dataset: {} } };
  const completion = new Completion(field, [], async (typed) =>
    typed === "Tüx" ? "Tüx auf" : "Tür auf",
  );
  const offered = [];
  for (const text of ["Tüx", "Tü"]) {
    Object.assign(field, { text, selection: [text.length, text.length] });
    await completion.update();
    offered.push(completion.rest);
  }
  assert.deepEqual(offered, [" auf", "r auf"]);
});
