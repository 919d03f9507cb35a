"""Trados's translation memories, which are SQLite databases.

Each row is rebuilt as the unit that Trados would export to TMX, so that the two are read alike.
"""

import re
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from lxml import etree

from redraft.formats.file import File
from redraft.formats.languages import Languages
from redraft.formats.memories.tmx import read_units
from redraft.formats.unit import Unit
from redraft.formats.xml import UNWRITABLE, XML_LANG, Element, append_text, parse_snippet

_SIGNATURE = b"SQLite format 3\0"
_UNITS = """
SELECT u.id, m.source_language, u.source_segment, m.target_language, u.target_segment, u.flags,
       u.creation_date, u.creation_user, u.change_date, u.change_user
FROM translation_units u JOIN translation_memories m ON m.id = u.translation_memory_id ORDER BY u.id
"""
_FIELDS = {
    "string_attributes": """
        SELECT s.translation_unit_id, a.name, s.value
        FROM string_attributes s JOIN attributes a ON a.id = s.attribute_id""",
    "picklist_attributes": """
        SELECT p.translation_unit_id, a.name, v.value FROM picklist_attributes p
        JOIN picklist_values v ON v.id = p.picklist_value_id
        JOIN attributes a ON a.id = v.attribute_id""",
}
# The third byte of a unit's flags is its status. The others are confirmed, or have none.
_UNCONFIRMED = {1: "Draft", 3: "RejectedTranslation", 5: "RejectedSignOff"}
_CONTROL = re.compile(r"&#x(?:[0-8BCEF]|1[0-9A-F]|FFF[EF]);")  # .NET writes these. XML has none.


def read_sdltm(file: File, languages: Languages, skipped: Counter[str]) -> Iterator[Unit]:
    try:
        with closing(_connect(file)) as database:
            yield from read_units(_units(file, database), languages, skipped, origins=True)
    except sqlite3.Error as error:
        raise file.error(f"is a damaged Trados memory: {error}") from None


def _connect(file: File) -> sqlite3.Connection:
    with file.open() as stream:
        if stream.read(len(_SIGNATURE)) != _SIGNATURE:
            raise file.error("is no Trados memory, or is encrypted; export it as TMX")
    if isinstance(file.content, Path) and not file.is_packed:
        address = f"{file.content.resolve().as_uri()}?immutable=1"  # Nothing is written beside it.
        return sqlite3.connect(address, uri=True, check_same_thread=False)
    data, database = bytearray(file.read()), sqlite3.connect(":memory:", check_same_thread=False)
    data[18:20] = b"\1\1"  # A database in memory cannot have a write-ahead log.
    database.deserialize(data)
    return database


def _units(file: File, database: sqlite3.Connection) -> Iterator[Element]:
    # A view under one of these names could compute rows without end.
    kinds = dict(database.execute("SELECT lower(name), type FROM sqlite_master"))
    if {kinds.get("translation_units"), kinds.get("translation_memories")} != {"table"}:
        raise file.error("is another program's database, not a Trados memory")
    fields = defaultdict(list)
    for table, query in _FIELDS.items():
        used = re.findall(r"(?:FROM|JOIN) (\w+)", query)
        if table in kinds and all(kinds.get(name) == "table" for name in used):
            for unit, name, value in database.execute(query):
                fields[unit].append((f"x-{name}:MultipleString", value))
    for id, *sides, flags, created, creator, changed, changer in database.execute(_UNITS):
        marks = {"creationdate": _time(created), "creationid": creator}
        marks |= {"changedate": _time(changed), "changeid": changer}
        tu = etree.Element("tu", {name: _writable(it) for name, it in marks.items() if it})
        level = _UNCONFIRMED.get(flags >> 16 & 0xFF) if isinstance(flags, int) else None
        for name, value in [*fields.get(id, ()), *[("x-ConfirmationLevel", level)] * bool(level)]:
            etree.SubElement(tu, "prop", type=_writable(name)).text = _writable(value)
        for lang, segment in (sides[:2], sides[2:]):
            seg = etree.SubElement(etree.SubElement(tu, "tuv", {XML_LANG: _writable(lang)}), "seg")
            try:
                _fill(seg, parse_snippet(_CONTROL.sub("", str(segment or "<Segment/>"))))
            except etree.XMLSyntaxError:
                raise file.error(f"is a damaged Trados memory: unit {id} cannot be read") from None
        yield tu


def _fill(seg: Element, segment: Element) -> None:
    """`Anchor` ties a tag's end to its start, and `AlignmentAnchor` a tag to its translation."""
    for item in segment.iterfind("{*}Elements/*"):
        kind, anchor = item.findtext("{*}Type"), item.findtext("{*}Anchor", "")
        twin = item.findtext("{*}AlignmentAnchor", "0")
        code = {"x": twin if twin != "0" else item.findtext("{*}TagID", anchor)}
        if kind is None:
            append_text(seg, item.findtext("{*}Value", ""))
        elif kind == "Start":
            etree.SubElement(seg, "bpt", code, i=anchor)
        elif kind == "End":
            etree.SubElement(seg, "ept", i=anchor)
        else:
            etree.SubElement(seg, "ph", code)


def _time(stored: object) -> str:
    """`2016-08-18 09:29:10`, which is in UTC, as TMX writes it."""
    digits = re.sub(r"\D", "", str(stored))
    return f"{digits[:8]}T{digits[8:14]}Z" if len(digits) >= 14 else ""


def _writable(value: object) -> str:
    return UNWRITABLE.sub("", str(value))
