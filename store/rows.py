"""From a record to the row that holds it, and back."""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import fields
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any

import sqlalchemy as sa

from redraft.store import schema
from redraft.store.records import Context, Kind, PostEdit, Preference, Record, Term
from redraft.store.terms import headword, is_in_capitals

_context = lru_cache(Context)  # Rows come in runs of one document, and can share theirs.
_POSTEDIT_COLUMNS = schema.postedits.c.keys()


def to_postedit(row: Sequence[Any]) -> PostEdit:
    _, workspace, id, source_lang, target_lang, source, target = row[:7]
    msgctxt, neighbours, *review, form = row[-5:]
    context = _context(workspace, *row[7:10], msgctxt or "", neighbours or "", form or "")
    return PostEdit(id, source_lang, target_lang, source, target, context, *row[10:-5], *review)


def to_postedits(rows: Sequence[Sequence[Any]]) -> list[PostEdit]:
    """As `to_postedit`, several times more quickly, for a restart that reads every row.

    A frozen dataclass is slow to construct. So this fills the slots itself, one field of all
    post-edits at a time, and does not check again what was checked before it was stored.
    """
    columns = dict(zip(_POSTEDIT_COLUMNS, zip(*rows, strict=True), strict=False))
    if not columns:
        return []
    scopes = ([name or "" for name in columns[field]] for field in Context.__dataclass_fields__)
    columns["context"] = tuple(map(_context, *scopes))
    postedits = [object.__new__(PostEdit) for _ in rows]
    for field in fields(PostEdit):
        deque(map(getattr(PostEdit, field.name).__set__, postedits, columns[field.name]), maxlen=0)
    return postedits


def to_term(row: Sequence[Any]) -> Term:
    _, workspace, id, source_lang, target_lang, source, target = row[:7]
    forbidden, untranslatable, variants, note, match_case, created = row[7:13]
    domain, sense, synonyms, gender, part_of_speech, enforced, _ = row[13:]
    return Term(
        *(id, source_lang, target_lang, source, target, workspace),
        forbidden=bool(forbidden),
        untranslatable=bool(untranslatable),
        variants=tuple(variants or ()),
        note=note or "",
        match_case=is_in_capitals(source) if match_case is None else match_case,
        created=created,
        domain=domain or "",
        sense=sense or 1,
        synonyms=tuple(synonyms or ()),
        gender=gender or "",
        part_of_speech=part_of_speech or "",
        enforced=enforced is None or bool(enforced),
    )


def to_preference(row: Sequence[Any]) -> Preference:
    _, workspace, _, source_lang, target_lang, name, value = row
    return Preference(source_lang, target_lang, name, value, workspace)


TABLES: dict[Kind, sa.Table] = {
    "postedit": schema.postedits,
    "term": schema.terms,
    "preference": schema.preferences,
}
TO_RECORD: dict[Kind, Callable[[Sequence[Any]], Record]] = {
    "postedit": to_postedit,
    "term": to_term,
    "preference": to_preference,
}


def to_row(record: Record, sequence: int) -> dict[str, Any]:
    row = {"sequence": sequence, "id": record.id, **_fields(record)}
    if isinstance(record, PostEdit):
        row.update(_fields(row.pop("context")))
    if isinstance(record, Term):
        row["headword"] = headword(record)
    if not isinstance(record, Preference):
        row["created"] = record.created or datetime.now(UTC)
    return row


def _fields(record: Record | Context) -> dict[str, Any]:
    return {name: getattr(record, name) for name in record.__dataclass_fields__}
