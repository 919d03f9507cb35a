"""`redraft workspaces`: list the workspaces of a store, and remove one completely."""

from contextlib import closing
from typing import Annotated

import typer

from redraft.cli.options import StoreOption
from redraft.cli.serve import DEFAULT_STORE
from redraft.neural import adapted_folder
from redraft.text.errors import InputError

app = typer.Typer(help="List workspaces, and remove one completely.", no_args_is_help=True)


@app.command("list")
def list_(store: StoreOption = DEFAULT_STORE) -> None:
    """Print each workspace's name, and how many projects, post-edits, terms and keys it has."""
    from redraft.store.database import Database
    from redraft.store.workspaces import list_workspaces

    with closing(Database(store or DEFAULT_STORE, create=False)) as database:
        for name, it in list_workspaces(database).items():
            counts = f"projects: {it.projects}", f"post-edits: {it.postedits}", f"terms: {it.terms}"
            typer.echo("\t".join([name, *counts, f"keys: {it.keys}"]))


@app.command()
def delete(
    workspace: Annotated[str, typer.Argument(help="Its name, as `list` prints it.")],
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
