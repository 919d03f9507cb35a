"""`redraft simulate`: what learning gains on a translated text."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from redraft.cli.neural import choose_drafter, choose_encoders
from redraft.cli.options import ModelOption, NeuralOption, SourceOption, TargetOption, open_model
from redraft.cli.output import stage_bars
from redraft.cli.streams import read_rows
from redraft.text.errors import InputError

if TYPE_CHECKING:
    from redraft.engine.offline.simulation import Row
    from redraft.tuning.metric import Metric

_Curves = Mapping[str, Sequence[float]]  # The score so far after each segment, by run.


def simulate(
    stream: Annotated[Path, typer.Argument(help="Document, source and target, in reading order.")],
    model: ModelOption = None,
    source: SourceOption = None,
    target: TargetOption = None,
    neural: NeuralOption = None,
    limit: Annotated[int | None, typer.Option(min=1, help="Only the first segments.")] = None,
    plot: Annotated[
        Path | None, typer.Option(help="Draw the learning curve: a PNG, SVG or PDF.")
    ] = None,
) -> None:
    """Translate a stream twice: without learning, and with each target as the post-edit."""
    from redraft.engine import Settings
    from redraft.engine.model.progress import track
    from redraft.engine.offline import simulation
    from redraft.tuning.metrics import Bleu, Chrf, Ter

    if plot and (plot.suffix.lower() not in (".png", ".svg", ".pdf") or not plot.parent.is_dir()):
        raise InputError(f"{plot}: name a .png, .svg or .pdf file in a folder that exists")
    if plot and not find_spec("matplotlib"):
        raise InputError('--plot needs an extra: pip install ".[plot]"')
    opened, settings = open_model(model, source, target), Settings()
    rows, lang = read_rows(stream, *opened.languages, limit), opened.target_lang
    bleu = Bleu(lang=lang)
    metrics: list[Metric] = [bleu, Bleu(lowercase=True, lang=lang), Chrf(), Ter(lang=lang)]
    drafter = choose_drafter(neural, opened, None)
    encoders = choose_encoders(neural, drafter)

    with stage_bars() as progress:
        run = partial(
            simulation.simulate, opened, rows, settings, drafter=drafter, encoders=encoders
        )
        static, online = run(learn=False, progress=progress), run(progress=progress)
        runs = {"static": static.translations, "online": online.translations}
        curves: dict[Metric, _Curves] = {}
        for metric in track(metrics, len(metrics), "Scoring", progress):
            try:
                curves[metric] = {name: _curve(metric, out, rows) for name, out in runs.items()}
            except InputError as error:  # The other metrics are still worth the wait.
                typer.echo(f"{stream}: left out {metric.name}: {error}", err=True)

    _print_table(curves, len(rows))
    total = max(online.rules, 1)
    typer.echo(
        f"Of the online rules, {online.new_rules / total:.1%} are new "
        f"and {online.supported_rules / total:.1%} supported by post-edits."
    )
    if plot:
        _draw(curves[bleu], stream.name, plot)


def _curve(metric: "Metric", translations: Iterable[str], rows: Iterable["Row"]) -> list[float]:
    """Costs are shown as the field writes them, above zero."""
    import numpy as np

    pairs = zip(translations, rows, strict=True)
    statistics = [metric.statistics(text, row.target) for text, row in pairs]
    return [abs(float(score)) for score in metric.score(np.cumsum(statistics, axis=0))]


def _print_table(curves: Mapping["Metric", _Curves], segments: int) -> None:
    heading = f"{segments:,} segment{'s' * (segments > 1)}"
    typer.echo(f"{heading:<20}{'static':>8}{'online':>8}{'change':>8}  signature")
    for metric, curve in curves.items():
        static, online = curve["static"][-1], curve["online"][-1]
        scores = f"{static:8.2f}{online:8.2f}{online - static:+8.2f}"
        typer.echo(f"{metric.name:<20}{scores}  {metric.signature}")


def _draw(curves: _Curves, title: str, path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(7, 4), layout="constrained")
    axes = figure.subplots(subplot_kw={"xlabel": "Segments", "ylabel": "BLEU so far"})
    axes.set_title(title, parse_math=False)
    for name, scores in curves.items():
        start = len(scores) // 20  # The first few scores swing widely.
        axes.plot(range(start + 1, len(scores) + 1), scores[start:], label=name)
    axes.legend()
    figure.savefig(path, dpi=150)
