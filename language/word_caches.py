"""Caches of what is known about single words. All workspaces share them."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar, cast

_Function = TypeVar("_Function", bound=Callable[..., Any])

_clearers: list[Callable[[], None]] = []

# The commonest words of a language. Rarer ones seldom come again, and a larger cache of them would
# still be filling after days of work.
_WORDS = 1 << 13


def word_cache(function: _Function, size: int = _WORDS) -> _Function:
    """An `lru_cache` for as long as the process lives, which `forget_words` empties."""
    cached = lru_cache(size)(function)
    _clearers.append(cached.cache_clear)
    return cast(_Function, cached)


def forget_words() -> None:
    for clear in _clearers:
        clear()
