"""Options that several commands share."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from redraft.text.errors import InputError

if TYPE_CHECKING:
    from redraft.engine import Model

ModelOption = Annotated[
    Path | None, typer.Option(envvar="REDRAFT_MODEL", help="A folder made by `redraft train`.")
]
SourceOption = Annotated[
    str | None, typer.Option(envvar="REDRAFT_SOURCE", help="Source language, such as en.")
]
TargetOption = Annotated[
    str | None, typer.Option(envvar="REDRAFT_TARGET", help="Target language, such as de.")
]
StoreOption = Annotated[
    str | None,
    typer.Option(envvar="REDRAFT_STORE", help="Post-edit store: a file, or a postgresql:// URL."),
]
NeuralOption = Annotated[
    str | None,
    typer.Option(
        envvar="REDRAFT_NEURAL", help="A neural model that drafts: a name, a folder, auto or none."
    ),
]
WorkspaceOption = Annotated[
    str, typer.Option(envvar="REDRAFT_WORKSPACE", help="Whose post-edits to use.")
]


def open_model(model: Path | None, source: str | None, target: str | None) -> "Model":
    """The model in a folder, or an empty one for a language pair."""
    from redraft.engine import Model

    if model is not None:
        opened = Model.load(model)
        check_pair(source, target, [opened.languages])
        return opened
    if source is None or target is None:
        raise InputError("give --model FOLDER, or --source and --target to start empty")
    return Model.empty(source, target)


def check_pair(source: str | None, target: str | None, served: Sequence[tuple[str, str]]) -> None:
    """Refuses `--source` and `--target` beside models that translate other pairs."""
    from redraft.formats.languages import same_language

    given = [(side, code) for side, code in enumerate((source, target)) if code]
    if any(all(same_language(code, pair[side]) for side, code in given) for pair in served):
        return
    asked = f"{source or 'any language'} to {target or 'any language'}"
    fault = f"the model translates {', '.join(' to '.join(pair) for pair in served)}, not {asked}"
    # A container's variables name a pair for when it has no model.
    variables = "REDRAFT_SOURCE", "REDRAFT_TARGET"
    if any(code != os.environ.get(variables[side]) for side, code in given):
        raise InputError(f"{fault}: leave out --source and --target, or serve both with --pair")
    typer.echo(f"redraft: note that {fault}", err=True)
