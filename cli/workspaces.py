"""`redraft workspaces`: list a store's workspaces, share a memory, or remove one completely."""

from contextlib import closing
from typing import Annotated

import typer

from redraft.cli.options import StoreOption
from redraft.cli.serve import DEFAULT_STORE
from redraft.neural import adapted_folder
from redraft.text.errors import InputError

app = typer.Typer(help="List workspaces, share a memory, or remove one.", no_args_is_help=True)

Name = Annotated[str, typer.Argument(help="Its name, as `list` prints it.")]
Reader = Annotated[str, typer.Option("--with", help="The workspace that reads, and never writes.")]


@app.command("list")
def list_(store: StoreOption = DEFAULT_STORE) -> None:
    """Print each workspace's name, and how many projects, post-edits, terms and keys it has."""
    from redraft.store.database import Database
    from redraft.store.shares import Shares
    from redraft.store.workspaces import list_workspaces

    with closing(Database(store or DEFAULT_STORE, create=False)) as database:
        for name, it in list_workspaces(database).items():
            counts = f"projects: {it.projects}", f"post-edits: {it.postedits}", f"terms: {it.terms}"
            reads = [f"reads: {other}" for other in Shares(database).of(name).reads]
            typer.echo("\t".join([name, *counts, f"keys: {it.keys}", *reads]))


@app.command()
def share(workspace: Name, reader: Reader, store: StoreOption = DEFAULT_STORE) -> None:
    """Let another workspace read this one's post-edits and terms, below its own."""
    from redraft.store.database import Database
    from redraft.store.shares import Shares
    from redraft.store.workspaces import list_workspaces

    with closing(Database(store or DEFAULT_STORE, create=False)) as database:
        if workspace not in (known := list_workspaces(database)):
            raise InputError(f"there is no workspace {workspace}: see `redraft workspaces list`")
        Shares(database).share(workspace, reader)
    new = "" if reader in known else ", which is new,"
    typer.echo(f"The workspace {reader}{new} now reads the memory of {workspace}.")


@app.command()
def unshare(workspace: Name, reader: Reader, store: StoreOption = DEFAULT_STORE) -> None:
    """Undo `share`. Running servers follow with their next answer."""
    from redraft.store.database import Database
    from redraft.store.shares import Shares

    with closing(Database(store or DEFAULT_STORE, create=False)) as database:
        if not Shares(database).unshare(workspace, reader):
            raise InputError(f"{reader} does not read {workspace}: see `redraft workspaces list`")
    typer.echo(f"The workspace {reader} no longer reads the memory of {workspace}.")


@app.command()
def delete(
    workspace: Name,
    store: StoreOption = DEFAULT_STORE,
) -> None:
    """Remove a workspace's projects, memory, keys and adapted models. This cannot be undone."""
    from redraft.neural.serving.versions import delete_adapted
    from redraft.store.database import Database
    from redraft.store.workspaces import delete_workspace, list_workspaces

    store = store or DEFAULT_STORE
    with closing(Database(store, create=False)) as database:
        had_models = delete_adapted(adapted_folder(store), workspace)
        if workspace not in list_workspaces(database) and not had_models:
            raise InputError(f"there is no workspace {workspace}: see `redraft workspaces list`")
        delete_workspace(database, workspace)
    typer.echo(f"Deleted the workspace {workspace}.")
