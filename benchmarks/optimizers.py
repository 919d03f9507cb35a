"""The optimisers side by side, over three seeds, under simulated post-editing.

    python -m benchmarks.optimizers MODEL

All start from the hand-set weights, since the shipped ones leave them little to find.
"""

from dataclasses import replace
from statistics import mean, stdev
from typing import get_args

import typer

from benchmarks.default_weights import HAND_SET
from benchmarks.streams import DATA, Data, ModelFolder, print_header, print_row, read_streams
from redraft.engine import Model, Settings
from redraft.engine.offline.tuning import Tuner, TuningOptions
from redraft.tuning.metrics import Bleu
from redraft.tuning.optimizers import Optimizer


def main(model: ModelFolder, data: Data = DATA, segments: int = 100, passes: int = 3) -> None:
    start = replace(Model.load(model), weights=HAND_SET)
    dev, test = (
        Tuner(start, list(read_streams(data, part, segments).values()), Bleu(), Settings())
        for part in ("dev", "test")
    )
    print_header("Optimiser", "Dev BLEU", "Test BLEU", "Its deviation over seeds")
    print_row("None", dev.score(HAND_SET), test.score(HAND_SET), "")
    for name in get_args(Optimizer):
        seeds = range(1 if name == "risk" else 3)  # It draws no random numbers.
        runs = [dev.run(TuningOptions(name, passes, seed=seed)) for seed in seeds]
        scores = [test.score(run.weights) for run in runs]
        deviation = stdev(scores) if len(scores) > 1 else ""
        print_row(name, mean(max(run.scores) for run in runs), mean(scores), deviation)


if __name__ == "__main__":
    typer.run(main)
