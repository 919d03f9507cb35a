"""Cache models that last for one search."""

from collections.abc import Iterable, Sequence

from redraft.native._native import CacheModel


def cache_of(sentences: Iterable[Sequence[int]]) -> CacheModel:
    model = CacheModel()
    for sentence in sentences:
        model.add(sentence)
    return model
