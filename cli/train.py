"""`redraft train`: from parallel text to a model folder."""

from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from redraft.cli.output import stage_bars
from redraft.cli.streams import read_rows, report_skipped
from redraft.cli.tune import DEFAULT_LIMIT, tune_folder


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
        typer.Option(envvar="REDRAFT_ALIGNMENT_EFFORT", min=0, help="Less is quicker and rougher."),
    ] = 1.0,
) -> None:
    """Train a model on a bitext."""
    from redraft import engine
    from redraft.formats.corpus import read_corpus

    # Read first, so that a fault in a stream does not come out after a long training run.
    streams = [read_rows(path, source, target, DEFAULT_LIMIT) for path in dev or ()]
    skipped: Counter[str] = Counter()
    pairs = ((unit.source, unit.target) for unit in read_corpus(corpus, source, target, skipped))
    with stage_bars() as progress:
        report = engine.train(
            pairs, source, target, out, alignment_effort=alignment_effort, progress=progress
        )
    report_skipped(skipped + report.skipped)
    typer.echo(f"Trained {out} on {report.pairs:,} pairs.")
    if streams:
        tune_folder(out, streams)
