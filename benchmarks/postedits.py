"""What learning saves on professionals' post-edits: the word edits that each draft still needs.

    python -m benchmarks.postedits ../shared/real/postedits.en-*.jsonl [--own] [--neural NAME]

A file is named for its pair, and has a JSON object with `source`, `draft` and `target` on each
line. Each segment is translated and then taught, in order, as by `redraft serve --pair`.
"""

import json
import re
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, NamedTuple

import typer
from rapidfuzz.distance import Levenshtein

from benchmarks.streams import print_header, print_row
from redraft.cli.neural import choose_drafter, choose_encoders
from redraft.engine import Context, Engine, Model
from redraft.engine.offline.simulation import Row

_SHORTEST_SWAP = 4  # Letters. Shorter words are mostly articles and prepositions.


class Result(NamedTuple):
    source: str
    untaught: str
    shown: str
    target: str
    seconds: float


def main(
    files: list[Path],
    own: Annotated[bool, typer.Option(help="The neural model drafts, and not the file.")] = False,
    neural: str = "auto",
    segments: int | None = None,
    log: Annotated[Path | None, typer.Option(help="Gets each result, to be read.")] = None,
) -> None:
    titles = "Edits, untaught", "Edits", "Fewer, %", "Helped", "Harmed", "Swaps spared, %", "CPU ms"
    print_header("Stream", *titles)
    total, lines = Counter[str](), []
    for file in files:
        model = Model.empty(*languages_of(file))
        drafter = choose_drafter(neural, model, None)
        engine = Engine(model, drafter=drafter, encoders=choose_encoders(neural, drafter))
        results = list(postedit(engine, read_postedits(file)[:segments], own=own))
        lines += (json.dumps({"file": file.name, **each._asdict()}) + "\n" for each in results)
        total.update(counts := count(results))
        report(file.stem.removeprefix("postedits."), counts)
    if len(files) > 1:
        report("All", total)
    if log:
        log.write_text("".join(lines))


def languages_of(file: Path) -> list[str]:
    return file.stem.rpartition(".")[2].split("-")


def read_postedits(file: Path) -> list[Row]:
    rows = map(json.loads, file.read_text("utf-8").rstrip("\n").split("\n"))
    return [Row(row["source"], row["target"], draft=row["draft"]) for row in rows]


def postedit(engine: Engine, rows: list[Row], *, own: bool) -> Iterator[Result]:
    for row in rows:
        draft = None if own else row.draft
        untaught = draft or engine.translate(row.source, Context("untaught")).text
        start = time.process_time()
        shown = engine.translate(row.source, draft=draft).text
        engine.learn(row.source, row.target, mt=shown, draft=draft)
        yield Result(row.source, untaught, shown, row.target, time.process_time() - start)


def count(results: list[Result]) -> Counter[str]:
    """A swap is repeated if a translator has had to make it before, and spared if it was made."""
    counts, made = Counter[str](), set[tuple[str, str]]()
    for result in results:
        untaught, shown, target = (re.findall(r"\w+|[^\w\s]", text) for text in result[1:4])
        before, after = (Levenshtein.distance(each, target) for each in (untaught, shown))
        counts.update(before=before, after=after, helped=after < before, harmed=after > before)
        counts.update(segments=1, ms=round(1000 * result.seconds))
        for swap in set(_swaps(untaught, target)):
            counts.update(repeated=swap in made, spared=swap in made and swap[1] in shown)
            made.add(swap)
    return counts


def report(name: str, counts: Counter[str]) -> None:
    fewer = 100 * (1 - counts["after"] / counts["before"])
    spared = round(100 * counts["spared"] / max(1, counts["repeated"]))
    figures = counts["before"], counts["after"], fewer, counts["helped"], counts["harmed"], spared
    print_row(name, *figures, counts["ms"] // counts["segments"])


def _swaps(draft: list[str], target: list[str]) -> Iterator[tuple[str, str]]:
    for kind, i, j in Levenshtein.editops(draft, target):
        is_swap = kind == "replace" and draft[i] not in target and target[j] not in draft
        if is_swap and min(len(draft[i]), len(target[j])) >= _SHORTEST_SWAP:
            yield draft[i], target[j]


if __name__ == "__main__":
    typer.run(main)
