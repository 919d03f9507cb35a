"""The keystrokes that completion saves.

    python -m benchmarks.keystrokes MODEL

A simulated translator types each reference. Where the offer gives the rest of the next word,
one Tab takes it; elsewhere one more character is typed. Completion is set against two ways to offer
the next word of the first translation: by position, and by following the words that were used.
"""

import re
import time
from collections.abc import Callable, Sequence
from statistics import mean, quantiles

import typer

from benchmarks.streams import (
    DATA,
    Data,
    ModelFolder,
    Segments,
    print_header,
    print_row,
    read_streams,
)
from redraft.cli.neural import choose_drafter, choose_encoders
from redraft.cli.options import NeuralOption
from redraft.engine import Engine, Model
from redraft.engine.offline.simulation import Row

_WORD = re.compile(r"\s*(\w+|\S)")

Offer = Callable[[str], str]  # From what is typed to the text that is offered after it.


def main(
    model: ModelFolder,
    data: Data = DATA,
    part: str = "test",
    segments: Segments = 500,
    neural: NeuralOption = None,
    static: bool = typer.Option(True, help="Also type without learning."),
    every: int = typer.Option(5, help="All segments are learned, and one in so many is typed."),
) -> None:
    loaded = Model.load(model)
    drafter = choose_drafter(neural, loaded, None)
    streams = read_streams(data, part, segments)
    print_header("Keystrokes saved, %", "By position", "Following", "Completion", "p95, CPU ms")
    for label, learn in (("static", False), ("learning", True))[not static :]:
        table = [
            saved(
                Engine(loaded, drafter=drafter, encoders=choose_encoders(neural, drafter)),
                rows,
                every,
                learn,
            )
            for rows in streams.values()
        ]
        for name, cells in zip(streams, table, strict=True):
            print_row(f"{name}, {label}", *cells)
        print_row(f"Mean, {label}", *map(mean, zip(*table, strict=True)))


def saved(engine: Engine, rows: Sequence[Row], every: int, learn: bool) -> list[float]:
    counts, times = [], list[float]()
    for n, row in enumerate(rows, 1):
        if not (learn or n % every == 0):
            continue
        mt = engine.translate(row.source, row.context).text
        if n % every == 0:
            offers = by_position(mt), following(mt), completion(engine, row, mt, times)
            counts.append([len(row.target), *(keystrokes(row.target, o) for o in offers)])
        if learn:
            engine.learn(row.source, row.target, row.context, mt=mt)
    characters, *totals = map(sum, zip(*counts, strict=True))
    return [100 * (1 - total / characters) for total in totals] + [
        1000 * quantiles(times, n=20)[-1]
    ]


def keystrokes(reference: str, offer: Offer) -> int:
    typed = count = 0
    while typed < len(reference):
        wanted, offered = _WORD.match(reference, typed), _WORD.match(offer(reference[:typed]))
        typed += len(wanted[0]) if wanted and offered and wanted[0] == offered[0] else 1
        count += 1
    return count


def completion(engine: Engine, row: Row, known: str, times: list[float]) -> Offer:
    """Like the editor, asks again only once the typing leaves the last answer."""

    def offer(typed: str) -> str:
        nonlocal known
        if not known.startswith(typed):
            start = time.process_time()
            known = engine.translate(row.source, row.context, prefix=typed).text
            times.append(time.process_time() - start)
        return known[len(typed) :]

    return offer


def by_position(translation: str) -> Offer:
    words = [match[0] for match in _WORD.finditer(translation)]

    def offer(typed: str) -> str:
        done = [match[0] for match in _WORD.finditer(typed)]
        rest = "".join(words[max(0, len(done) - 1) :])
        begun = typed[len("".join(done[:-1])) :]
        if rest.startswith(begun):
            return rest.removeprefix(begun)
        return "".join(words[len(done) :]).removeprefix(typed[len("".join(done)) :])

    return offer


def following(translation: str) -> Offer:
    """Offers the word after the last one used, so it recovers from insertions and cuts."""
    words = [match[0] for match in _WORD.finditer(translation)]
    bare = [word.strip() for word in words]

    def offer(typed: str) -> str:
        begun = re.search(r"\s*\w*$", typed)[0]
        position = 0
        for word in _WORD.findall(typed.removesuffix(begun)):
            if word in bare[position:]:
                position = bare.index(word, position) + 1
        if begun.strip() in bare[position:]:
            position, begun = bare.index(begun.strip(), position) + 1, ""
        word = "".join(words[position : position + 1])
        return word.removeprefix(begun) if word.startswith(begun) else ""

    return offer


if __name__ == "__main__":
    typer.run(main)
