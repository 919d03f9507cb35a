import assert from "node:assert/strict";
import { test } from "node:test";
import { changesTo } from "../../../server/static/scripts/projects/changes.js";
import {
  count,
  documentName,
  duration,
  timeLeft,
  writtenIn,
} from "../../../server/static/scripts/shell/format.js";

test("a project's form sends only what was changed in it", () => {
  const german = { target_lang: "de", translator: "A", reviewer: "" };
  const french = { ...german, target_lang: "fr" };
  const project = { name: "Manual", due: null, assignments: [german] };
  assert.deepEqual(changesTo(project, project), {});
  assert.deepEqual(
    changesTo(project, {
      name: "Guide",
      due: null,
      assignments: [{ ...german, reviewer: "B" }, french],
    }),
    {
      name: "Guide",
      assignments: [{ target_lang: "de", reviewer: "B" }, french],
    },
  );
});

test("figures and names read as people write them", () => {
  assert.deepEqual([count(1, "file"), count(1200, "file")], ["1 file", "1,200 files"]);
  assert.deepEqual([59, 90, 3700].map(duration), ["59 s", "2 min", "1 h 2 min"]);
  assert.equal(documentName("user-guide-0123456789ab", {}), "user guide (deleted)");
});

test("a language's direction follows its script, and any label is taken", () => {
  assert.deepEqual(["ar", "pt_BR", "x"].map(writtenIn), [
    { lang: "ar", dir: "rtl" },
    { lang: "pt-BR", dir: "auto" },
    { lang: undefined, dir: "auto" },
  ]);
});

test("the time left is rounded, and is never nothing", () => {
  assert.deepEqual([null, 0, 33, 58, 4000].map(timeLeft), [
    "",
    ", about 5 s left",
    ", about 35 s left",
    ", about 1 min left",
    ", about 1 h 7 min left",
  ]);
});
