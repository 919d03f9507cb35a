"""How long `redraft analyze` takes against a large memory. Run it on an idle machine.

    python -m benchmarks.quote [--postedits 100000] [--words 100000]

The post-edits are pairs of the training corpus. Half of the document is the test streams, and half
is sources from that memory with up to three words changed, so that every band has its share.
"""

import json
import random
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

import typer

from benchmarks.serving import REDRAFT, stopwatch
from benchmarks.streams import DATA, Data, print_header, print_row, read_streams, shuffled_corpus
from redraft.projects.quote.analysis import BANDS


def main(data: Data = DATA, postedits: int = 100_000, words: int = 100_000) -> None:
    pairs = [line.rstrip("\n").split("\t") for line in shuffled_corpus(data / "en-de")[:postedits]]
    streams = [row.source for rows in read_streams(data, "test", None).values() for row in rows]
    rng = random.Random(0)
    rng.shuffle(streams)
    edited = (with_changes(rng.choice(pairs)[0], rng) for _ in range(words))
    lines = [*first_words(streams, words // 2), *first_words(edited, words // 2)]
    print_header("Post-edits", "Words", *BANDS, "Seconds", "CPU seconds")
    with TemporaryDirectory() as scratch:
        document, table, store = (Path(scratch, name) for name in ("job.txt", "tm.tsv", "store.db"))
        document.write_text("\n".join(lines), "utf-8")
        table.write_text("".join("\t".join(it) + "\n" for it in [("en", "de"), *pairs]), "utf-8")
        options = ["--source=en", "--target=de", "--store", store, "--json"]
        learned = run("import", table, *options)["learned"]
        elapsed = stopwatch()
        counts = run("analyze", document, *options)
        seconds = elapsed()
    print_row(*(f"{n:,}" for n in (learned, *map(counts.get, ("total", *BANDS)))), *seconds)


def with_changes(source, rng):
    words = source.split()
    for _ in range(rng.randrange(4)):
        words[rng.randrange(len(words))] = rng.choice(["the", "other", "value", "quickly"])
    return " ".join(words)


def first_words(texts, count):
    for text in texts:
        yield text
        if (count := count - sum(any(map(str.isalnum, word)) for word in text.split())) <= 0:
            return


def run(*arguments):
    return json.loads(subprocess.run([REDRAFT, *arguments], capture_output=True, check=True).stdout)


if __name__ == "__main__":
    typer.run(main)
