"""One object for each language, which all threads and workspaces share."""

from collections.abc import Callable
from functools import cache
from threading import Lock
from typing import TypeVar

from redraft.language.tags import primary

_Made = TypeVar("_Made")


def per_language(make: Callable[[str], _Made]) -> Callable[[str], _Made]:
    """The result takes any tag, and calls `make` once for each language, with its bare code.

    A cache alone would let two threads each make one, and that may take seconds.
    """
    made, opening = cache(make), Lock()

    def get(lang: str) -> _Made:
        with opening:
            return made(primary(lang))

    return get
