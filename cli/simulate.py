"""`redraft simulate`: what learning gains on a translated text."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated

import typer

from redraft.cli.options import ModelOption, SourceOption, TargetOption, open_model
from redraft.cli.output import stage_bars
from redraft.cli.streams import read_rows
from redraft.text.errors import InputError


def simulate(
    stream: Annotated[Path, typer.Argument(help="Document, source and target, in reading order.")],
    model: ModelOption = None,
    source: SourceOption = None,
    target: TargetOption = None,
    limit: Annotated[int | None, typer.Option(min=1, help="Only the first segments.")] = None,
    plot: Annotated[
        Path | None, typer.Option(help="Draw the learning curve: a PNG, SVG or PDF.")
    ] = None,
) -> None:
    """Translate a stream twice: without learning, and with each target as the post-edit."""
    import numpy as np

    from redraft.engine import Settings, simulation
    from redraft.tuning.metrics import Bleu, Chrf, Ter

    if plot and (plot.suffix.lower() not in (".png", ".svg", ".pdf") or not plot.parent.is_dir()):
        raise InputError(f"{plot}: name a .png, .svg or .pdf file in a folder that exists")
    opened = open_model(model, source, target)
    rows = read_rows(stream, *opened.languages, limit)
    with stage_bars() as progress:
        runs = {
            name: simulation.simulate(opened, rows, Settings(), learn=learn, progress=progress)
            for name, learn in (("static", False), ("online", True))
        }

    lang = opened.target_lang
    curves = {}
    typer.echo(f"{f'{len(rows):,} segments':<20}{'static':>8}{'online':>8}{'gain':>8}")
    for metric in (Bleu(lang=lang), Bleu(lowercase=True, lang=lang), Chrf(), Ter(lang=lang)):
        curves[metric.name] = curve = {}
        for name, run in runs.items():
            pairs = zip(run.translations, rows, strict=True)
            statistics = [metric.statistics(text, row.target) for text, row in pairs]
            curve[name] = np.abs(metric.score(np.cumsum(statistics, axis=0))).tolist()
        static, online = curve["static"][-1], curve["online"][-1]
        typer.echo(f"{metric.name:<20}{static:8.2f}{online:8.2f}{online - static:+8.2f}")
    run = runs["online"]
    new, supported = (count / max(run.rules, 1) for count in (run.new_rules, run.supported_rules))
    typer.echo(
        f"Of the online rules, {new:.1%} are new and {supported:.1%} supported by post-edits."
    )
    if plot:
        _draw(curves["BLEU"], stream.name, plot)


def _draw(curves: Mapping[str, Sequence[float]], title: str, path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(7, 4), layout="constrained")
    axes = figure.subplots(subplot_kw={"xlabel": "Segments", "ylabel": "BLEU so far"})
    axes.set_title(title, parse_math=False)
    for name, scores in curves.items():
        start = len(scores) // 20  # The first few scores swing widely.
        axes.plot(range(start + 1, len(scores) + 1), scores[start:], label=name)
    axes.legend()
    figure.savefig(path, dpi=150)
