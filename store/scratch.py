"""Private folders for files that are being made, which hold clients' text until they are gone."""

import secrets
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout


@contextmanager
def scratch_folder(parent: Path | None) -> Iterator[Path]:
    """A new folder in `parent`, by default among the temporary files.

    A process that is killed leaves its folder, but loses its lock. So the next one removes that.
    """
    parent = parent or Path(tempfile.gettempdir())
    sweep(parent)
    with _holding(folder := parent / f".redraft-{secrets.token_hex(6)}"):
        folder.mkdir(0o700)
        yield folder


def sweep(parent: Path) -> None:
    """Remove the folders and locks that killed processes have left."""
    for left in {it.with_suffix("") for it in parent.glob(".redraft-*")}:
        if not (left.is_symlink() or left.is_file()):
            with suppress(Timeout, OSError), _holding(left):
                pass


@contextmanager
def _holding(folder: Path) -> Iterator[None]:
    """Takes the folder's lock or raises, and in the end removes both."""
    lock = Path(f"{folder}.lock")
    held = FileLock(lock, blocking=False)
    held.acquire()
    try:
        yield
    finally:
        shutil.rmtree(folder, ignore_errors=True)
        held.release()
        lock.unlink(missing_ok=True)
