"""A masked language model, which says how well some words fit between others."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from rapidfuzz.distance import Postfix, Prefix

from redraft.neural.encoders.encoder import MASK, Encoder
from redraft.neural.serving.subwords import SPACE

_CONTEXT = 10  # The tokens that are read on either side. Agreement seldom reaches further.
_LONGEST = 4  # The most tokens of a word that are scored.
_LIKELIEST = 8


class MaskedModel:
    """For one sentence and one thread, since it remembers each pass: a megabyte for each mask.

    Scores are log-probabilities, in nats.
    """

    def __init__(self, encoder: Encoder) -> None:
        self._encoder = encoder
        self._log_probs = cache(encoder.log_probs)

    def compare(self, texts: Sequence[str]) -> list[float]:
        """Of texts that differ in one place: the score of what each has there."""
        rows = [self._encoder.tokens(text) for text in texts]
        shortest = min(map(len, rows))
        start = min(shortest - 1, *(Prefix.similarity(rows[0], row) for row in rows))
        tail = min(shortest - start - 1, *(Postfix.similarity(rows[0], row) for row in rows))
        return [self._score(row, start, len(row) - tail) for row in rows]

    def score(self, text: str, span: tuple[int, int]) -> float:
        """Of the word between two offsets."""
        return self._score(*self._find(text, span))

    def likeliest(self, text: str, span: tuple[int, int]) -> list[str]:
        """The words of one token that would fit best in place of that between two offsets."""
        tokens, start, end = self._find(text, span)
        [row] = self._log_probs(_masked(tokens[:start], 1, tokens[end:]))
        best = np.argpartition(-row, _LIKELIEST)[:_LIKELIEST]
        pieces = map(self._encoder.piece, best[np.argsort(-row[best])].tolist())
        return [piece[1:] for piece in pieces if piece.startswith(SPACE) and piece[1:].isalpha()]

    def _find(self, text: str, span: tuple[int, int]) -> tuple[list[int], int, int]:
        """The text's tokens, and the range of those that spell the span."""
        tokens, before, through = (self._encoder.tokens(text[:end]) for end in (None, *span))
        start = min(Prefix.similarity(tokens, before), len(tokens) - 1)
        return tokens, start, min(max(len(through), start + 1), len(tokens))

    def _score(self, tokens: Sequence[int], start: int, end: int) -> float:
        """From left to right: each token is predicted with those after it still masked."""
        end = min(end, start + _LONGEST)
        rows = (
            self._log_probs(_masked(tokens[:n], end - n, tokens[end:])) for n in range(start, end)
        )
        return sum(float(row[0, token]) for row, token in zip(rows, tokens[start:end], strict=True))


def _masked(left: Sequence[int], count: int, right: Sequence[int]) -> tuple[int, ...]:
    return *left[-_CONTEXT:], *[MASK] * count, *right[:_CONTEXT]
