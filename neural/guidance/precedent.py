"""The earlier translations that guide a draft. This module loads without the extra."""

from typing import NamedTuple


class Precedent(NamedTuple):
    source: str
    target: str
    similarity: float  # Of its source to the sentence, from 0 to 1.
    recency: float = 0  # 1 for the newest post-edit of the nearest scope, then falling.


class Precedents(NamedTuple):
    postedits: tuple[Precedent, ...] = ()
    bitext: tuple[Precedent, ...] = ()
