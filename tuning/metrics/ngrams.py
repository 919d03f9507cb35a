"""Clipped n-gram matching, over words for BLEU and over characters for chrF."""

from collections import Counter
from collections.abc import Sequence


class Ngrams:
    """The n-grams of a text, counted for each n up to `order`."""

    def __init__(self, symbols: Sequence[str], order: int) -> None:
        tails = [symbols[n:] for n in range(order)]
        self._counts = [Counter(zip(*tails[: n + 1], strict=False)) for n in range(order)]
        self.totals = [len(tail) for tail in tails]

    def matches(self, other: "Ngrams") -> list[int]:
        """How many n-grams of each order the two texts share."""
        return [
            sum([min(ours[ngram], theirs[ngram]) for ngram in ours.keys() & theirs.keys()])
            for ours, theirs in zip(self._counts, other._counts, strict=True)
        ]
