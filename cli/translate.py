"""`redraft translate`: translate a file, or standard input."""

import sys
from collections.abc import Iterator
from contextlib import closing
from io import BufferedReader
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, cast

import typer
from msgspec import json

from redraft.cli.llm import LLMModelOption, LLMOption, LLMTimeoutOption, open_llm
from redraft.cli.neural import choose_drafter, choose_encoders
from redraft.cli.options import (
    EncodingOption,
    ModelOption,
    NeuralOption,
    ProcessesOption,
    SourceOption,
    StoreOption,
    TargetOption,
    UrlOption,
    WorkspaceOption,
    choose_processes,
    open_model,
    open_remote,
)
from redraft.cli.output import check_out_name, open_output, progress_bar

if TYPE_CHECKING:
    from redraft.engine.exchange.triage import Triage

_CHUNK = 1 << 16  # Bytes.

Scope = Annotated[str, typer.Option(help="Prefer the post-edits of this scope.")]


def translate(
    context: typer.Context,
    file: Annotated[
        Path | None, typer.Argument(help="A document. By default, text on standard input.")
    ] = None,
    out: Annotated[Path | None, typer.Option(help="By default standard output.")] = None,
    model: ModelOption = None,
    source: SourceOption = None,
    target: TargetOption = None,
    url: UrlOption = None,
    store: StoreOption = None,
    workspace: WorkspaceOption = "default",
    document: Scope = "",
    translator: Scope = "",
    domain: Scope = "",
    neural: NeuralOption = None,
    llm: LLMOption = None,
    llm_model: LLMModelOption = None,
    llm_timeout: LLMTimeoutOption = None,
    encoding: EncodingOption = "",
    processes: ProcessesOption = None,
    look_above: Annotated[
        float | None,
        typer.Option(
            min=0, max=1, help="The expected edit rate that needs a look. By default 0.3."
        ),
    ] = None,
    report: Annotated[
        Path | None, typer.Option(help="Gets the segments that need a look, as JSON.")
    ] = None,
) -> None:
    """Translate a document and keep its formatting, or translate text line for line."""
    from redraft.engine import Context, Engine
    from redraft.engine.exchange.files import translate_file, translate_lines
    from redraft.engine.exchange.triage import Triage
    from redraft.store.store import Store

    triage = Triage() if look_above is None else Triage(look_above)
    if file:
        check_out_name(file, out)
    if remote := open_remote(context, url, workspace):
        from redraft.cli.translate_remote import translate_remotely

        fields = {
            "source_lang": source,
            "target_lang": target,
            "document": document,
            "translator": translator,
            "domain": domain,
        }
        with closing(remote), open_output(out) as stream:
            translate_remotely(remote, file, stream, fields, encoding, triage, _warn)
        _tell(triage, report)
        return
    scopes = Context(workspace, document, translator, domain)
    loaded = open_model(model, source, target)
    drafter = choose_drafter(neural, loaded, store)
    encoders = choose_encoders(neural, drafter)
    with closing(Store(store, create=store is None)) as opened, open_output(out) as stream:
        engine = Engine(
            loaded,
            opened,
            drafter=drafter,
            llm=open_llm(llm, llm_model, llm_timeout),
            encoders=encoders,
            processes=choose_processes(processes),
        )
        if file is None or file == Path("-"):
            given = _arrivals(), "standard input", scopes, _warn, encoding, triage
            with closing(translate_lines(engine, *given)) as lines:
                for line in lines:
                    stream.write(line)
                    stream.flush()  # A program at the other end of the pipe may be waiting for it.
            _tell(triage, report)
            return
        with progress_bar("Translating") as progress:
            result = translate_file(
                engine, file.read_bytes(), str(file), scopes, progress, encoding, triage
            )
        stream.write(result.data)
    if result.warning:
        _warn(f"{file}: {result.warning}.")
    if out:
        kept = f"; kept {result.kept:,} that had a target" if result.kept else ""
        typer.echo(f"Segments translated: {result.translated:,}{kept}.", err=True)
    _tell(triage, report)


def _arrivals() -> Iterator[bytes]:
    """The whole lines of standard input that have come, which can then share their batches."""
    stream = cast(BufferedReader, sys.stdin.buffer)
    while chunk := stream.read1(_CHUNK):
        yield chunk if chunk.endswith(b"\n") else chunk + stream.readline()


def _tell(triage: "Triage", report: Path | None) -> None:
    if summary := triage.summary():
        typer.echo(summary, err=True)
    if report:
        with open_output(report) as stream:
            stream.write(json.format(json.encode(triage.worst_first())) + b"\n")


def _warn(warning: str) -> None:
    typer.echo(f"Warning: {warning}", err=True)
