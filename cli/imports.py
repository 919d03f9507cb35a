"""`redraft imports`: list imports, and undo one."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING, Annotated

import typer

from redraft.cli.options import StoreOption
from redraft.cli.serve import DEFAULT_STORE
from redraft.text.errors import InputError

if TYPE_CHECKING:
    from redraft.store.imports import Imports

app = typer.Typer(help="List imports, and undo one.", no_args_is_help=True)


@contextmanager
def _open(store: str | None) -> Iterator[dict[str, "Imports"]]:
    from redraft.store.database import Database
    from redraft.store.imports import by_workspace

    with closing(Database(store or DEFAULT_STORE, create=False)) as database:
        yield by_workspace(database)


@app.command("list")
def list_imports(store: StoreOption = DEFAULT_STORE) -> None:
    """List the imports that can be undone, the newest of each workspace first."""
    with _open(store) as workspaces:
        typer.echo("id\tworkspace\tstarted\tstate\tchanges\tfiles\tlanguages\tsender")
        for workspace, imports in workspaces.items():
            for found in imports.all():
                cells = found.id, workspace, f"{found.created:%F %R}", found.state, found.changes
                pair = found.source_lang and f"{found.source_lang}:{found.target_lang}"
                typer.echo("\t".join(map(str, (*cells, found.name, pair, found.sender))))


@app.command()
def undo(
    id: Annotated[str, typer.Argument(help="From `redraft import` or `redraft imports list`.")],
    store: StoreOption = DEFAULT_STORE,
    workspace: Annotated[
        str | None, typer.Option(help="By default each that has an import with this id.")
    ] = None,
) -> None:
    """Remove what an import added, and put back what it replaced. A running one is stopped."""
    with _open(store) as workspaces:
        chosen = [imports for name, imports in workspaces.items() if workspace in (None, name)]
        results = [imports.undo(id) for imports in chosen if imports.get(id)]
    if not results:
        raise InputError("the store has no such import: see `redraft imports list`")
    typer.echo(f"Undid {sum(result.undone for result in results):,} of its changes.")
    if kept := sum(result.kept for result in results):
        typer.echo(f"Left {kept:,}: changed again since.")
