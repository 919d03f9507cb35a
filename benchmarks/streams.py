"""What the benchmarks share: the streams, their scores, and tables in Markdown."""

import gzip
import random
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Annotated

import typer
from sacrebleu.metrics import BLEU

from redraft.engine import Context
from redraft.engine.offline.simulation import Row

STREAMS = ("lohelp", "handbook", "news", "ted")

DATA = Path("../shared/data")
Data = Annotated[Path, typer.Option(help="Holds the folders en-de and en-es.")]
ModelFolder = Annotated[Path, typer.Argument(help="The benchmark model.")]
Segments = Annotated[int, typer.Option(min=1, help="The first so many of each stream.")]


def read_stream(path: Path, limit: int | None = None) -> list[Row]:
    """Each in its own document, with one translator and one domain for all."""
    return [
        Row(source, target, Context(document=document, domain="all", translator="one"))
        for document, source, target, *_ in read_fields(path)[:limit]
    ]


def read_streams(data: Path, part: str, limit: int | None) -> dict[str, list[Row]]:
    """The four English-German streams. `part` is dev or test."""
    return {name: read_stream(data / "en-de" / f"{name}.{part}.tsv", limit) for name in STREAMS}


def read_fields(path: Path) -> list[list[str]]:
    return [line.split("\t") for line in path.read_text("utf-8").rstrip("\n").split("\n")]


def shuffled_corpus(folder: Path) -> list[str]:
    """The distinct lines of its training files, always in the same order."""
    texts = (gzip.decompress(path.read_bytes()).decode() for path in sorted(folder.glob("train.*")))
    lines = list(dict.fromkeys(f"{line}\n" for text in texts for line in text.split("\n") if line))
    random.Random(0).shuffle(lines)
    return lines


def bleu(translations: Sequence[str], rows: Sequence[Row]) -> float:
    """Lowercased."""
    references = [[row.target for row in rows]]
    return BLEU(lowercase=True, force=True).corpus_score(translations, references).score


def long_words(text: str) -> set[str]:
    return set(re.findall(r"[^\W\d_]{4,}", text.lower()))


def one_shot_words(rows: Iterable[Row]) -> Iterator[set[str]]:
    """For each target, its long words that exactly one earlier target holds."""
    seen: Counter[str] = Counter()
    for row in rows:
        words = long_words(row.target)
        yield {word for word in words if seen[word] == 1}
        seen.update(words)


def one_shot_recall(translations: Sequence[str], rows: Sequence[Row]) -> float:
    due = list(one_shot_words(rows))
    found = sum(len(words & long_words(t)) for words, t in zip(due, translations, strict=True))
    return 100 * found / max(1, sum(map(len, due)))


def print_header(*titles: str) -> None:
    print_row(*titles)
    print("|---" + "|--:" * (len(titles) - 1) + "|")


def print_row(*cells: object) -> None:
    texts = (f"{cell:.2f}" if isinstance(cell, float) else str(cell) for cell in cells)
    print(f"| {' | '.join(texts)} |", flush=True)
