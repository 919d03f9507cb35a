"""`redraft train`: from parallel text to a model folder."""

from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from redraft.cli.output import stage_bars
from redraft.cli.streams import read_rows, report_skipped
from redraft.cli.tune import DEFAULT_LIMIT, tune_folder
from redraft.text.errors import InputError

_MAX_EFFORT = 100


def train(
    corpus: Annotated[
        list[Path], typer.Argument(help="TSV, TMX, XLIFF or PO files, or line-aligned pairs.")
    ],
    source: Annotated[str, typer.Option(envvar="REDRAFT_SOURCE", help="Such as en.")],
    target: Annotated[str, typer.Option(envvar="REDRAFT_TARGET", help="Such as de.")],
    out: Annotated[Path, typer.Option(help="The model folder to write.")],
    dev: Annotated[
        list[Path] | None, typer.Option(help="A stream to tune on. May be repeated.")
    ] = None,
    alignment_effort: Annotated[
        float,
        typer.Option(envvar="REDRAFT_ALIGNMENT_EFFORT", help="Less is quicker and rougher."),
    ] = 1.0,
) -> None:
    """Train a model on a bitext."""
    from redraft import engine
    from redraft.engine.model.folder import WEIGHTS
    from redraft.engine.model.manifest import check_languages
    from redraft.formats.memories.corpus import read_corpus

    check_languages(source, target)
    if not 0 <= alignment_effort <= _MAX_EFFORT:
        raise InputError(f"--alignment-effort must be a number from 0 to {_MAX_EFFORT}")
    was_tuned = (out / WEIGHTS).exists()
    # Read first, so that a fault in a stream does not come out after a long training run.
    streams = [read_rows(path, source, target, DEFAULT_LIMIT) for path in dev or ()]
    skipped: Counter[str] = Counter()
    pairs = ((unit.source, unit.target) for unit in read_corpus(corpus, source, target, skipped))
    with stage_bars() as progress:
        report = engine.train(
            pairs, source, target, out, alignment_effort=alignment_effort, progress=progress
        )
    report_skipped(skipped + report.skipped)
    typer.echo(f"Trained {out} on {report.pairs:,} pair{'s' * (report.pairs > 1)}.")
    if streams:
        tune_folder(out, streams)
    elif was_tuned:
        typer.echo("The old model's tuned weights went with it: run `redraft tune` again.")
