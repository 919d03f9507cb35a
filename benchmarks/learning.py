"""What each part of learning adds, on the test streams.

    python -m benchmarks.learning MODEL FOLDER_FOR_WEIGHTS [--system NAME]...

Each system is tuned again from the shipped weights: Denkowski's just as those were, and one that
lacks a single part more briefly. Weights that the folder holds already are reused.
"""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from statistics import mean
from typing import Annotated

import typer

from benchmarks import streams
from benchmarks.default_weights import PARTS, SLIDES, tuned
from benchmarks.streams import DATA, Data, ModelFolder, Segments, bleu, print_header, print_row
from redraft.engine import Model, Settings
from redraft.engine.model.weights import read_weights, write_weights
from redraft.engine.offline.simulation import Row, simulate

_EVERYTHING = Settings(**dict.fromkeys(PARTS, True))
SYSTEMS = {
    "static": _EVERYTHING,
    "slides": SLIDES,
    "all": _EVERYTHING,
    **{f"no-{part}": _EVERYTHING.model_copy(update={part: False}) for part in PARTS},
}


def main(
    model: ModelFolder,
    cache: Path,
    data: Data = DATA,
    segments: Segments = 500,
    system: Annotated[list[str] | None, typer.Option(help=f"Of {', '.join(SYSTEMS)}.")] = None,
) -> None:
    loaded, test = Model.load(model), streams.read_streams(data, "test", segments)
    print_header("System", *test, "Mean", "Without repeats", "One-shot recall")
    for name in system or SYSTEMS:
        ours = replace(loaded, weights=weights_for(name, loaded, data, cache))
        runs = [
            (simulate(ours, rows, SYSTEMS[name], learn=name != "static").translations, rows)
            for rows in test.values()
        ]
        scores = [bleu(*run) for run in runs]
        fresh = mean(bleu(*without_repeats(*run)) for run in runs)
        print_row(
            name, *scores, mean(scores), fresh, mean(streams.one_shot_recall(*r) for r in runs)
        )


def weights_for(name: str, model: Model, data: Path, cache: Path) -> dict[str, float]:
    if name in ("static", "all", "no-online_weights"):  # Tuning takes no online steps.
        return model.weights
    path = cache / f"{name}.json"
    if not path.exists():
        effort = {} if name == "slides" else {"segments": 300, "passes": 2}
        cache.mkdir(parents=True, exist_ok=True)
        write_weights(tuned(model, model.weights, data, SYSTEMS[name], **effort), path)
    return read_weights(path)


def without_repeats(texts: Sequence[str], rows: Sequence[Row]) -> tuple[list[str], list[Row]]:
    first = {row.source: n for n, row in reversed(list(enumerate(rows)))}.values()
    return [texts[n] for n in first], [rows[n] for n in first]


if __name__ == "__main__":
    typer.run(main)
