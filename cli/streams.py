"""Reads the streams that `simulate` and `tune` replay."""

from collections import Counter
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

import typer

if TYPE_CHECKING:
    from redraft.engine.offline.simulation import Row


def read_rows(path: Path, source_lang: str, target_lang: str, limit: int | None) -> list["Row"]:
    """Checked as post-edits are, so that a fault shows before any long work, and with its line."""
    from redraft.engine.offline.simulation import Row
    from redraft.formats.file import File
    from redraft.formats.memories.corpus import read_stream
    from redraft.store.records import Context, check_text

    skipped: Counter[str] = Counter()
    rows, place = [], File(str(path), path)
    for unit in islice(read_stream(path, source_lang, target_lang, skipped), limit):
        with place.at_line(unit.line):
            texts = check_text(unit.source, "the source"), check_text(unit.target, "the target")
            context = Context(
                document=unit.document, translator=unit.translator, domain=unit.domain
            )
        rows.append(Row(*texts, context))
    report_skipped(skipped, f"{path}: ")
    return rows


def report_skipped(skipped: Counter[str], where: str = "") -> None:
    for reason, count in skipped.most_common():
        typer.echo(f"{where}skipped {count:,}: {reason}", err=True)
