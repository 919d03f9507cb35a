"""Steers a search through a half-typed word, and back into a translation that was shown."""

from collections.abc import Sequence

import numpy as np

from redraft.neural.serving.checkpoint import Floats
from redraft.neural.serving.network import Ints
from redraft.neural.serving.search import Steering
from redraft.neural.serving.subwords import SPACE, Subwords
from redraft.neural.serving.tree import Prediction, Tokens

WIDTH = 3  # Of the beam: a half-typed word can be cut into tokens in several ways.
_REJOINED = 3  # After so many tokens in a row of a translation shown, its rest is taken as it is.
_LOOK_AHEAD = 4  # But the model writes at least so many tokens itself.


class Typing(Steering):
    def __init__(
        self, typed: str, shown: Sequence[Tokens], steering: Steering, subwords: Subwords
    ) -> None:
        """What follows the last space of `typed` may be any part of a word, even none of it."""
        whole, _, begun = typed.rpartition(" ")
        self.prefix = tuple(subwords.encode_target(whole)[:-1])
        self._begun, self._shown = SPACE + begun, shown
        self._steering, self._subwords = steering, subwords

    def choices(self, node: Tokens, prediction: Prediction) -> tuple[Ints, Floats]:
        tokens, scores = self._steering.choices(node, prediction)
        if not (owed := self._begun[len(self.written(node)) :]):
            return tokens, scores
        pieces = (self._subwords.pieces[token] for token in tokens.tolist())
        fits = np.array([piece.startswith(owed) or owed.startswith(piece) for piece in pieces])
        if fits.sum() >= WIDTH:  # After a space, half of the vocabulary would have to be scored.
            return tokens[fits], scores[fits]
        fitting = np.array(self._subwords.spelling(owed) or [self._subwords.unknown])
        # A token that the steering has no opinion of is taken to earn as little as any.
        least = (scores - prediction.of(tokens)).min()
        steered = dict(zip(tokens.tolist(), scores.tolist(), strict=True))
        own = zip(fitting.tolist(), (prediction.of(fitting) + least).tolist(), strict=True)
        return fitting, np.array([steered.get(token, score) for token, score in own], np.float32)

    def guess(self, node: Tokens) -> Tokens:
        if len(self.written(node)) < len(self._begun):
            return ()
        rest = self._after(node[-2:]) or self._after(node[-1:])
        return rest[:_LOOK_AHEAD] or self._steering.guess(node)

    def is_decided(self, node: Tokens) -> bool:
        return len(self.written(node[:-1])) >= len(self._begun)

    def ending(self, node: Tokens) -> Tokens:
        is_past = len(self.written(node[:-_LOOK_AHEAD])) >= len(self._begun)
        # The pieces of one word say nothing of how the sentence goes on.
        spans_words = any(map(self._subwords.starts_word, node[1 - _REJOINED :]))
        rest = self._after(node[-_REJOINED:]) if is_past and spans_words else ()
        # Where the translator has changed the order, the rest may hold what is typed already.
        repeats = len(rest) > _REJOINED and any(
            node[n : n + _REJOINED] == rest[at : at + _REJOINED]
            for at in range(len(rest) - _REJOINED)
            for n in range(len(node) - _REJOINED)
        )
        return () if repeats else rest

    def written(self, node: Tokens) -> str:
        """What a node adds to the typed words that are whole."""
        return "".join(self._subwords.pieces[token] for token in node[len(self.prefix) :])

    def _after(self, run: Tokens) -> Tokens:
        """The rest of the first translation shown that holds the run just once."""
        for text in self._shown:
            places = [n + len(run) for n in range(len(text)) if text[n : n + len(run)] == run]
            if len(places) == 1:
                return text[places[0] :]
        return ()
