"""Where a command's results and its progress go."""

import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from pathlib import Path
from typing import BinaryIO

from rich.console import Console
from rich.progress import (
    MofNCompleteColumn,
    Progress,
    ProgressColumn,
    Task,
    TaskID,
    TimeElapsedColumn,
)
from rich.text import Text

from redraft.store.scratch import scratch_folder
from redraft.text.errors import InputError
from redraft.text.time_left import TimeLeft


def check_out_name(file: Path, out: Path | None) -> None:
    """A PDF comes back as a Word file, which no program would open under a PDF's name."""
    from redraft.formats.documents.opening import translated_name

    if out and out.suffix.lower() == file.suffix.lower() and translated_name(out.name) != out.name:
        suffix = Path(translated_name(file.name)).suffix
        raise InputError(f"the translation of {file.name} is a {suffix} file: end --out so")


@contextmanager
def open_output(path: Path | None) -> Iterator[BinaryIO]:
    """Standard output, or a file that takes its name only once it is complete."""
    if path is None:
        yield sys.stdout.buffer
    elif path.exists() and not path.is_file():  # A device or a pipe.
        with path.open("wb") as stream:
            yield stream
    elif not (path := path.resolve()).parent.is_dir():
        raise InputError(f"{path}: its folder does not exist")
    else:
        with scratch_folder(path.parent) as folder:
            partial = Path(folder, path.name)
            with partial.open("wb") as stream:
                yield stream
            if path.exists():
                shutil.copymode(path, partial)
            partial.replace(path)


Report = Callable[[int, int | None], None]  # How much is done, and of how much if that is known.


class _TimeLeftColumn(ProgressColumn):
    """Rich's own goes by the last half minute, and so swings with the length of the segments."""

    def __init__(self, seconds_left: Callable[[], float | None]) -> None:
        super().__init__()
        self._seconds_left = seconds_left

    def render(self, task: Task) -> Text:
        seconds = self._seconds_left()
        words = "" if seconds is None else f"{timedelta(seconds=round(seconds))} left"
        return Text(words, style="progress.remaining")


def shows_bars() -> bool:
    return Console(stderr=True).is_terminal


@contextmanager
def progress_bar(label: str) -> Iterator[Report]:
    """For work in this process. The time left is estimated from the reports."""
    time_left = TimeLeft()
    with timed_bar(label, time_left.seconds) as show:

        def report(done: int, total: int | None) -> None:
            time_left.note(done, total)
            show(done, total)

        yield report


@contextmanager
def timed_bar(label: str, seconds_left: Callable[[], float | None]) -> Iterator[Report]:
    """A bar that asks for the time left whenever it is drawn."""
    *usual, _ = Progress.get_default_columns()
    columns = *usual, MofNCompleteColumn(), _TimeLeftColumn(seconds_left)
    console = Console(stderr=True)
    with Progress(*columns, console=console, transient=True, disable=not shows_bars()) as progress:
        task = progress.add_task(label, total=None)
        yield lambda done, total: progress.update(task, completed=done, total=total)


@contextmanager
def stage_bars() -> Iterator[Callable[[str, float], None]]:
    """Gives a function of a stage's name and the share done. A log gets a line per stage."""
    console = Console(stderr=True)
    columns = (*Progress.get_default_columns()[:-1], TimeElapsedColumn())
    tasks: dict[str, TaskID] = {}
    with Progress(*columns, console=console, disable=not console.is_terminal) as progress:

        def report(stage: str, share: float) -> None:
            if stage not in tasks:
                tasks[stage] = progress.add_task(stage, total=1)
                if not console.is_terminal:
                    console.print(stage, highlight=False)
            progress.update(tasks[stage], completed=share)

        yield report
