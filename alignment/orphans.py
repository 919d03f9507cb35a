"""Tidying up after a process that is killed, as a long training may be for want of memory."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from subprocess import DEVNULL, PIPE, Popen
from tempfile import TemporaryDirectory

_WATCH = """
import os, shutil, signal, sys
sys.stdin.read()
stop, remove = sys.argv[1:]
if stop:
    os.kill(int(stop), signal.SIGTERM)
if remove:
    shutil.rmtree(remove, ignore_errors=True)
"""


@contextmanager
def if_killed(*, stop: int | None = None, remove: str = "") -> Iterator[None]:
    """Stops a process, or removes a folder, if this process dies within the block.

    Another one waits for its pipe to close.
    """
    watch = [sys.executable, "-I", "-S", "-c", _WATCH, str(stop or ""), remove]
    with Popen(
        watch, stdin=PIPE, stdout=DEVNULL, stderr=DEVNULL, start_new_session=True
    ) as watcher:
        try:
            yield
        finally:
            watcher.kill()


@contextmanager
def scratch_folder(prefix: str, parent: Path | None = None) -> Iterator[Path]:
    """A temporary folder that is removed however the process ends."""
    with TemporaryDirectory(prefix=prefix, dir=parent) as name, if_killed(remove=name):
        yield Path(name)
