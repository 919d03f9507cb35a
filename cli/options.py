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
    from redraft.formats.languages import same_language

    if model is not None:
        opened = Model.load(model)
        given = source or opened.source_lang, target or opened.target_lang
        # No error: the variables may name a pair for when there is no model.
        if not all(map(same_language, given, opened.languages)):
            theirs, ours = (" to ".join(pair) for pair in (opened.languages, given))
            typer.echo(f"redraft: note that {model} translates {theirs}, not {ours}", err=True)
        return opened
    if source is None or target is None:
        raise InputError("give --model FOLDER, or --source and --target to start empty")
    return Model.empty(source, target)
