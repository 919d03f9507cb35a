"""Reads a steered translation again, and takes back the steering where it went too far.

Guidance knows tokens, not words or meanings. So it may put one word's ending on another's stem, or
follow a near match past the very word by which the two sources differ.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
import regex

from redraft.native._native import Tree
from redraft.neural.serving.lengths import Tokens
from redraft.neural.serving.subwords import SPACE, Subwords

# All three are in nats.
OVERRULED = 0.5  # A token this far behind the model's own choice was written for the evidence.
_STALE_TOKEN = 3  # A token that the old source makes this much likelier belongs to that source.
_STALE_TEXT = 1  # The same, for a translation as a whole.
LETTERS = regex.compile(r"[\p{L}\p{M}]+")


class Word(NamedTuple):
    text: str
    tokens: range  # Its positions in the translation.
    overruled: float  # How far its least likely token was behind the model's own choice.


def words_of(translation: Tokens, tree: Tree, subwords: Subwords) -> Iterator[Word]:
    """Each run of letters, with the tokens that spell it."""
    pieces = [subwords.pieces[token] for token in translation]
    owners = [n for n, piece in enumerate(pieces) for _ in piece]
    behind = tree.behind(translation)
    for found in LETTERS.finditer("".join(pieces)):
        first, last = owners[found.start()], owners[found.end() - 1]
        first -= first > 0 and pieces[first - 1] == SPACE
        # The token after it is what ended it, perhaps too soon.
        yield Word(found[0], range(first, last + 1), max(behind[first : last + 2]))


def stale_position(translation: Tokens, tree: Tree, old_source: Callable[[], Tree]) -> int | None:
    """Where a translation follows a near match although the sources differ there, if anywhere."""
    behind = tree.behind(translation)
    if sum(behind) < OVERRULED:
        return None
    (old,), (new,) = old_source().score([translation]), tree.score([translation])
    losses = np.subtract(old, new)
    steered = np.where(np.greater(behind, 0), losses, -np.inf)
    if steered.max() > _STALE_TOKEN or (losses.sum() > _STALE_TEXT and steered.max() > 0):
        return int(steered.argmax())
    return None
