"""`redraft import`: learn memories, glossaries and backups."""

import gc
import json
from contextlib import closing
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import msgspec
import typer

from redraft.cli.options import (
    EncodingOption,
    ModelOption,
    SourceOption,
    StoreOption,
    TargetOption,
    UrlOption,
    open_model,
    open_remote,
    uploads,
)
from redraft.cli.output import progress_bar
from redraft.cli.serve import DEFAULT_STORE

if TYPE_CHECKING:
    from redraft.engine.exchange.import_preview import Preview
    from redraft.engine.exchange.importing import ImportReport

ColumnOption = Annotated[str | None, typer.Option(help="A table's heading, or a number from 1.")]
Scope = Annotated[str | None, typer.Option(help="Give the post-edits this scope.")]


def import_(
    context: typer.Context,
    files: Annotated[
        list[Path],
        typer.Argument(
            help="TMX, SDLTM, XLIFF, PO, TBX, CSV, TSV, xlsx, JSON Lines, or two that are parallel."
        ),
    ],
    model: ModelOption = None,
    source: SourceOption = None,
    target: TargetOption = None,
    url: UrlOption = None,
    store: StoreOption = DEFAULT_STORE,
    glossary: Annotated[
        bool, typer.Option("--glossary", help="Read the pairs as terms. TBX always is.")
    ] = False,
    workspace: Annotated[
        str | None,
        typer.Option(envvar="REDRAFT_WORKSPACE", help="By default an export's own, or `default`."),
    ] = None,
    document: Scope = None,
    translator: Scope = None,
    domain: Scope = None,
    source_column: ColumnOption = None,
    target_column: ColumnOption = None,
    header: Annotated[
        bool | None, typer.Option(help="Whether a table's first row holds headings.")
    ] = None,
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Replace even what is newer here than in the file.")
    ] = False,
    preview: Annotated[
        bool, typer.Option("--preview", help="Show what would be learned, and store nothing.")
    ] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print the report as JSON.")] = False,
    encoding: EncodingOption = "",
) -> None:
    """Learn the confirmed translations in files. Importing one again adds only what is new.

    Beside --model, --source and --target choose among a file's regional variants.
    """
    gc.set_threshold(100_000)  # At the default, collections take 7% of the time and free little.
    from redraft.engine.exchange.import_preview import Preview, preview_files
    from redraft.engine.exchange.importing import ImportOptions, ImportReport, import_files
    from redraft.engine.replica import Replica
    from redraft.formats.file import File
    from redraft.store.store import Store

    options = ImportOptions(
        *(glossary, workspace, document, translator, domain, source, target),
        *(source_column, target_column, header, overwrite),
    )
    report: ImportReport
    if remote := open_remote(context, url, workspace):
        fields = asdict(options) | {"workspace": None, "encoding": encoding}
        sent = uploads("file", files[:1]) + uploads("more", files[1:])
        with closing(remote):
            answer = remote.json("POST", "/import" + "/preview" * preview, data=fields, files=sent)
        report = (
            msgspec.convert(answer, Preview) if preview else msgspec.convert(answer, ImportReport)
        )
    else:
        inputs, loaded = (
            [File.at(path, encoding) for path in files],
            open_model(model, source, target),
        )
        with (
            closing(Store(store or DEFAULT_STORE)) as opened,
            progress_bar("Importing") as progress,
        ):
            if preview:
                report = preview_files(opened, loaded.languages, inputs, options)
            else:
                report = import_files(Replica.for_import(loaded, opened), inputs, options, progress)
    if as_json:
        print(json.dumps(asdict(report)))
        return
    if isinstance(report, Preview):
        _print_preview(report)
    _print_report(report, "Would learn" if preview else "Learned")
    if report.id:
        how = f"DELETE /imports/{report.id}" if remote else f"redraft imports undo {report.id}"
        print(f"To take it back: {how}")


def _print_preview(preview: "Preview") -> None:
    if preview.languages:
        print(f"Languages: {', '.join(preview.languages)}")
    for column in preview.columns:
        print(f"Column {column.heading}: {column.role or 'not read'}")
    for title, rows in (("First rows:", preview.rows), ("Replaced:", preview.replacements)):
        if rows:
            print(title)
        for row in rows:
            before = "" if row.replaces is None else f", in place of {row.replaces!r}"
            print(f"  {row.source!r} -> {row.target!r} ({row.kind}{before})")


def _print_report(report: "ImportReport", verb: str) -> None:
    kinds = {
        "post-edit": report.learned - report.terms,
        "plural form": report.plurals,
        "term": report.terms,
    }
    learned = [f"{count:,} {kind}{'s' * (count > 1)}" for kind, count in kinds.items() if count]
    place = f" in workspace {', '.join(report.workspaces)}" if learned else ""
    replaced = f", {report.replaced:,} in place of another text" if report.replaced else ""
    print(f"{verb} {', '.join(learned) or 'nothing new'}{place}{replaced}.")
    for reason, count in report.reasons.items():
        print(f"Skipped {count:,}: {reason}.")
    for warning in report.warnings:
        print(f"Warning: {warning}.")
