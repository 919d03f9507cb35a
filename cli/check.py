"""`redraft check`: list the faults of a translated file, so that a build can stop at them."""

import json
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Annotated, get_args

import typer

from redraft.cli.options import (
    EncodingOption,
    ModelOption,
    SourceOption,
    StoreOption,
    TargetOption,
    WorkspaceOption,
    open_model,
)
from redraft.text.errors import InputError


def check(
    file: Annotated[Path, typer.Argument(help="XLIFF, PO, TMX or any other translated file.")],
    original: Annotated[
        Path | None, typer.Option(help="The source of a file that holds only the translation.")
    ] = None,
    model: ModelOption = None,
    source: SourceOption = None,
    target: TargetOption = None,
    store: StoreOption = None,
    workspace: WorkspaceOption = "default",
    skip: Annotated[
        list[str] | None, typer.Option(help="A check to leave out, such as spelling. Repeatable.")
    ] = None,
    neural: Annotated[
        str | None,
        typer.Option(
            envvar="REDRAFT_NEURAL",
            help="auto fetches the encoder that finds omissions, and none does without it.",
        ),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the findings as JSON.")] = False,
    encoding: EncodingOption = "",
) -> None:
    """Check tags, numbers, terms, omissions and more. Exits with 1 if anything is found."""
    from redraft.engine import Engine
    from redraft.formats.file import File
    from redraft.neural import AUTO, NONE
    from redraft.neural.encoders.loading import NO_ENCODERS, open_aligner
    from redraft.projects.checks.checker import Checker
    from redraft.projects.checks.files import read_beside, read_translations
    from redraft.projects.checks.finding import Check
    from redraft.projects.checks.terms import demands, stored_glossary
    from redraft.store.dismissals import Dismissals
    from redraft.store.store import Store

    if unknown := set(skip or ()).difference(get_args(Check)):
        raise InputError(f"there is no check {min(unknown)}: name {', '.join(get_args(Check))}")
    loaded = open_model(model, source, target)
    languages = loaded.languages
    if original:
        segments = read_beside(File.at(file, encoding), File.at(original, encoding), languages)
    else:
        segments = read_translations(File.at(file, encoding), languages)
    if not segments:
        raise InputError(f"{file}: holds no text to check")
    if not any(segment.source for segment in segments):
        typer.echo(f"{file} has no source text, which most checks need: give --original.", err=True)
    encoders = NO_ENCODERS if neural == NONE else open_aligner(download=neural == AUTO)
    meaning = Engine(loaded, encoders=encoders).check  # It needs no post-edits.
    with closing(Store(store, create=store is None)) as opened:
        terms = partial(demands, stored_glossary(opened, workspace, languages))
        by_segment = list(Checker(languages, terms, skip or (), meaning).check_all(segments))
        ids = [finding.id for findings in by_segment for finding in findings]
        dismissed = Dismissals(opened.database, workspace).among(ids)
    found = [
        {"segment": number, "check": finding.check, "message": finding.message}
        | ({"key": segment.key} if segment.key else {})
        for number, (segment, findings) in enumerate(zip(segments, by_segment, strict=True), 1)
        for finding in findings
        if finding.id not in dismissed
    ]
    if as_json:
        typer.echo(json.dumps(found))
    else:
        for each in found:
            place = each.get("key") or f"segment {each['segment']}"
            typer.echo(f"{file}: {place}: {each['check']}: {each['message']}")
        typer.echo(f"Segments checked: {len(segments):,}. Findings: {len(found):,}.", err=True)
    raise typer.Exit(1 if found else 0)
