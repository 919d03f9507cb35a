"""A masked language model, which says how well some words fit between others."""

from collections.abc import Collection, Iterator, Sequence
from functools import cache

from rapidfuzz.distance import Indel, Prefix

from redraft.neural.encoders.encoder import LONGEST, MASK, Encoder

_CONTEXT = 10  # The tokens that are read on either side. Agreement seldom reaches further.


class MaskedModel:
    """For one sentence and one thread, since it remembers each pass: a megabyte for each mask.

    Scores are log-probabilities, in nats.
    """

    def __init__(self, encoder: Encoder) -> None:
        self._encoder = encoder
        self._log_probs = cache(encoder.log_probs)

    def compare(self, texts: Sequence[str]) -> list[float]:
        """Of texts that differ in a few words: the score of the tokens that some lack."""
        rows = [self._encoder.tokens(text) for text in texts]
        gaps = [[gap for other in rows for gap in _gaps(row, other)] for row in rows]
        # Where one text has no token for another's, it is the next one that must fit, in all.
        more = any(start == end for each in gaps for start, end in each)
        return [
            self._score(
                row, {n for start, end in each for n in range(start, min(end + more, len(row)))}
            )
            for row, each in zip(rows, gaps, strict=True)
        ]

    def score(self, text: str, span: tuple[int, int]) -> float:
        """Of the word between two offsets."""
        tokens, before, through = (self._encoder.tokens(text[:end]) for end in (None, *span))
        start = min(Prefix.similarity(tokens, before), len(tokens) - 1)
        return self._score(tokens, range(start, min(max(len(through), start + 1), len(tokens))))

    def _score(self, tokens: Sequence[int], masked: Collection[int]) -> float:
        """One pass masks all these positions, so texts that differ only there share it."""
        if not masked:
            return 0
        first = max(min(masked) - _CONTEXT, 0)
        window = enumerate(tokens[first : min(max(masked) + 1 + _CONTEXT, first + LONGEST)], first)
        rows = self._log_probs(tuple(MASK if n in masked else token for n, token in window))
        return sum(float(row[tokens[n]]) for row, n in zip(rows, sorted(masked), strict=False))


def _gaps(row: Sequence[int], other: Sequence[int]) -> Iterator[tuple[int, int]]:
    """The stretches of a row at which another differs."""
    ours = theirs = 0
    for block in Indel.opcodes(row, other).as_matching_blocks():
        if (block.a, block.b) != (ours, theirs):
            yield ours, block.a
        ours, theirs = block.a + block.size, block.b + block.size
