"""`redraft analyze`: count the words of documents, by how nearly the memory has them."""

import json
from contextlib import closing
from pathlib import Path
from typing import Annotated, Any

import typer
from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from redraft.cli.options import (
    EncodingOption,
    ModelOption,
    SourceOption,
    StoreOption,
    TargetOption,
    UrlOption,
    WorkspaceOption,
    open_model,
    open_remote,
    uploads,
)
from redraft.cli.output import open_output
from redraft.formats.file import File
from redraft.text.errors import InputError


def analyze(
    context: typer.Context,
    files: Annotated[list[Path], typer.Argument(help="Documents, in the order of work.")],
    model: ModelOption = None,
    source: SourceOption = None,
    target: TargetOption = None,
    url: UrlOption = None,
    store: StoreOption = None,
    workspace: WorkspaceOption = "default",
    as_json: Annotated[bool, typer.Option("--json", help="Print the counts as JSON.")] = False,
    out: Annotated[Path | None, typer.Option(help="Also write them to this .xlsx file.")] = None,
    encoding: EncodingOption = "",
) -> None:
    """Count words and characters by repetitions, exact matches, fuzzy matches and new text."""
    if out and out.suffix.lower() != ".xlsx":
        raise InputError("end --out in .xlsx")
    if remote := open_remote(context, url, workspace):
        fields, sent = (
            {"source_lang": source, "target_lang": target, "encoding": encoding},
            uploads("file", files),
        )
        with closing(remote):
            summary = remote.json("POST", "/analyze", data=fields, files=sent)
            warnings = summary.pop("warnings")
            if out:
                remote.save(out, "POST", "/analyze", data=fields | {"format": "xlsx"}, files=sent)
    else:
        from redraft.projects.quote.files import count_files
        from redraft.projects.quote.fuzzy import FuzzyIndex
        from redraft.store.store import Store

        loaded, documents = (
            open_model(model, source, target),
            [File.at(it, encoding) for it in files],
        )
        with closing(Store(store, create=store is None)) as opened:
            counted = count_files(
                documents, loaded.languages, FuzzyIndex.of_store(opened, workspace, loaded)
            )
        summary, warnings = counted.summary(), counted.warnings
        if out:
            from redraft.projects.quote.spreadsheet import write_spreadsheet

            with open_output(out) as stream:
                stream.write(write_spreadsheet(counted.lines))
    for warning in warnings:
        typer.echo(f"Warning: {warning}.", err=True)
    if as_json:
        typer.echo(json.dumps(summary))
    else:
        _print(summary)


def _print(summary: dict[str, Any]) -> None:
    from redraft.projects.quote.analysis import BANDS, TITLES

    rows = summary["files"] + [summary | {"name": "All files"}] * (len(summary["files"]) > 1)
    for unit in ("words", "characters"):
        table = Table(box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)
        table.add_column(unit.title(), overflow="fold")
        for title in ("Total", *TITLES.values()):
            table.add_column(title, justify="right", no_wrap=True)
        for row in rows:
            counts = row[unit]
            table.add_row(Text(row["name"]), *(f"{counts[band]:,}" for band in ("total", *BANDS)))
        Console().print(table)
