"""Rules and sites as Python sees them, and their text form, which is cdec's."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from redraft.grammar.features import FEATURES
from redraft.native._native import Vocabulary

Span = tuple[int, int]  # Half-open, in tokens.
Link = tuple[int, int]


class Site(NamedTuple):
    """A place in the sentence where a source side applies."""

    span: Span
    gaps: list[Span]

    def terminals(self) -> list[int]:
        in_gaps = {i for gap in self.gaps for i in range(*gap)}
        return [i for i in range(*self.span) if i not in in_gaps]

    def source_side(self, forms: Sequence[str]) -> str:
        symbols = {i: forms[i] for i in self.terminals()}
        symbols |= {begin: _nonterminal(k) for k, (begin, _) in enumerate(self.gaps)}
        return " ".join(symbols[i] for i in sorted(symbols))


class Rule(NamedTuple):
    target: list[int]  # Word ids; gap(k) stands for the kth gap.
    links: list[Link]  # From the nth source word to an index into the target.
    features: list[tuple[int, float]]
    postedits: list[int]  # The newest that yield it, by sequence.

    def target_side(self, vocabulary: Vocabulary) -> str:
        return " ".join(
            _nonterminal(gap(symbol)) if symbol < 0 else vocabulary.decode([symbol])[0]
            for symbol in self.target
        )


def gap(k: int) -> int:
    """The symbol for the kth gap, and the other way round."""
    return -1 - k


def named(features: Iterable[tuple[int, float]]) -> dict[str, float]:
    totals: dict[str, float] = {}
    for index, value in features:
        totals[FEATURES[index]] = round(totals.get(FEATURES[index], 0) + value, 6)
    return totals


def _nonterminal(k: int) -> str:
    return f"[X,{k + 1}]"
