"""How much a file from a stranger may hold. Readers check as they go, and so refuse early."""

import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from itertools import islice
from typing import NamedTuple, TypeVar

from redraft.text.errors import InputError
from redraft.text.pacing import checkpoint

_Item = TypeVar("_Item")
IN_MEMORY = 512 << 20  # Bytes. This limit holds even where no other is set.
_LINE = re.compile(r"\S[^\r\n]*")
_STEP = 100  # Segments read between two checkpoints.


class TooLargeError(InputError):
    """A file that unpacks to more than the limit."""

    def __init__(self, name: str, limit: int) -> None:
        size = f"{limit >> 20} MiB" if limit >> 20 else f"{limit:,} bytes"
        super().__init__(f"{name}: is over the limit of {size} when unpacked: split it")


class Limits(NamedTuple):
    unpacked_bytes: int = sys.maxsize
    segments: int = sys.maxsize  # Of a document.


_NONE = Limits()
_limits = ContextVar("limits", default=_NONE)


def limits() -> Limits:
    return _limits.get()


@contextmanager
def limited_to(new: Limits) -> Iterator[None]:
    token = _limits.set(new)
    try:
        yield
    finally:
        _limits.reset(token)


def check_unpacked(name: str, size: int) -> None:
    """For a file that is to be held in memory whole."""
    if size > (limit := min(limits().unpacked_bytes, IN_MEMORY)):
        raise TooLargeError(name, limit)


def reached(count: int, name: str) -> None:
    """A reader calls this for each segment, or each part with at least one, that it finds."""
    if count > limits().segments:
        raise InputError(f"{name} has over {limits().segments:,} segments: split it")
    if count % _STEP == 0:
        checkpoint()


def counted(segments: Iterable[_Item], name: str) -> Iterator[_Item]:
    for count, segment in enumerate(segments, 1):
        reached(count, name)
        yield segment


def paced(parts: Iterable[_Item]) -> Iterator[_Item]:
    """For the parts of a file that are not segments."""
    for count, part in enumerate(parts, 1):
        if count % (10 * _STEP) == 0:
            checkpoint()
        yield part


def check_lines(text: str, name: str) -> None:
    """Ahead of a parser that reads a whole text at once. Lines are far quicker to count."""
    most = limits().segments
    if len(text) > most and next(islice(_LINE.finditer(text), most, None), None):
        raise InputError(f"{name} has over {most:,} segments or lines: split it")
