"""`redraft keys`: create, list and revoke API keys."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from redraft.cli.options import StoreOption
from redraft.cli.serve import DEFAULT_STORE
from redraft.text.errors import InputError

if TYPE_CHECKING:
    from redraft.store.keys import Keys

app = typer.Typer(help="Create, list and revoke API keys.", no_args_is_help=True)


@contextmanager
def _open(store: str | None, *, create: bool = False) -> Iterator["Keys"]:
    from redraft.store.database import Database
    from redraft.store.keys import Keys

    with closing(Database(store or DEFAULT_STORE, create=create)) as database:
        yield Keys(database)


@app.command()
def create(
    store: StoreOption = DEFAULT_STORE,
    workspace: Annotated[
        str, typer.Option(envvar="REDRAFT_WORKSPACE", help="The one workspace that it opens.")
    ] = "default",
    rights: Annotated[
        Literal["translate", "postedit", "review", "admin"],
        typer.Option(
            help="Each includes those before it. From postedit on: translator, reviewer, manager."
        ),
    ] = "postedit",
    name: Annotated[str, typer.Option(help="Whom or what it is for. The editor shows it.")] = "",
) -> None:
    """Print a new key, once. From the first key on, every request needs one."""
    from redraft.store.keys import Rights

    with _open(store, create=True) as keys:
        typer.echo(keys.create(workspace, Rights(rights), name))


@app.command("list")
def list_keys(store: StoreOption = DEFAULT_STORE) -> None:
    """List the keys, without their secrets."""
    with _open(store) as keys:
        typer.echo("id\tworkspace\trights\tcreated\tstate\tname")
        for key in keys.all():
            state = f"revoked {key.revoked:%F}" if key.revoked else "active"
            typer.echo(
                f"{key.id}\t{key.workspace}\t{key.rights}\t{key.created:%F}\t{state}\t{key.name}"
            )


@app.command()
def revoke(
    key: Annotated[str, typer.Argument(help="The key, or its id from `redraft keys list`.")],
    store: StoreOption = DEFAULT_STORE,
) -> None:
    """Revoke a key. Running servers refuse it from their next request on."""
    with _open(store) as keys:
        if not keys.revoke(key):
            raise InputError("the store has no such key: see `redraft keys list`")
    typer.echo("Revoked.")
