"""`redraft backup` and `redraft restore`: a whole store as one file."""

from pathlib import Path
from typing import Annotated

import typer

from redraft.cli.options import StoreOption
from redraft.cli.serve import DEFAULT_STORE


def backup(
    out: Annotated[Path, typer.Option(help="The file to write, such as redraft.backup.")],
    store: StoreOption = DEFAULT_STORE,
) -> None:
    """Write all that a store holds to one file. Servers may go on running."""
    from redraft.store.backup import back_up

    back_up(store or DEFAULT_STORE, out)
    typer.echo(f"Wrote {out}: {out.stat().st_size:,} bytes.")


def restore(
    file: Annotated[Path, typer.Argument(help="From `redraft backup`, or an export as jsonl.")],
    store: StoreOption = DEFAULT_STORE,
) -> None:
    """Make a store what it was at a backup. What it holds now is kept in a backup of its own."""
    from redraft.engine.exchange.restoring import restore_backup

    restored = restore_backup(file, store or DEFAULT_STORE)
    counts = "{postedits:,} post-edits, {terms:,} terms, {documents:,} documents and {keys:,} keys"
    typer.echo(f"Restored {counts.format(**restored.counts)} to {restored.store}.")
    if restored.kept:
        typer.echo(f"What it held before is in {restored.kept}: delete that when all is well.")
    if not restored.counts["keys"]:
        typer.echo("It has no keys, so it is open to its machine: see `redraft keys create`.")
