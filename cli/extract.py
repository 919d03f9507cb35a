"""`redraft extract`: a document as XLIFF, for a translator who works in another tool."""

from pathlib import Path
from typing import Annotated

import typer

from redraft.cli.options import EncodingOption
from redraft.cli.output import open_output


def extract(
    file: Annotated[Path, typer.Argument(help="A document in any format that can be translated.")],
    source: Annotated[str, typer.Option(envvar="REDRAFT_SOURCE", help="Its language, such as en.")],
    target: Annotated[str, typer.Option(envvar="REDRAFT_TARGET", help="The target, such as de.")],
    out: Annotated[Path | None, typer.Option(help="By default standard output.")] = None,
    encoding: EncodingOption = "",
) -> None:
    """Write a document's text as XLIFF 1.2, with its formatting as inline codes."""
    from redraft.formats.documents import job
    from redraft.formats.file import File

    data, count = job.extract(File.at(file, encoding), source, target)
    with open_output(out) as stream:
        stream.write(data)
    if out:
        typer.echo(f"Segments extracted: {count:,}.", err=True)
