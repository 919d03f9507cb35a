"""The checks of meaning: what a translation leaves out, adds, or turns into its opposite."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from redraft.engine.quality.comparison import Comparison, Side
from redraft.engine.quality.gaps import Gap, longest_unlinked
from redraft.engine.quality.negation import lost_negation

# Fitted by `benchmarks.omissions`. A gap whose features sum to more than zero is reported.
WEIGHTS: dict[str, float] = json.loads(Path(__file__).with_name("gap_weights.json").read_text())
_EXPLICIT = 1.5  # Translators often spell out what a source implies, so an addition needs more.
_MOST_LETTERS = 80  # That a message quotes.


@dataclass(frozen=True, slots=True)
class Lapse:
    check: Literal["omission", "addition", "negation"]
    message: str
    subject: str  # The words that it is about.


def find_lapses(pair: Comparison) -> list[Lapse]:
    if not (pair.source.forms and pair.target.forms):
        return []
    return [*_negations(pair), *_gaps(pair)]


def _negations(pair: Comparison) -> Iterator[Lapse]:
    if (i := lost_negation(pair)) is not None:
        words = _quoted(pair.source, _around(pair.source, i))
        yield Lapse("negation", f"The negation in “{words}” seems to be lost.", words)
    elif (j := lost_negation(pair.reversed)) is not None:
        words = _quoted(pair.target, _around(pair.target, j))
        yield Lapse("negation", f"The source seems to have no negation for “{words}”.", words)


def _gaps(pair: Comparison) -> Iterator[Lapse]:
    if lost := longest_unlinked(pair) if pair.cosines is None else _missing(pair, 1, 0):
        words = _quoted(pair.source, lost)
        yield Lapse("omission", f"“{words}” seems to be left out.", words)
    if pair.cosines is not None and (added := _missing(pair.reversed, 2, _EXPLICIT)):
        words = _quoted(pair.target, added)
        yield Lapse("addition", f"“{words}” seems not to be in the source.", words)


def _missing(pair: Comparison, least: int, margin: float) -> range:
    """The widest gap, if it has at `least` so many content words and scores above `margin`."""
    gap = Gap(pair)
    if pair.source.is_content[gap.positions].sum() < least:
        return range(0)
    score = sum(WEIGHTS[name] * value for name, value in gap.features().items())
    return gap.positions if score > margin else range(0)


def _around(side: Side, i: int) -> range:
    near = [n for n in range(max(i - 1, 0), min(i + 2, len(side.forms))) if side.is_word[n]]
    return range(near[0], near[-1] + 1)


def _quoted(side: Side, positions: range) -> str:
    text = " ".join(side.text[side.spans[positions[0]][0] : side.spans[positions[-1]][1]].split())
    return text if len(text) <= _MOST_LETTERS else text[:_MOST_LETTERS].rstrip() + "…"
