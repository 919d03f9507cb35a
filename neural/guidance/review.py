"""Reads a steered translation again, and takes back the steering where it went too far.

Guidance knows tokens, not words or meanings. So it may put one word's ending on another's stem, or
follow a near match past the very word by which the two sources differ.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
import regex

from redraft.neural.serving.checkpoint import Floats
from redraft.neural.serving.network import Ints
from redraft.neural.serving.search import Steering
from redraft.neural.serving.subwords import SPACE, Subwords
from redraft.neural.serving.tree import Prediction, Tokens, Tree

# All three are in nats.
OVERRULED = 0.5  # A token this far behind the model's own choice was written for the evidence.
_STALE_TOKEN = 3  # A token that the old source makes this much likelier belongs to that source.
_STALE_TEXT = 1  # The same, for a translation as a whole.
LETTERS = regex.compile(r"[\p{L}\p{M}]+")


class Word(NamedTuple):
    text: str
    tokens: range  # Its positions in the translation.
    overruled: float  # How far its least likely token was behind the model's own choice.


class Restrained(Steering):
    """Another steering, but for the places where the model decides alone or must avoid a token."""

    def __init__(self, steering: Steering) -> None:
        self._steering = steering
        self.muted: set[Tokens] = set()
        self.barred: dict[Tokens, list[int]] = {}
        self.banned: list[int] = []  # Barred after every node.

    def choices(self, node: Tokens, prediction: Prediction) -> tuple[Ints, Floats]:
        steering = Steering() if self._is_muted(node) else self._steering
        tokens, scores = steering.choices(node, prediction)
        if barred := self.barred.get(node, []) + self.banned:
            allowed = ~np.isin(tokens, barred)
            return tokens[allowed], scores[allowed] - np.logaddexp.reduce(scores[allowed])
        return tokens, scores

    def guess(self, node: Tokens) -> Tokens:
        return self._steering.guess(node)

    def _is_muted(self, node: Tokens) -> bool:
        """The model has its way for three tokens, which is enough to begin and end most words."""
        return bool(self.muted) and any(node[: len(node) - n] in self.muted for n in range(3))


def words_of(translation: Tokens, tree: Tree, subwords: Subwords) -> Iterator[Word]:
    """Each run of letters, with the tokens that spell it."""
    pieces = [subwords.pieces[token] for token in translation]
    owners = [n for n, piece in enumerate(pieces) for _ in piece]
    behind = _behind(translation, tree)
    for found in LETTERS.finditer("".join(pieces)):
        first, last = owners[found.start()], owners[found.end() - 1]
        first -= first > 0 and pieces[first - 1] == SPACE
        # The token after it is what ended it, perhaps too soon.
        yield Word(found[0], range(first, last + 1), max(behind[first : last + 2]))


def stale_position(translation: Tokens, tree: Tree, old_source: Callable[[], Tree]) -> int | None:
    """Where a translation follows a near match although the sources differ there, if anywhere."""
    behind = _behind(translation, tree)
    if sum(behind) < OVERRULED:
        return None
    (old,), (new,) = old_source().score([translation]), tree.score([translation])
    losses = np.subtract(old, new)
    steered = np.where(np.greater(behind, 0), losses, -np.inf)
    if steered.max() > _STALE_TOKEN or (losses.sum() > _STALE_TEXT and steered.max() > 0):
        return int(steered.argmax())
    return None


def _behind(translation: Tokens, tree: Tree) -> list[float]:
    behind = []
    for n, token in enumerate(translation):
        tokens, log_probs = tree[translation[:n]].likeliest
        is_own = tokens[0] == token
        behind.append(0 if is_own else float(log_probs[0]) - tree.log_prob(translation[:n], token))
    return behind
