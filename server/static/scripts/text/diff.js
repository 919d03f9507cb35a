// Word-by-word differences between two texts. Offsets are in UTF-16 units, as in the DOM.

const words = new Intl.Segmenter(undefined, { granularity: "word" });
const MOST_CELLS = 1_000_000; // Past this, the stretch between the common ends counts as changed.

/** @param {string} text */
export function splitWords(text) {
  return [...words.segment(text)];
}

/**
 * Index pairs of a longest common subsequence.
 * @param {string[]} a
 * @param {string[]} b
 */
function commonSubsequence(a, b) {
  let head = 0;
  let tail = 0;
  const shorter = Math.min(a.length, b.length);
  while (head < shorter && a[head] === b[head]) head++;
  while (head + tail < shorter && a.at(-1 - tail) === b.at(-1 - tail)) tail++;
  const rows = a.length - head - tail;
  const columns = b.length - head - tail;

  const pairs = Array.from({ length: head }, (_, i) => [i, i]);
  if (rows * columns <= MOST_CELLS) {
    const same = (i, j) => a[head + i] === b[head + j];
    const best = Array.from({ length: rows + 1 }, () => new Uint16Array(columns + 1));
    for (let i = rows - 1; i >= 0; i--) {
      // A shared word outweighs a shared space, or the spaces would decide the alignment.
      const worth = a[head + i].trim() ? 3 : 1;
      for (let j = columns - 1; j >= 0; j--) {
        const matched = same(i, j) ? best[i + 1][j + 1] + worth : 0;
        best[i][j] = Math.max(matched, best[i + 1][j], best[i][j + 1]);
      }
    }
    for (let i = 0, j = 0; i < rows && j < columns; ) {
      if (same(i, j)) pairs.push([head + i++, head + j++]);
      else if (best[i + 1][j] >= best[i][j + 1]) i++;
      else j++;
    }
  }
  for (let k = tail; k > 0; k--) pairs.push([a.length - k, b.length - k]);
  return pairs;
}

/**
 * Runs `{ same, before: [start, end], after: [start, end] }` that cover both texts in order.
 * @param {string} before
 * @param {string} after
 */
export function diff(before, after) {
  const [a, b] = [splitWords(before), splitWords(after)];
  const runs = [];
  let [from, to] = [0, 0];
  const advance = (same, nextFrom, nextTo) => {
    if (nextFrom === from && nextTo === to) return;
    const last = runs.at(-1);
    if (last?.same === same) [last.before[1], last.after[1]] = [nextFrom, nextTo];
    else runs.push({ same, before: [from, nextFrom], after: [to, nextTo] });
    [from, to] = [nextFrom, nextTo];
  };
  const texts = (list) => list.map((word) => word.segment);
  const pairs = commonSubsequence(texts(a), texts(b));
  // A space between two changes is part of one change.
  const touches = ([i, j], other, step) => other?.[0] === i + step && other[1] === j + step;
  const counts = (pair, n) =>
    a[pair[0]].segment.trim() || touches(pair, pairs[n - 1], -1) || touches(pair, pairs[n + 1], 1);
  for (const [i, j] of pairs.filter(counts)) {
    advance(false, a[i].index, b[j].index);
    advance(true, from + a[i].segment.length, to + b[j].segment.length);
  }
  advance(false, before.length, after.length);
  return runs;
}

/**
 * The spans of `after` that are new. Where words have only gone, it is the word beside the gap.
 * @param {string} before
 * @param {string} after
 */
export function changedSpans(before, after) {
  const all = splitWords(after).filter(({ segment }) => segment.trim());
  const changes = all.length ? diff(before, after).filter((run) => !run.same) : [];
  return changes.map(({ after: [start, end] }) => {
    const within = all.filter(({ index }) => start <= index && index < end);
    const beside = all.findLast(({ index }) => index < start) ?? all[0];
    const [first, last] = [within[0] ?? beside, within.at(-1) ?? beside];
    return [first.index, last.index + last.segment.length];
  });
}

/**
 * Where a span of the first text now lies in the second, or null if it was edited.
 * @param {any} runs
 * @param {Span} span
 */
export function carry(runs, [start, end]) {
  const run = runs.find(({ same, before }) => same && before[0] <= start && end <= before[1]);
  if (!run) return null;
  const shift = run.after[0] - run.before[0];
  return [start + shift, end + shift];
}
