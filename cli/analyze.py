"""`redraft analyze`: count the words of documents, by how nearly the memory has them."""

import json
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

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
    WorkspaceOption,
    open_model,
)
from redraft.cli.output import open_output
from redraft.text.errors import InputError

if TYPE_CHECKING:
    from redraft.projects.quote.analysis import Line


def analyze(
    files: Annotated[list[Path], typer.Argument(help="Documents, in the order of work.")],
    model: ModelOption = None,
    source: SourceOption = None,
    target: TargetOption = None,
    store: StoreOption = None,
    workspace: WorkspaceOption = "default",
    as_json: Annotated[bool, typer.Option("--json", help="Print the counts as JSON.")] = False,
    out: Annotated[Path | None, typer.Option(help="Also write them to this .xlsx file.")] = None,
    encoding: EncodingOption = "",
) -> None:
    """Count words and characters by repetitions, exact matches, fuzzy matches and new text."""
    from redraft.formats.documents.opening import open_document
    from redraft.projects.quote.analysis import Analysis, Line, Quoted, figures, summed
    from redraft.projects.quote.fuzzy import FuzzyIndex
    from redraft.store.store import Store

    if out and out.suffix.lower() != ".xlsx":
        raise InputError("end --out in .xlsx")
    languages = (loaded := open_model(model, source, target)).languages
    documents = [
        open_document(path.read_bytes(), str(path), *languages, encoding) for path in files
    ]
    for path, document in zip(files, documents, strict=True):
        if document.warning:
            typer.echo(f"Warning: {path}: {document.warning}.", err=True)
    with closing(Store(store, create=store is None)) as opened:
        analysis = Analysis(FuzzyIndex.of_store(opened, workspace, loaded), languages[0])
    lines = [
        Line(
            str(path),
            languages[1],
            analysis.add(Quoted(s.source, s.key, s.note, s.confirmed) for s in it.segments),
        )
        for path, it in zip(files, documents, strict=True)
    ]
    if out:
        from redraft.projects.quote.spreadsheet import write_spreadsheet

        with open_output(out) as stream:
            stream.write(write_spreadsheet(lines))
    if as_json:
        whole = figures(summed(lines))
        each = [{"name": line.name, **figures(line.tally)} for line in lines]
        typer.echo(json.dumps({**whole["words"], **whole, "files": each}))
    else:
        _print(lines)


def _print(lines: "list[Line]") -> None:
    from redraft.projects.quote.analysis import BANDS, TITLES, figures, summed

    rows = [(line.name, line.tally) for line in lines]
    rows += [("All files", summed(lines))] * (len(lines) > 1)
    for unit in ("words", "characters"):
        table = Table(box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)
        table.add_column(unit.title(), overflow="fold")
        for title in ("Total", *TITLES.values()):
            table.add_column(title, justify="right", no_wrap=True)
        for name, tally in rows:
            counts = figures(tally)[unit]
            table.add_row(Text(name), *(f"{counts[band]:,}" for band in ("total", *BANDS)))
        Console().print(table)
