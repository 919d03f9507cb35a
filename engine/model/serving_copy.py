"""A copy of a model's mapped files, so that a server outlives whatever is done to the folder.

`cp` shortens a file before it writes to it, and a process that has the file mapped then dies of
SIGBUS. The processes that serve one model share one copy, which goes when the last lets go of it.
"""

import logging
import os
import shutil
import stat
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from platformdirs import user_cache_path

if sys.platform != "win32":
    import fcntl

logger = logging.getLogger(__name__)

_WRITABLE = stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH


def serving_copy(folder: Path, files: Sequence[str], id: str) -> tuple[Path, Callable[[], None]]:
    """Where to map the files from, and what to call once they are no longer used.

    Files that no one may write to need no copy, and Windows lets no one shorten a mapped file.
    """
    is_writable = any((folder / name).stat().st_mode & _WRITABLE for name in files)
    if sys.platform == "win32" or not is_writable:
        return folder, lambda: None
    copy = user_cache_path("redraft") / "serving" / id
    try:
        with _tidying(copy.parent):
            if not copy.exists():
                copy.mkdir()
                for name in files:
                    shutil.copyfile(folder / name, copy / name)
            held = os.open(copy, os.O_RDONLY)
            fcntl.flock(held, fcntl.LOCK_SH)
    except OSError as error:
        logger.warning("Do not write to %s while it is served: no copy was made: %s", folder, error)
        return folder, lambda: None

    def release() -> None:
        os.close(held)
        with suppress(OSError), _opened(copy.parent) as turn:
            # The garbage collector calls this, perhaps in the thread that has the lock.
            fcntl.flock(turn, fcntl.LOCK_EX | fcntl.LOCK_NB)
            _remove_unused(copy.parent)

    return copy, release


@contextmanager
def _tidying(copies: Path) -> Iterator[None]:
    """One process at a time. What a crash has left is removed, since it may be half written."""
    copies.mkdir(0o700, parents=True, exist_ok=True)
    with _opened(copies) as turn:
        fcntl.flock(turn, fcntl.LOCK_EX)
        _remove_unused(copies)
        try:
            yield
        finally:
            _remove_unused(copies)


def _remove_unused(copies: Path) -> None:
    for copy in copies.iterdir():
        with suppress(BlockingIOError), _opened(copy) as probe:
            fcntl.flock(probe, fcntl.LOCK_EX | fcntl.LOCK_NB)
            shutil.rmtree(copy)


@contextmanager
def _opened(folder: Path) -> Iterator[int]:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        yield descriptor
    finally:
        os.close(descriptor)
