"""`redraft merge`: put the translations of an extracted job into its document."""

from pathlib import Path
from typing import Annotated

import typer

from redraft.cli.options import EncodingOption
from redraft.cli.output import check_out_name, open_output


def merge(
    file: Annotated[Path, typer.Argument(help="The document that the job was extracted from.")],
    job: Annotated[Path, typer.Argument(help="The XLIFF from `redraft extract`, translated.")],
    out: Annotated[Path | None, typer.Option(help="By default standard output.")] = None,
    encoding: EncodingOption = "",
) -> None:
    """Write a document with a job's targets in it. A segment without one keeps its source."""
    from redraft.formats.documents.job import merge
    from redraft.formats.file import File

    check_out_name(file, out)
    data, merged, untranslated = merge(File.at(file, encoding), File.at(job))
    with open_output(out) as stream:
        stream.write(data)
    left = f"; {untranslated:,} had no target" if untranslated else ""
    typer.echo(f"Segments merged: {merged:,}{left}.", err=True)
