"""How long a source and its translation may be, in tokens."""

from collections.abc import Sequence

Tokens = Sequence[int]

POSITIONS = 1024  # The most that a model reads.
# Longer sources are translated in parts: models skip clauses well before their 512 positions.
LONGEST_SOURCE = 160


def length_limit(source: Tokens) -> int:
    """The length beyond which a model is taken to be repeating itself."""
    return 3 * len(source) + 16
