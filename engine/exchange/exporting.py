"""Writing a store's contents as a file."""

from collections.abc import Iterator
from dataclasses import asdict
from enum import StrEnum

from redraft.engine.exchange.backup import write_backup
from redraft.formats.memories.table import write_table
from redraft.formats.memories.tbx import write_tbx
from redraft.formats.memories.tmx import write_tmx
from redraft.formats.unit import Unit
from redraft.store.store import Store
from redraft.text.errors import InputError

_SCOPES = "workspace", "document", "translator", "domain", "msgctxt", "plural_form"


class ExportFormat(StrEnum):
    TMX = "tmx"
    TBX = "tbx"
    TSV = "tsv"
    CSV = "csv"
    JSONL = "jsonl"


def export(
    store: Store, format: ExportFormat, workspace: str | None = None, *, glossary: bool = False
) -> Iterator[bytes]:
    """One workspace, or all. JSON Lines holds everything, TBX terms, and the others either."""
    if format is ExportFormat.JSONL:
        if glossary:
            raise InputError("a backup always holds the terms too; export them alone as tbx or csv")
        return write_backup(store, workspace)
    if format is ExportFormat.TBX:
        return write_tbx(_terms(store, workspace))
    units = _terms(store, workspace) if glossary else _postedits(store, workspace)
    if format is ExportFormat.TMX:
        # TMX cannot say that a pair is forbidden, so other tools would use it.
        return write_tmx(unit for unit in units if unit.status != "forbidden")
    return write_table(units, "\t" if format is ExportFormat.TSV else ",", terms=glossary)


def _postedits(store: Store, workspace: str | None) -> Iterator[Unit]:
    for postedit, _ in store.iter_postedits(workspace):
        yield Unit(
            postedit.source,
            postedit.target,
            id=postedit.id,
            changed=postedit.created,
            origin=postedit.origin or "",
            source_lang=postedit.source_lang,
            target_lang=postedit.target_lang,
            **{name: getattr(postedit.context, name) for name in _SCOPES},
        )


def _terms(store: Store, workspace: str | None) -> Iterator[Unit]:
    for term in store.iter_terms(workspace):
        values = asdict(term)
        flags = [status for status in ("forbidden", "untranslatable") if values.pop(status)]
        values["status"], values["changed"] = "".join(flags), values.pop("created")
        yield Unit(**values)
