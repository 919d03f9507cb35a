"""How near a quote's hours come to the time that post-editors really took.

    python -m benchmarks.hours ../shared/data/en-es/pe.timed.*.tsv

The pace is fitted to each file's first segments, and the rest are quoted as new text.
"""

from pathlib import Path

import typer

from benchmarks.streams import print_header, print_row
from redraft.projects.quote.analysis import BANDS
from redraft.projects.quote.counting import Count, count
from redraft.projects.quote.hours import Pace
from redraft.store.records import PostEdit


def main(files: list[Path], known: int = 300) -> None:
    print_header("Post-editor", "Hours quoted", "Hours taken")
    for file in files:
        languages = file.parent.name.split("-")
        rows = (line.split("\t") for line in file.read_text("utf-8").rstrip("\n").split("\n"))
        work = [
            PostEdit("1", *languages, source, target, mt=mt, seconds=int(ms) / 1000)
            for _, source, target, mt, _, _, ms, _ in rows
        ]
        pace, rest = Pace.of(work[:known]), work[known:]
        assert pace
        new = sum((count(it.source, it.source_lang) for it in rest), Count())
        quoted = pace.hours(dict.fromkeys(BANDS, Count()) | {"new": new})
        print_row(file.stem, quoted, sum(it.seconds or 0 for it in rest) / 3600)


if __name__ == "__main__":
    typer.run(main)
