"""Tunes the default weights that guide a neural model, on the dev streams. It takes 20 minutes.

    python -m benchmarks.reward_weights MODEL neural/guidance/reward_weights.json

The drafts that the references are taken to correct are unguided, and tuning starts from zero.
"""

import json
from pathlib import Path

import typer

from benchmarks.streams import DATA, Data, ModelFolder, read_streams
from benchmarks.t5_drafts import MODEL
from redraft.engine import Model, Settings
from redraft.engine.offline.guidance import PENALTY, choices
from redraft.native._native import Beam
from redraft.neural.drafter import NeuralDrafter
from redraft.neural.encoders.loading import open_encoders
from redraft.neural.guidance.rewards import DEFAULT_REWARDS
from redraft.neural.serving.baseline import Baseline
from redraft.tuning.lbfgs import minimize

# The first segments of each stream are held out, for choosing the search's settings.
_WITH_BITEXT, _WITHOUT = slice(250, 600), slice(600, 900)


def main(model: ModelFolder, out: Path, data: Data = DATA) -> None:
    loaded, zeros = Model.load(model), dict.fromkeys(json.loads(DEFAULT_REWARDS.read_bytes()), 0.0)
    drafter = NeuralDrafter(Baseline.find(MODEL), loaded.languages, Beam(), zeros)
    unguided = Settings(guidance=False), open_encoders(MODEL, has_drafter=True)
    streams = [
        choices(loaded, drafter, rows[_WITH_BITEXT], *unguided)
        + choices(Model.empty(*loaded.languages), drafter, rows[_WITHOUT], *unguided)
        for rows in read_streams(data, "dev", None).values()
    ]
    weights = drafter.rewards.fit(streams, PENALTY, minimize)
    out.write_text(json.dumps({name: round(w, 3) for name, w in weights.items()}, indent=2) + "\n")


if __name__ == "__main__":
    typer.run(main)
