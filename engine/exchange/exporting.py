"""Writing a store's contents as a file."""

from collections.abc import Iterator
from dataclasses import asdict
from enum import StrEnum

from redraft.engine.exchange.backup import write_backup
from redraft.formats.memories.table import write_table
from redraft.formats.memories.tmx import write_tmx
from redraft.formats.unit import Unit
from redraft.store.store import Store
from redraft.text.errors import InputError


class ExportFormat(StrEnum):
    TMX = "tmx"
    TSV = "tsv"
    CSV = "csv"
    JSONL = "jsonl"


def export(
    store: Store, format: ExportFormat, workspace: str | None = None, *, glossary: bool = False
) -> Iterator[bytes]:
    """One workspace, or all. JSON Lines holds everything; the others post-edits, or else terms."""
    if format is ExportFormat.JSONL:
        if glossary:
            raise InputError("a backup always holds the terms too; export them alone as csv or tsv")
        return write_backup(store, workspace)
    units = _terms(store, workspace) if glossary else _postedits(store, workspace)
    if format is ExportFormat.TMX:
        return write_tmx(units)
    return write_table(units, "\t" if format is ExportFormat.TSV else ",")


def _postedits(store: Store, workspace: str | None) -> Iterator[Unit]:
    for postedit, _ in store.iter_postedits(workspace):
        yield Unit(
            postedit.source,
            postedit.target,
            id=postedit.id,
            source_lang=postedit.source_lang,
            target_lang=postedit.target_lang,
            **asdict(postedit.context),
        )


def _terms(store: Store, workspace: str | None) -> Iterator[Unit]:
    for term in store.iter_terms(workspace):
        if not term.forbidden:
            yield Unit(
                term.source,
                term.target,
                workspace=term.workspace,
                id=term.id,
                source_lang=term.source_lang,
                target_lang=term.target_lang,
            )
