"""The `redraft` command: its subcommands, and how errors reach the terminal."""

import sys

import typer

from redraft.cli import adapt, effort, export, import_, keys, score, serve, translate
from redraft.text.errors import InputError

app = typer.Typer(
    help="A translation server that learns from each post-edit.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.command()(serve.serve)
app.command()(score.score)
app.command()(adapt.adapt)
app.command()(effort.effort)
app.command()(translate.translate)
app.command("import")(import_.import_)
app.command()(export.export)
app.add_typer(keys.app, name="keys")


def main() -> None:
    try:
        app()
    except (InputError, OSError) as error:
        sys.exit(f"redraft: {error}")
