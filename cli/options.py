"""Options that several commands share."""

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
WorkspaceOption = Annotated[
    str, typer.Option(envvar="REDRAFT_WORKSPACE", help="Whose post-edits to use.")
]


def open_model(model: Path | None, source: str | None, target: str | None) -> "Model":
    """The model in a folder, or an empty one for a language pair."""
    from redraft.engine import Model

    if model is not None:
        return Model.load(model)
    if source is None or target is None:
        raise InputError("give --model FOLDER, or --source and --target to start empty")
    return Model.empty(source, target)
