"""Options that several commands share."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from redraft.text.errors import InputError

if TYPE_CHECKING:
    from redraft.cli.remote import Remote
    from redraft.engine import Model

EncodingOption = Annotated[
    str, typer.Option(help="Of a text file that is not UTF-8, such as windows-1252.")
]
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
_MOST_PROCESSES = 8  # By default, since each takes some hundred megabytes.
ProcessesOption = Annotated[
    int | None,
    typer.Option(
        envvar="REDRAFT_PROCESSES",
        min=1,
        help=f"They share a long file, on Linux. By default one a core, up to {_MOST_PROCESSES}.",
    ),
]
NeuralOption = Annotated[
    str | None,
    typer.Option(
        envvar="REDRAFT_NEURAL", help="A neural model that drafts: a name, a folder, auto or none."
    ),
]
UrlOption = Annotated[
    str | None,
    typer.Option(envvar="REDRAFT_URL", help="A server to use. Its key is read from REDRAFT_KEY."),
]
WorkspaceOption = Annotated[
    str, typer.Option(envvar="REDRAFT_WORKSPACE", help="Whose post-edits to use.")
]


def open_remote(context: typer.Context, url: str | None, workspace: str | None) -> "Remote | None":
    """The server, if the command is to use one. An option counts for more than a variable.

    Of two variables the store's holds, as in a server's own container.
    """

    def source(name: str) -> str:
        return found.name if (found := context.get_parameter_source(name)) else "DEFAULT"

    own = [it for it in ("store", "model", "neural", "llm") if source(it) == "COMMANDLINE"]
    if url and own and source("url") == "COMMANDLINE":
        raise InputError(f"--url takes the server's store and models: leave out --{own[0]}")
    if own or not url or source("url") == source("store") == "ENVIRONMENT":
        return None
    from redraft.cli.remote import Remote

    return Remote(url, None if source("workspace") == "DEFAULT" else workspace)


def uploads(field: str, paths: Sequence[Path]) -> list[tuple[str, tuple[str, bytes]]]:
    """Files as parts of a form."""
    return [(field, (path.as_posix(), path.read_bytes())) for path in paths]


def open_model(model: Path | None, source: str | None, target: str | None) -> "Model":
    """The model in a folder, or an empty one for a language pair."""
    from redraft.engine import Model
    from redraft.engine.model.resegmenting import resegmented

    if model is not None:
        opened = Model.load(model)
        if fault := _other_pair(source, target, [opened.languages]):
            typer.echo(f"redraft: note that {model} {fault}", err=True)
        return resegmented(opened)
    if source is None or target is None:
        raise InputError("give --model FOLDER, or --source and --target to start empty")
    return Model.empty(source, target)


def check_pair(source: str | None, target: str | None, served: Sequence[tuple[str, str]]) -> None:
    """Refuses to start a server that lacks the pair of `--source` and `--target`."""
    if not (fault := _other_pair(source, target, served)):
        return
    # A container's variables name a pair for when it has no model.
    given = {"REDRAFT_SOURCE": source, "REDRAFT_TARGET": target}
    if any(code and code != os.environ.get(variable) for variable, code in given.items()):
        advice = "leave out --source and --target, or serve both with --pair"
        raise InputError(f"the model {fault}: {advice}")
    typer.echo(f"redraft: note that the model {fault}", err=True)


def _other_pair(source: str | None, target: str | None, served: Sequence[tuple[str, str]]) -> str:
    """What to say if none of the pairs has the given languages."""
    from redraft.language.tags import same_language

    asked = [(source or pair[0], target or pair[1]) for pair in served]
    if any(all(map(same_language, *both)) for both in zip(asked, served, strict=True)):
        return ""
    return f"translates {', '.join(map(' to '.join, served))}, not {' to '.join(asked[0])}"


def choose_processes(given: int | None) -> int:
    from redraft.neural.runtime.crews import usable_cores

    return (given or min(usable_cores(), _MOST_PROCESSES)) if sys.platform == "linux" else 1
