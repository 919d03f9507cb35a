import assert from "node:assert/strict";
import { test } from "node:test";
import { carry, changedSpans, diff } from "../../../server/static/scripts/text/diff.js";
import { fromCodePoints } from "../../../server/static/scripts/text/offsets.js";
import { hasWords, readable, splitAt } from "../../../server/static/scripts/text/search.js";
import { missingTags } from "../../../server/static/scripts/text/tags.js";

test("the runs of a difference cover both texts in order", () => {
  const texts = ["", "Open the door.", "Open the red door now.", "door the Open", "打开门", "😀 a"];
  for (const before of texts) {
    for (const after of texts) {
      const runs = diff(before, after);
      assert.equal(runs.map((run) => before.slice(...run.before)).join(""), before);
      assert.equal(runs.map((run) => after.slice(...run.after)).join(""), after);
      for (const run of runs.filter((it) => it.same))
        assert.equal(before.slice(...run.before), after.slice(...run.after));
    }
  }
});

test("what has changed is the new words, or the word beside those that have gone", () => {
  assert.deepEqual(changedSpans("Open the door", "Open the red gate"), [[9, 17]]);
  assert.deepEqual(changedSpans("Open the red door", "Open the door"), [[5, 8]]);
});

test("a span follows its words, unless they were edited", () => {
  const runs = diff("Open the door", "Now open the door");
  assert.deepEqual([carry(runs, [9, 13]), carry(runs, [0, 4])], [[13, 17], null]);
});

test("code points become UTF-16 units", () => {
  assert.deepEqual(fromCodePoints("😀 a😀")([2, 4]), [3, 6]);
});

test("a text is cut at the longest string first, which is no pattern", () => {
  assert.deepEqual(splitAt("a %10 b %1 (c)", ["%1", "%10", "(c)"]), [
    "a ",
    "%10",
    " b ",
    "%1",
    " ",
    "(c)",
    "",
  ]);
});

test("search takes words in any order, and looks through tags", () => {
  const text = 'Open <g id="1">the red</g> door<x id="2"/>';
  assert.equal(readable(text), "Open the red door◆");
  assert.deepEqual(
    ["DOOR open", "red door", "id", "red gate"].map((it) => hasWords(text, it)),
    [true, true, false, false],
  );
});

test("the missing tags are counted, and are numbered once the translation numbers them", () => {
  const [tags, numbered] = [
    ["%s", "%s"],
    ["%1$s", "%2$s"],
  ];
  const segment = { tags, numbered, chips: [...tags, ...numbered] };
  assert.deepEqual(
    ["", "%s", "%2$s"].map((it) => missingTags(it, segment)),
    [tags, ["%s"], ["%1$s"]],
  );
});
