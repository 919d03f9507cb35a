"""Word alignment of a whole bitext, by eflomal (Östling and Tiedemann 2016).

eflomal is under the GPL, so it runs as a process and is never imported. It samples from the
system's entropy: two runs give slightly different links.
"""

import math
import re
import subprocess
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from importlib.metadata import distribution
from importlib.util import find_spec
from pathlib import Path

from redraft.alignment.orphans import if_killed, scratch_folder
from redraft.alignment.symmetrize import Link, grow_diag_final_and

MAX_LENGTH = 1023  # eflomal's own limit.
_SAMPLERS = 3
_STAGE = re.compile(r"Aligning with model \d \((\d+) iterations\)")


def is_installed() -> bool:
    return find_spec("eflomal") is not None


def align_bitext(
    source: Sequence[Sequence[int]],
    target: Sequence[Sequence[int]],
    *,
    effort: float = 1.0,
    progress: Callable[[float], None] | None = None,
) -> Iterator[list[Link]]:
    """Yields the symmetrised (source, target) links of each pair of word-id sentences.

    A pair with an empty side, or one longer than MAX_LENGTH, gets no links. Time is proportional
    to `effort`. `progress` is told the share of the work that is done, from 0 to 1.
    """
    if len(source) != len(target):
        raise ValueError(f"{len(source)} source sentences but {len(target)} target sentences")
    if not len(source):
        return
    report = progress or (lambda _: None)
    with scratch_folder("redraft-align-") as folder:
        _write_sentences(source, folder / "source")
        _write_sentences(target, folder / "target")
        _run(folder, _schedule(len(source), effort), report)
        with (folder / "forward").open() as forward, (folder / "reverse").open() as reverse:
            for one, other in zip(forward, reverse, strict=True):
                yield grow_diag_final_and(map(_link, one.split()), map(_link, other.split()))
    report(1.0)


def _schedule(pairs: int, effort: float) -> tuple[int, int, int]:
    """Sweeps of IBM 1, the HMM and the fertility model. A large corpus converges in fewer."""
    sweeps = max(2, round(effort * min(100, max(6, 7500 / math.sqrt(pairs)))))
    warm_up = max(2, sweeps // 4)
    return warm_up, warm_up, sweeps


def _write_sentences(sentences: Sequence[Sequence[int]], path: Path) -> None:
    """Renumbers the words, since eflomal's smoothing takes every id below the largest as a word."""
    numbers: dict[int, str] = {}
    for sentence in sentences:
        for word in sentence:
            if word not in numbers:
                numbers[word] = str(len(numbers))
    with path.open("w") as file:
        print(len(sentences), len(numbers), file=file)
        for sentence in sentences:
            words = [numbers[word] for word in sentence] if len(sentence) <= MAX_LENGTH else []
            file.write(f"{len(words)} {' '.join(words)}\n")


def _run(folder: Path, schedule: tuple[int, int, int], report: Callable[[float], None]) -> None:
    """Samples both directions side by side, following the log for progress."""
    program = str(distribution("eflomal").locate_file("eflomal/bin/eflomal"))
    command = [program, "-m", "3", "-n", str(_SAMPLERS)]
    command += ["-s", "source", "-t", "target", "-f", "forward", "-r", "reverse"]
    for model, sweeps in enumerate(schedule, 1):
        command += [f"-{model}", str(sweeps)]

    running: list[int] = []
    done, line = 0, ""
    with (
        subprocess.Popen(command, cwd=folder, stderr=subprocess.PIPE, text=True) as process,
        if_killed(stop=process.pid),
    ):
        try:
            for line in process.stderr or ():
                if stage := _STAGE.match(line):
                    running.append(int(stage[1]))
                elif line.startswith("Done") and running:
                    done += running.pop(0)
                    report(0.95 * done / (2 * sum(schedule)))
        except BaseException:
            process.kill()
            raise
    if process.returncode:
        raise ChildProcessError(f"eflomal ended with status {process.returncode}: {line.strip()}")


@cache
def _link(text: str) -> Link:
    i, j = text.split("-")
    return int(i), int(j)
