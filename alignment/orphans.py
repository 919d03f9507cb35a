"""Tidying up after a process that is killed, as a long training may be for want of memory."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from subprocess import DEVNULL, PIPE, Popen
from tempfile import TemporaryDirectory


@contextmanager
def if_killed(*command: str) -> Iterator[None]:
    """Runs a command if this process dies within the block: a shell waits for its pipe to close."""
    watch = ["/bin/sh", "-c", 'read -r _; "$@"', "sh", *command]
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
    with TemporaryDirectory(prefix=prefix, dir=parent) as name, if_killed("rm", "-rf", "--", name):
        yield Path(name)
