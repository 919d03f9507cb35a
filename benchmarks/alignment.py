"""How well `redraft import` aligns a document with its translation.

Each test set becomes two HTML pages. The translation then loses some paragraphs and some
sentences, gains others, and has some of its paragraphs joined, as a revised translation would.
"""

import argparse
import html
import random
import time
from bisect import bisect_left, bisect_right
from collections import Counter
from itertools import accumulate
from pathlib import Path

from redraft.formats.documents.aligning.pairs import read_translated
from redraft.formats.file import File

SETS = ["en-de/handbook", "en-de/lohelp", "en-de/news", "en-de/ted", "zh-en/news", "ar-en/news"]
PAIRS = 1000
NOISE = 0.05  # The share of paragraphs that each kind of change hits.


def documents(pairs, rng):
    sources, targets, kept = [], [], []
    while pairs:
        size = rng.randint(1, 4)
        paragraph, pairs = pairs[:size], pairs[size:]
        change = rng.random() // NOISE
        if change != 0:
            sources.append(" ".join(source for source, _ in paragraph))
        if change == 2:
            paragraph.pop(rng.randrange(len(paragraph)))
        if change != 1:
            joined = targets.pop() + " " if change == 3 and targets else ""
            targets.append(joined + " ".join(target for _, target in paragraph))
        kept += paragraph if change > 1 else []
    pages = (
        "".join(f"<p>{html.escape(text)}</p>\n" for text in side) for side in (sources, targets)
    )
    return [File("page.html", page.encode()) for page in pages], kept


def lines_of(texts, lines):
    """For each text in turn, the numbers of the test set's lines that it touches."""
    lines = ["".join(line.split()) for line in lines]
    whole, ends, done = "".join(lines), list(accumulate(map(len, lines))), 0
    for text in ("".join(text.split()) for text in texts):
        if (start := whole.find(text, done, done + len(text) + 3000)) < 0:
            yield range(0)
        else:
            done = start + len(text)
            yield range(bisect_right(ends, start), bisect_left(ends, done) + 1)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=Path("../shared/data"))
    data = parser.parse_args().data
    print("| Set | Pairs learned | Right | Lines found | CPU seconds |\n|---|--:|--:|--:|--:|")
    for name in SETS:
        lines = (data / f"{name}.test.tsv").read_text().splitlines()[:PAIRS]
        files, kept = documents([line.split("\t")[1:3] for line in lines], random.Random(1))
        start = time.process_time()
        units = list(read_translated(*files, tuple(name[:5].split("-")), Counter()))
        seconds = time.process_time() - start
        places = zip(
            lines_of([unit.source for unit in units], [source for source, _ in kept]),
            lines_of([unit.target for unit in units], [target for _, target in kept]),
            strict=True,
        )
        right = [source for source, target in places if source and source == target]
        wanted = {n for n, (source, target) in enumerate(kept) if source != target}
        covered = len(wanted & {n for lines in right for n in lines}) / len(wanted)
        shares = f"{len(right) / len(units):.1%} | {covered:.1%}"
        print(f"| {name} | {len(units):,} | {shares} | {seconds:.1f} |")


if __name__ == "__main__":
    main()
