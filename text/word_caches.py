"""Caches of what is known about single words. All workspaces share them."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar, cast

_Function = TypeVar("_Function", bound=Callable[..., Any])

_clearers: list[Callable[[], None]] = []


def word_cache(function: _Function, size: int = 1 << 16) -> _Function:
    """An `lru_cache` for as long as the process lives, which `forget_words` empties."""
    cached = lru_cache(size)(function)
    _clearers.append(cached.cache_clear)
    return cast(_Function, cached)


def forget_words() -> None:
    for clear in _clearers:
        clear()
