"""Reads the streams that `simulate` and `tune` replay."""

from collections import Counter
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

import typer

if TYPE_CHECKING:
    from redraft.engine.simulation import Row


def read_rows(path: Path, source_lang: str, target_lang: str, limit: int | None) -> list["Row"]:
    from redraft.engine.simulation import Row
    from redraft.formats.corpus import read_stream
    from redraft.store.records import Context

    skipped: Counter[str] = Counter()
    units = islice(read_stream(path, source_lang, target_lang, skipped), limit)
    rows = [
        Row(
            u.source,
            u.target,
            Context(document=u.document, translator=u.translator, domain=u.domain),
        )
        for u in units
    ]
    report_skipped(skipped, f"{path}: ")
    return rows


def report_skipped(skipped: Counter[str], where: str = "") -> None:
    for reason, count in skipped.most_common():
        typer.echo(f"{where}skipped {count:,}: {reason}", err=True)
