"""Drafts of a stream by t5-small, as `redraft serve --neural` makes them, cached in a folder.

python benchmarks/t5_drafts.py ../shared/data/en-de/ted.dev.tsv --cache build/drafts --limit 300
"""

import functools
from collections import Counter
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from redraft.formats.memories.corpus import read_stream
from redraft.neural import open_drafter

if TYPE_CHECKING:
    from redraft.neural.serving.pipeline import Pipeline

MODEL = "google-t5/t5-small"


def t5_drafts(stream: Path, limit: int, cache: Path) -> list[str]:
    """A draft for each of an en-de stream's first segments; "" where the server would have none.

    Those of `ted.dev.tsv` are kept in `cache/ted.dev.txt`, one a line. Only missing ones are made.
    """
    sources = [unit.source for unit in islice(read_stream(stream, "en", "de", Counter()), limit)]
    kept = cache / f"{stream.stem}.txt"
    drafts = kept.read_text("utf-8").split("\n")[:-1] if kept.exists() else []
    if missing := sources[len(drafts) :]:
        drafts += ["" if draft.fault else draft.text for draft in _translator().translate(missing)]
        cache.mkdir(parents=True, exist_ok=True)
        unfinished = kept.with_suffix(".unfinished")
        unfinished.write_text("".join(f"{draft}\n" for draft in drafts), "utf-8")
        unfinished.replace(kept)
    return drafts[: len(sources)]


@functools.cache
def _translator() -> "Pipeline":
    return open_drafter(MODEL, "en", "de").unguided("default")


def main(
    streams: list[Path],
    cache: Annotated[Path, typer.Option(help="A folder for the drafts.")],
    limit: Annotated[int, typer.Option(min=1, help="Segments of each stream.")] = 500,
) -> None:
    for stream in streams:
        drafts = t5_drafts(stream, limit, cache)
        print(f"{stream.stem}: {len(drafts)} segments, {drafts.count('')} failed", flush=True)


if __name__ == "__main__":
    typer.run(main)
