"""Fits the weights that turn a proposal's record into its odds, by logistic regression.

    python -m benchmarks.correction_weights engine/corrections/weights.json FILE...

The files are as for `benchmarks.postedits`, and their licences must allow shipping the weights.
What is proposed does not depend on the weights, so one pass is enough and nothing is translated.
"""

import json
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import typer

from benchmarks.postedits import languages_of, read_postedits
from redraft.engine import Model, Settings
from redraft.engine.corrections.proposals import Proposal
from redraft.engine.learn.derive import derive
from redraft.engine.learn.trials import Trials
from redraft.engine.online import OnlineSystem
from redraft.neural import AUTO
from redraft.neural.encoders.loading import open_encoders
from redraft.store.records import PostEdit

_PENALTY = 0.3


def main(out: Path, files: list[Path]) -> None:
    weights = fit([outcome for file in files for outcome in gather(file)])
    out.write_text(json.dumps({name: round(w, 2) for name, w in weights.items()}, indent=2) + "\n")


def gather(file: Path) -> Iterator[tuple[Proposal, bool]]:
    model = Model.empty(*languages_of(file))
    system = OnlineSystem(model, Settings(), encoders=open_encoders(AUTO, has_drafter=True))
    for n, row in enumerate(read_postedits(file)):
        postedit = PostEdit(str(n), *model.languages, row.source, row.target, draft=row.draft)
        reading = system.read(postedit, row.draft or "")
        with system.workspace.reading() as workspace:
            derived = derive(reading, workspace)
            found = list(Trials(reading, derived, workspace).of_proposals())
        yield from ((proposal, trial.was_wanted) for proposal, trial in found if trial.was_decided)
        system.apply(n, postedit, derived)


def fit(found: list[tuple[Proposal, bool]]) -> dict[str, float]:
    """By Newton's method."""
    names = list(found[0][0].features)
    rows = np.array([[proposal.features[name] for name in names] for proposal, _ in found], float)
    wanted, weights = np.array([was_wanted for _, was_wanted in found]), np.zeros(len(names))
    for _ in range(20):
        chances = 1 / (1 + np.exp(-rows @ weights))
        curvature = (rows.T * chances * (1 - chances)) @ rows + _PENALTY * np.eye(len(names))
        weights += np.linalg.solve(curvature, rows.T @ (wanted - chances) - _PENALTY * weights)
    return dict(zip(names, weights.tolist(), strict=True))


if __name__ == "__main__":
    typer.run(main)
