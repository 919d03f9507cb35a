"""BLEU against time, across pop limits and sample sizes, with all learning on."""

import time
from collections.abc import Mapping
from pathlib import Path
from statistics import mean

from matplotlib.figure import Figure

from benchmarks.streams import bleu, print_header, print_row
from redraft.engine import Model, Settings
from redraft.engine.offline.simulation import Row, simulate

_CURVES = {"pop_limit": (5, 15, 200), "sample_size": (30, 100, 1000)}
_THOROUGH = Settings(pop_limit=1000, sample_size=1000, rule_limit=0)


def draw_tradeoff(model: Path, streams: Mapping[str, list[Row]], path: Path) -> None:
    def measure(title: str, settings: Settings) -> tuple[float, float]:
        loaded, start = Model.load(model), time.process_time()  # With empty caches.
        runs = [(simulate(loaded, rows, settings), rows) for rows in streams.values()]
        milliseconds = 1000 * (time.process_time() - start) / sum(map(len, streams.values()))
        score = mean(bleu(run.translations, rows) for run, rows in runs)
        print_row(title, milliseconds, score)
        return milliseconds, score

    print_header("Settings", "CPU ms", "BLEU")
    figure = Figure(figsize=(7, 4), layout="constrained")
    axes = figure.subplots(subplot_kw={"xlabel": "CPU ms a segment", "ylabel": "BLEU, lowercased"})
    default = measure("Defaults", Settings())
    for name, values in _CURVES.items():
        points = {value: measure(f"{name} {value}", Settings(**{name: value})) for value in values}
        points[getattr(Settings(), name)] = default
        axes.plot(*zip(*(points[value] for value in sorted(points)), strict=True), "o-", label=name)
        for value in values:
            axes.annotate(str(value), points[value], (4, -11), textcoords="offset points")
    axes.plot(*default, "k*", markersize=14, label="defaults")
    thorough = "pop_limit 1000, sample_size 1000, rule_limit 0"
    axes.plot(*measure(thorough, _THOROUGH), "s", label=thorough)
    axes.set_xscale("log")
    axes.legend(loc="upper right")
    figure.savefig(path, dpi=110)
