"""`redraft effort`: fit the effort metric to what translators spent."""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal
from unicodedata import normalize

import typer

from redraft.cli.options import StoreOption, TargetOption, WorkspaceOption
from redraft.text.errors import InputError

if TYPE_CHECKING:
    from redraft.formats.memories.effort_table import EffortRow

_MAX_CHARACTERS = 5000  # A longer text was not edited as one segment.


def effort(
    out: Annotated[Path, typer.Option(help="Where to save the metric, as JSON.")],
    files: Annotated[
        list[Path] | None,
        typer.Argument(help="Tables with the columns mt, target and the measure; else the store."),
    ] = None,
    measure: Annotated[
        Literal["seconds", "keystrokes", "rating"], typer.Option(help="What to predict.")
    ] = "seconds",
    store: StoreOption = None,
    workspace: WorkspaceOption = "default",
    target: TargetOption = None,
) -> None:
    """Fit a metric of post-editing effort, for `score --effort` and `tune --objective`."""

    from redraft.formats.file import File
    from redraft.formats.memories.effort_table import read_efforts
    from redraft.tuning.effort_fit import Observation, fit_effort

    if files:
        if out.exists() and any(map(out.samefile, files)):
            raise InputError(f"{out} is one of the tables; give --out another name")
        rows = [row for path in files for row in read_efforts(File.at(path), measure)]
    elif store:
        rows = list(_stored(store, workspace, target, measure))
    else:
        raise InputError("give a table of post-edits, or --store")
    observations = [
        Observation(
            normalize("NFC", row.mt), normalize("NFC", row.target), row.amount, row.translator
        )
        for row in rows
        if row.amount is not None
        and all(0 < len(text) <= _MAX_CHARACTERS for text in (row.mt, row.target))
    ]
    metric = fit_effort(observations, measure)
    metric.save(out)

    typer.echo(f"Fitted to {len(observations):,} post-edits and saved in {out}.")
    if skipped := len(rows) - len(observations):
        typer.echo(
            f"Skipped {skipped:,} with no mt, target or {measure}, "
            f"or over {_MAX_CHARACTERS:,} characters."
        )
    for kind, cost in metric.costs.items():
        typer.echo(f"{cost:10.3f}  per {kind.replace('_', ' ')}")


def _stored(location: str, workspace: str, lang: str | None, measure: str) -> Iterator["EffortRow"]:
    from redraft.formats.memories.effort_table import EffortRow
    from redraft.language.tags import same_language
    from redraft.store.store import Store

    with closing(Store(location, create=False)) as store:
        for edit, _ in store.iter_postedits(workspace):
            if lang is None or same_language(edit.target_lang, lang):
                amount = getattr(edit, measure)
                if measure == "rating" and amount:
                    amount = (
                        5 - amount
                    )  # A stored rating rises with quality, and so falls with effort.
                yield EffortRow(edit.mt or "", edit.target, amount, edit.context.translator)
