"""Tunes the rewards that guide a neural model, under simulated post-editing.

The model reads each reference, and the rewards are set to make its next token likely.
"""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from redraft.engine.model.folder import Model
from redraft.engine.model.progress import Progress, silent, track
from redraft.engine.offline.simulation import Row, Simulator
from redraft.engine.settings import Settings
from redraft.engine.translate.drafting import Drafting, Outcome
from redraft.engine.translate.passage import Piece
from redraft.neural.encoders.loading import Encoders
from redraft.neural.guidance.rewards import Choice
from redraft.text.errors import InputError
from redraft.tuning.lbfgs import minimize

if TYPE_CHECKING:
    from redraft.neural.drafter import NeuralDrafter

PENALTY = 10  # How strongly the rewards are held to those that tuning starts from.


def tune_guidance(
    model: Model,
    drafter: "NeuralDrafter",
    streams: Sequence[Sequence[Row]],
    settings: Settings,
    encoders: Encoders,
    progress: Progress = silent,
) -> dict[str, float]:
    gathered = [
        choices(
            model,
            drafter,
            track(rows, len(rows), f"Stream {n} of {len(streams)}", progress),
            settings,
            encoders,
        )
        for n, rows in enumerate(streams, 1)
    ]
    if not any(gathered):
        raise InputError("the dev streams have no sentence to tune on")
    return drafter.rewards.fit([stream for stream in gathered if stream], PENALTY, minimize)


def choices(
    model: Model,
    drafter: "NeuralDrafter",
    rows: Iterable[Row],
    settings: Settings,
    encoders: Encoders,
) -> list[Choice]:
    """The steps through each reference of a stream, with the evidence that there was by then."""
    simulator, found = Simulator(model, settings, drafter, encoders), list[Choice]()
    draftings: list[Drafting] = []

    def keep(drafting: Drafting, _: Outcome, __: Piece) -> None:
        draftings.append(drafting)

    for row in rows:
        draftings.clear()
        shown = simulator.translate(row, observe=keep)
        if len(shown.pieces) == 1 and draftings and (evidence := draftings[0].evidence):
            found += drafter.choices_in(row.source, evidence, row.target)
        simulator.learn(row, shown)
    return found
