"""How well `expected_edit_rate` ranks real post-edits, and what it costs.

    python -m benchmarks.estimates ../shared/real/postedits.en-*.jsonl [--own] [--cost]

The files are as for `benchmarks.postedits`. Each segment is scored before it is learned. A row may
have an `hter`, as MLQE-PE gives it, which then counts as its real rate.
"""

import json
import re
import time
from contextlib import ExitStack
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
from redraft.engine import Context, Engine, Model, Translation
from redraft.engine.learn.outcome import compare
from redraft.engine.quality.estimator import Estimate
from redraft.engine.translate.assessing import Assessor
from redraft.text.preparing.source import Source

_ACCURACY = "Spearman", "Of length", "Pearson", "Mean error", "Edited, %", "Of the doubtful, %"
_COSTS = "CPU ms without", "With the score and the checks"


def main(
    files: list[Path],
    own: Annotated[bool, typer.Option(help="The neural model drafts, and not the file.")] = False,
    cost: Annotated[bool, typer.Option(help="Measure the CPU time instead.")] = False,
    neural: str = "auto",
    segments: int | None = None,
) -> None:
    print_header("Stream", *(_COSTS if cost else _ACCURACY))
    measure = costs if cost else accuracy
    for file in files:
        model = Model.empty(*languages_of(file))
        drafter = choose_drafter(neural, model, None)
        engine = Engine(model, drafter=drafter, encoders=choose_encoders(neural, drafter))
        rows = list(map(json.loads, file.read_text("utf-8").rstrip("\n").split("\n")))[:segments]
        print_row(file.stem.removeprefix("postedits."), *measure(engine, rows, own=own))


def accuracy(engine: Engine, rows: list[dict], *, own: bool) -> list[str]:
    scored, marks, lang = [], [], engine.model.target_lang
    for row in rows:
        source, target, shown = row["source"], row["target"], postedit(engine, row, "one", own=own)
        words, old, new = (re.findall(r"\w+|[^\w\s]", it) for it in (source, shown.text, target))
        rate = row.get("hter", min(Levenshtein.distance(old, new) / len(new), 1))
        scored.append((shown.expected_edit_rate, len(words), rate))
        spans, (edited, _) = Source(shown.text, lang).spans, compare(shown.text, target, lang)
        marks += zip(edited, (span in shown.doubtful for span in spans), strict=True)
    (expected, lengths, real), (edited, doubtful) = np.array(scored).T, np.array(marks, bool).T
    return [
        f"{spearmanr(expected, real)[0]:.3f}",
        f"{abs(spearmanr(lengths, real)[0]):.3f}",
        f"{pearsonr(expected, real)[0]:.3f}",
        f"{abs(expected - real).mean():.3f}",
        *(f"{100 * share.mean():.0f}" for share in (edited, edited[doubtful])),
    ]


def costs(engine: Engine, rows: list[dict], *, own: bool) -> list[str]:
    """Two workspaces take each segment, and take turns to be first, since words are cached."""
    seconds = {"without": 0.0, "with": 0.0}
    postedit(engine, rows[-1], "warming", own=own)
    for n, row in enumerate(rows):
        for workspace in sorted(seconds, reverse=n % 2 == 0):
            with ExitStack() as stack:
                if workspace == "without":
                    stack.enter_context(patch.object(Assessor, "estimate", lambda *_: Estimate(0)))
                    stack.enter_context(patch.object(Assessor, "lapses", lambda *_: []))
                start = time.process_time()
                postedit(engine, row, workspace, own=own)
                seconds[workspace] += time.process_time() - start
    return [f"{1000 * each / len(rows):.0f}" for each in seconds.values()]


def postedit(engine: Engine, row: dict, workspace: str, *, own: bool) -> Translation:
    draft, context = None if own else row["draft"], Context(workspace)
    shown = engine.translate(row["source"], context, draft=draft, explain=True)
    engine.learn(row["source"], row["target"], context, mt=shown.text, draft=draft)
    return shown


if __name__ == "__main__":
    typer.run(main)
