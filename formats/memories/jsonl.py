"""JSON Lines: Redraft's backups, and corpora with one object a line."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import Any

from pydantic_core import from_json

from redraft.formats.detection import format_by_name
from redraft.formats.file import File
from redraft.formats.languages import Languages
from redraft.formats.unit import OTHER_LANGUAGES, UNCONFIRMED, Unit

BACKUP_KEY = "redraft_backup"  # On each line of a backup; its value is the format's version.


def read_jsonl(file: File, languages: Languages, skipped: Counter[str]) -> Iterator[Unit]:
    for line, record in read_records(file):
        if record.get("kind") == "preference" and BACKUP_KEY in record:
            continue
        texts = _texts(record, languages)
        if texts is None:
            wanted = f"source and target, or {languages.source} and {languages.target}"
            raise file.error(f"needs text under the keys {wanted}", line)
        if not (pair := languages.pick(texts)):
            skipped[OTHER_LANGUAGES] += 1
            continue
        if record.get("fuzzy") is True:
            skipped[UNCONFIRMED] += 1
            continue
        unit = Unit(texts[pair[0]], texts[pair[1]], line=line, term=record.get("kind") == "term")
        unit.status = "forbidden" if record.get("forbidden") is True else ""
        scopes = {name: record.get(name) for name in ("document", "translator", "domain")}
        unit.describe({k: v for k, v in scopes.items() if isinstance(v, str)}, reverse=False)
        yield unit


def is_backup(file: File) -> bool:
    records = read_records(file) if format_by_name(file) == "JSONL" else ()
    return any(BACKUP_KEY in record for _, record in islice(records, 1))


def read_records(file: File) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each line's number and object."""
    for line, text in enumerate(file.lines(), 1):
        if not text.strip():
            continue
        try:
            record = from_json(text, allow_inf_nan=False)  # Unlike `json`, refuses half an emoji.
        except ValueError as error:
            cause = str(error).partition(" at line")[0]
            raise file.error(f"broken or incomplete JSON: {cause}", line) from None
        if not isinstance(record, dict):
            raise file.error("each line must be one JSON object", line)
        yield line, record


def _texts(record: dict[str, Any], languages: Languages) -> dict[str, str] | None:
    """A record's text in each language."""
    record = {key.strip().lower(): value for key, value in record.items()}
    if "source" in record and "target" in record:
        texts = {
            str(record.get("source_lang") or languages.source): record["source"] or "",
            str(record.get("target_lang") or languages.target): record["target"] or "",
        }
    else:
        nested = record.get("translation")  # As in Hugging Face's data sets.
        fields = nested if isinstance(nested, dict) else record
        texts = {
            code: value or ""
            for key, value in fields.items()
            if isinstance(value, str | None) and (code := languages.named(key))
        }
    return texts if texts and all(isinstance(text, str) for text in texts.values()) else None
