"""`redraft import`: learn memories, glossaries and backups."""

import gc
import json
from contextlib import closing
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from redraft.cli.options import ModelOption, SourceOption, StoreOption, TargetOption, open_model
from redraft.cli.output import progress_bar
from redraft.cli.serve import DEFAULT_STORE

Scope = Annotated[str | None, typer.Option(help="Give the post-edits this scope.")]


def import_(
    files: Annotated[
        list[Path],
        typer.Argument(help="TMX, XLIFF, PO, TBX, CSV, TSV, xlsx, JSON Lines or line-aligned."),
    ],
    model: ModelOption = None,
    source: SourceOption = None,
    target: TargetOption = None,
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
    as_json: Annotated[bool, typer.Option("--json", help="Print the counts as JSON.")] = False,
) -> None:
    """Learn the confirmed translations in files. Importing one again adds only what is new.

    Beside --model, --source and --target choose among a file's regional variants.
    """
    from redraft.engine.exchange.importing import ImportOptions, import_files
    from redraft.engine.replica import Replica
    from redraft.formats.file import File
    from redraft.store.store import Store

    gc.set_threshold(100_000)  # At the default, collections take 7% of the time and free little.
    inputs = [File.at(path) for path in files]
    loaded = open_model(model, source, target)
    options = ImportOptions(glossary, workspace, document, translator, domain, source, target)
    with closing(Store(store or DEFAULT_STORE)) as opened, progress_bar("Importing") as progress:
        report = import_files(Replica.for_import(loaded, opened), inputs, options, progress)
    if as_json:
        print(json.dumps(asdict(report)))
        return
    kinds = {
        "post-edit": report.learned - report.terms,
        "plural form": report.plurals,
        "term": report.terms,
    }
    learned = [f"{count:,} {kind}{'s' * (count > 1)}" for kind, count in kinds.items() if count]
    place = f" in workspace {', '.join(report.workspaces)}" if learned else ""
    print(f"Learned {', '.join(learned) or 'nothing new'}{place}.")
    for reason, count in report.reasons.items():
        print(f"Skipped {count:,}: {reason}.")
