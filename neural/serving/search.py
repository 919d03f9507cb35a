"""What the two decoders, CTranslate2 and the ensemble in torch, have in common."""

from collections.abc import Callable, Sequence

# From a batch of sources to their best translations, all as subword ids. A translation that
# lacks the end token ran into the length limit.
Generator = Callable[[Sequence[list[int]]], list[list[int]]]

# Longer sources are translated in parts: models skip clauses well before their 512 positions.
LONGEST_SOURCE = 160


def length_limit(source: Sequence[int]) -> int:
    """The length beyond which a model is taken to be repeating itself."""
    return 3 * len(source) + 16
