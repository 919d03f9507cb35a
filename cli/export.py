"""`redraft export`: write a store's post-edits and terms to a file."""

from contextlib import closing
from pathlib import Path
from typing import Annotated, Literal

import typer

from redraft.cli.options import StoreOption, UrlOption, open_remote
from redraft.cli.output import open_output, progress_bar
from redraft.cli.serve import DEFAULT_STORE
from redraft.text.errors import InputError


def export(
    context: typer.Context,
    url: UrlOption = None,
    store: StoreOption = DEFAULT_STORE,
    out: Annotated[Path | None, typer.Option(help="By default standard output.")] = None,
    format: Annotated[
        Literal["tmx", "tbx", "tsv", "csv", "jsonl"] | None,
        typer.Option(help="By default the extension of --out."),
    ] = None,
    workspace: Annotated[
        str | None, typer.Option(envvar="REDRAFT_WORKSPACE", help="By default all of a store's.")
    ] = None,
    glossary: Annotated[
        bool, typer.Option("--glossary", help="Write the terms instead of the post-edits.")
    ] = False,
) -> None:
    """Write post-edits as TMX, TSV or CSV, terms as TBX or a table, or everything as JSON Lines."""
    from redraft.engine.exchange import exporting
    from redraft.store.store import Store

    try:
        chosen = exporting.ExportFormat(format or (out.suffix[1:].lower() if out else ""))
    except ValueError:
        raise InputError(
            "end --out in .tmx, .tbx, .tsv, .csv or .jsonl, or give --format"
        ) from None
    if remote := open_remote(context, url, workspace):
        with closing(remote):
            remote.save(
                out, "GET", "/export", params={"format": chosen.value, "glossary": glossary}
            )
        return
    with (
        closing(Store(store or DEFAULT_STORE, create=False)) as opened,
        open_output(out) as stream,
        progress_bar("Exporting") as progress,
    ):
        lines = exporting.export(opened, chosen, workspace, glossary=glossary)
        for done, line in enumerate(lines):
            stream.write(line)
            progress(done, None)
