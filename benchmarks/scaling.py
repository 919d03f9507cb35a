"""Training and translating with a tenth of the corpus, all of it, and ten times it.

    python -m benchmarks.scaling FOLDER_FOR_MODELS

The largest is ten copies, each with its long words respelled in its own way. So frequent patterns
occur ten times as often, and the vocabulary and the n-grams grow as well.
"""

import os
import re
import subprocess
import time
from pathlib import Path
from typing import Annotated

import typer

from benchmarks.serving import REDRAFT
from benchmarks.streams import DATA, Data, print_header, print_row, read_streams, shuffled_corpus
from redraft.engine import Model, Settings
from redraft.engine.offline.simulation import simulate

_LONG_WORD = re.compile(r"[^\W\d_]{10,}")


def main(
    models: Path,
    data: Data = DATA,
    alignment_effort: Annotated[float, typer.Option(help="0 gives all sizes equal sweeps.")] = 0,
) -> None:
    lines = shuffled_corpus(data / "en-de")
    rows = [row for rows in read_streams(data, "test", 100).values() for row in rows]
    models.mkdir(parents=True, exist_ok=True)
    print_header("Pairs", "Training, CPU s", "Peak MB", "On disk, MB", "Translation, CPU ms")
    for name, some, copies in (
        ("tenth", lines[: len(lines) // 10], 1),
        ("whole", lines, 1),
        ("tenfold", lines, 10),
    ):
        corpus, out = models / f"{name}.tsv", models / name
        with corpus.open("w", encoding="utf-8") as file:
            file.writelines(some)
            for suffix in "abcdefghi"[: copies - 1]:
                file.writelines(_LONG_WORD.sub(rf"\g<0>{suffix}", line) for line in some)
        seconds, peak = train(corpus, out, alignment_effort)
        corpus.unlink()

        model, start = Model.load(out), time.process_time()
        simulate(model, rows, Settings(), learn=False)
        milliseconds = 1000 * (time.process_time() - start) / len(rows)
        size = sum(path.stat().st_size for path in out.iterdir()) >> 20
        print_row(f"{model.manifest.sizes['pairs']:,}", round(seconds), peak, size, milliseconds)


def train(corpus: Path, out: Path, effort: float) -> tuple[float, int]:
    """Returns its CPU seconds, and the peak megabytes of its largest process."""
    options = ["--source", "en", "--target", "de", "--out", out, "--alignment-effort", str(effort)]
    process = subprocess.Popen([REDRAFT, "train", corpus, *options], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise typer.Exit(1)
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss >> 10


if __name__ == "__main__":
    typer.run(main)
