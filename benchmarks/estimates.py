"""How well `expected_edit_rate` ranks real post-edits, and what it costs.

    python -m benchmarks.estimates ../shared/real/postedits.en-*.jsonl [--own] [--neural NAME]

The files are as for `benchmarks.postedits`. Each segment is scored before it is learned. A row may
have an `hter`, as MLQE-PE gives it, which then counts as its real rate.
"""

import json
import re
import time
from pathlib import Path
from typing import Annotated
from unittest.mock import patch

import numpy as np
import typer
from rapidfuzz.distance import Levenshtein
from scipy.stats import pearsonr, spearmanr

from benchmarks.postedits import languages_of
from benchmarks.streams import print_header, print_row
from redraft.cli.neural import choose_drafter, choose_encoders
from redraft.engine import Engine, Model
from redraft.engine.learn.outcome import compare
from redraft.engine.translate.assessing import Assessor
from redraft.text.preparing.source import Source


class Clock:
    """Sums the CPU time of all estimates, with their checks."""

    def __init__(self) -> None:
        self.seconds, estimate = 0.0, Assessor.estimate

        def timed(*arguments):
            start = time.process_time()
            found = estimate(*arguments)
            self.seconds += time.process_time() - start
            return found

        self.running = patch.object(Assessor, "estimate", timed)


def main(
    files: list[Path],
    own: Annotated[bool, typer.Option(help="The neural model drafts, and not the file.")] = False,
    neural: str = "auto",
    segments: int | None = None,
) -> None:
    print_header(
        *("Stream", "Spearman", "Of length", "Pearson", "Mean error"),
        *("Words edited, %", "Of the doubtful, %", "CPU ms without", "Added"),
    )
    for file in files:
        model = Model.empty(*languages_of(file))
        drafter = choose_drafter(neural, model, None)
        engine = Engine(model, drafter=drafter, encoders=choose_encoders(neural, drafter))
        rows = list(map(json.loads, file.read_text("utf-8").rstrip("\n").split("\n")))[:segments]
        print_row(file.stem.removeprefix("postedits."), *measure(engine, rows, own=own))


def measure(engine: Engine, rows: list[dict], *, own: bool) -> list[object]:
    scored, marks, seconds, lang = [], [], 0.0, engine.model.target_lang
    with (clock := Clock()).running:
        for row in rows:
            source, target, draft = row["source"], row["target"], None if own else row["draft"]
            start = time.process_time()
            shown = engine.translate(source, draft=draft, explain=True)
            engine.learn(source, target, mt=shown.text, draft=draft)
            seconds += time.process_time() - start
            old, new = (re.findall(r"\w+|[^\w\s]", text) for text in (shown.text, target))
            rate = row.get("hter", min(Levenshtein.distance(old, new) / len(new), 1))
            scored.append((shown.expected_edit_rate, -len(source.split()), rate))
            spans, (edited, _) = Source(shown.text, lang).spans, compare(shown.text, target, lang)
            marks += zip(edited, (span in shown.doubtful for span in spans), strict=True)
    (expected, brevity, real), (edited, doubtful) = np.array(scored).T, np.array(marks, bool).T
    return [
        f"{spearmanr(expected, real)[0]:.3f}",
        f"{abs(spearmanr(brevity, real)[0]):.3f}",
        f"{pearsonr(expected, real)[0]:.3f}",
        f"{abs(expected - real).mean():.3f}",
        *(f"{100 * share.mean():.0f}" for share in (edited, edited[doubtful])),
        *(f"{1000 * each / len(rows):.0f}" for each in (seconds - clock.seconds, clock.seconds)),
    ]


if __name__ == "__main__":
    typer.run(main)
