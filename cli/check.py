"""`redraft check`: list the faults of a translated file, so that a build can stop at them."""

import json
from collections.abc import Collection
from contextlib import closing
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, get_args

import typer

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
from redraft.formats.file import File
from redraft.text.errors import InputError

if TYPE_CHECKING:
    from redraft.engine import Model
    from redraft.projects.checks.files import Checked


def check(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(help="XLIFF, PO, TMX or any other translated file.")],
    original: Annotated[
        Path | None, typer.Option(help="The source of a file that holds only the translation.")
    ] = None,
    model: ModelOption = None,
    source: SourceOption = None,
    target: TargetOption = None,
    url: UrlOption = None,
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
    from redraft.projects.checks.finding import Check

    if unknown := set(skip or ()).difference(get_args(Check)):
        raise InputError(f"there is no check {min(unknown)}: name {', '.join(get_args(Check))}")
    if remote := open_remote(context, url, workspace):
        fields = {"source_lang": source, "target_lang": target, "skip": skip, "encoding": encoding}
        files = uploads("file", [file]) + uploads("original", [original] if original else [])
        with closing(remote):
            checked = remote.json("POST", "/check/file", data=fields, files=files)
    else:
        opened = File.at(file, encoding), File.at(original, encoding) if original else None
        checked = asdict(
            _check(*opened, open_model(model, source, target), store, workspace, skip or (), neural)
        )
    if not checked["has_sources"]:
        typer.echo(f"{file} has no source text, which most checks need: give --original.", err=True)
    found = checked["findings"]
    if as_json:
        typer.echo(json.dumps(found))
    else:
        for each in found:
            place = each.get("key") or f"segment {each['segment']}"
            typer.echo(f"{file}: {place}: {each['check']}: {each['message']}")
        typer.echo(
            f"Segments checked: {checked['segments']:,}. Findings: {len(found):,}.", err=True
        )
    raise typer.Exit(1 if found else 0)


def _check(
    file: File,
    original: File | None,
    model: "Model",
    store: str | None,
    workspace: str,
    skip: Collection[str],
    neural: str | None,
) -> "Checked":
    from redraft.engine import Engine
    from redraft.neural import AUTO, NONE
    from redraft.neural.encoders.loading import NO_ENCODERS, open_aligner
    from redraft.projects.checks.checker import Checker
    from redraft.projects.checks.files import check_file
    from redraft.projects.checks.terms import demands, stored_glossary
    from redraft.store.dismissals import Dismissals
    from redraft.store.store import Store

    encoders = NO_ENCODERS if neural == NONE else open_aligner(download=neural == AUTO)
    meaning = Engine(model, encoders=encoders).check  # It needs no post-edits.
    with closing(Store(store, create=store is None)) as opened:
        terms = partial(demands, stored_glossary(opened, workspace, model.languages))
        checker = Checker(model.languages, terms, skip, meaning)
        return check_file(
            file, original, model.languages, checker, Dismissals(opened.database, workspace)
        )
