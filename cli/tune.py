"""`redraft tune`: fits a model's weights to dev streams."""

import os
from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from redraft.cli.neural import choose_drafter, choose_encoders
from redraft.cli.options import NeuralOption
from redraft.cli.output import stage_bars
from redraft.cli.streams import read_rows
from redraft.text.errors import InputError

if TYPE_CHECKING:
    from redraft.engine.offline.simulation import Row

DEFAULT_LIMIT = 300


class Optimizer(StrEnum):
    RISK = "risk"
    MERT = "mert"
    PRO = "pro"
    MIRA = "mira"


def tune(
    model: Annotated[Path, typer.Option(envvar="REDRAFT_MODEL", help="The model folder to tune.")],
    streams: Annotated[
        list[Path] | None, typer.Argument(help="Dev streams: document, source, target.")
    ] = None,
    dev: Annotated[list[Path] | None, typer.Option(help="A dev stream, as for `train`.")] = None,
    optimizer: Annotated[
        Optimizer, typer.Option(envvar="REDRAFT_OPTIMIZER", help="`risk` is minimum risk training.")
    ] = Optimizer.RISK,
    objective: Annotated[
        str,
        typer.Option(
            envvar="REDRAFT_OBJECTIVE", help="bleu, chrf, ter, or a file from `redraft effort`."
        ),
    ] = "bleu",
    limit: Annotated[
        int, typer.Option(min=1, help="Segments of each stream. Each takes about 3 MB.")
    ] = DEFAULT_LIMIT,
    passes: Annotated[int, typer.Option(min=1, help="Of search and optimisation.")] = 5,
    seed: Annotated[int, typer.Option(envvar="REDRAFT_SEED", min=0, help="Of the optimiser.")] = 0,
    neural: NeuralOption = None,
) -> None:
    """Tune a model's weights under simulated post-editing.

    With --neural it tunes how the post-edits and the grammar guide that model, and nothing else.
    """
    from redraft.engine.model.manifest import Manifest

    paths = [*(streams or ()), *(dev or ())]
    if not paths:
        raise InputError("give at least one dev stream to tune on")
    manifest = Manifest.load(model, ())
    if not os.access(model, os.W_OK):
        raise InputError(f"{model} is read-only, and tuning ends by writing its weights there")
    rows = [read_rows(path, manifest.source_lang, manifest.target_lang, limit) for path in paths]
    tune_folder(model, rows, objective, neural, optimizer=optimizer.value, passes=passes, seed=seed)


def tune_folder(
    folder: Path,
    streams: Sequence[Sequence["Row"]],
    objective: str = "bleu",
    neural: str | None = None,
    **options: Any,
) -> None:
    """`options` are fields of TuningOptions. Starts from the defaults, so runs can be repeated."""
    from dataclasses import replace

    from redraft.engine import Model, Settings
    from redraft.engine.model.folder import WEIGHTS
    from redraft.engine.model.resegmenting import resegmented
    from redraft.engine.model.weights import DEFAULT_WEIGHTS, read_weights, write_weights
    from redraft.engine.offline import tuning
    from redraft.engine.offline.guidance import tune_guidance
    from redraft.neural.guidance.rewards import PREFIX
    from redraft.tuning.metrics import named

    model, path = resegmented(Model.load(folder)), folder / WEIGHTS
    # The grammar's weights and the guidance's share a file. Tuning one leaves the other as it is.
    earlier = read_weights(path) if path.exists() else {}
    rewards = {name: earlier.pop(name) for name in [*earlier] if name.startswith(PREFIX)}
    model = replace(model, weights=read_weights(DEFAULT_WEIGHTS) | earlier)
    if drafter := choose_drafter(neural, model, None):
        with stage_bars() as progress:
            rewards = tune_guidance(
                model, drafter, streams, Settings(), choose_encoders(neural, drafter), progress
            )
        write_weights(earlier | rewards, path)
        typer.echo(f"Wrote the guidance of {drafter.name} to {path}.")
        return

    model = replace(model, weights=read_weights(DEFAULT_WEIGHTS))
    metric = named(objective, model.target_lang)
    with stage_bars() as progress:
        tuned = tuning.tune(
            model, streams, metric, Settings(), tuning.TuningOptions(**options), progress
        )
    write_weights(tuned.weights | rewards, path)
    before, after = abs(tuned.scores[0]), abs(max(tuned.scores))
    typer.echo(
        f"{metric.name} on the dev streams, less their exact matches: "
        f"{before:.2f} with the default weights, {after:.2f} tuned."
    )
    typer.echo(f"Wrote {path}; delete it to return to the default weights.")
