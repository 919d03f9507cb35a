"""Word classes by case and ending. An n-gram model of them knows agreement that words are too
sparse to show."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

RARE = 1  # The class of words seen once, and so of new ones. Id 0 is the sentence boundary.
_FREQUENT = 300  # So many words are each a class of their own.
_ENDING = 2


def word_classes(forms: Sequence[str], text: NDArray[np.uint32]) -> NDArray[np.uint32]:
    """The class of each word id. `forms` are those of the ids from 1 on."""
    counts = np.bincount(text, minlength=len(forms) + 1)[1:]
    frequent = set(np.argsort(-counts, kind="stable")[:_FREQUENT].tolist())
    ids: dict[object, int] = {}

    def classify(n: int, form: str) -> int:
        if counts[n] < 2:
            return RARE
        shape = form if n in frequent else (form[0].isupper(), form[-_ENDING:])
        return ids.setdefault(shape, RARE + 1 + len(ids))

    return np.array([0, *(classify(*entry) for entry in enumerate(forms))], np.uint32)
