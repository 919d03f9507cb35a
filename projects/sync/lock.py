"""The lock file: for each translated file, what its strings were at the last sync.

A record is one line, in the order of the source, with empty lines between. So git merges the lock
wherever it merges the files. Where it cannot, both sides are read, and the files say which holds.
"""

import json
import re
from collections.abc import Iterable, Mapping
from typing import cast, get_args

from redraft.formats.documents.updating.records import Record, State
from redraft.text.errors import InputError

NAME = "redraft.lock"

Place = tuple[str, str]  # A language, and the path of its file.

_TITLE = "# Written by `redraft sync`. Commit it. Each line: source, translation, state, key.\n"
_HEADING = re.compile(r"^\[([\w@.+-]+)\] (.+)\n?", re.MULTILINE)
_RECORD = re.compile(rf"([0-9a-f]{{8}}|-) ([0-9a-f]{{8}}|-) ({'|'.join(get_args(State))}) (.+)")
_BASE = re.compile(r"^\|{7}.*?^={7}$", re.MULTILINE | re.DOTALL)  # Of a conflict in diff3's style.
_PLAIN = re.compile(r'[^\s"]+(?: [^\s"]+)*')


def split_lock(text: str) -> dict[Place, str]:
    """Its sections, unread. A merge may have left a file with two."""
    parts = _HEADING.split(re.sub(r"\r\n?", "\n", text))
    sections: dict[Place, str] = {}
    for lang, path, body in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
        place = lang, path.rstrip()
        sections[place] = (sections.get(place, "") + body).strip() + "\n"
    return sections


def join_lock(sections: Mapping[Place, str]) -> str:
    places = sorted(sections, key=lambda it: it[::-1])
    return _TITLE + "".join(f"\n[{lang}] {path}\n\n{sections[lang, path]}" for lang, path in places)


def read_records(section: str) -> list[Record]:
    records = []
    for line in _BASE.sub("", section).split("\n"):
        if not (line := line.strip()) or line.startswith(("#", "<" * 7, "=" * 7, ">" * 7)):
            continue
        try:
            source, target, state, name = cast(re.Match[str], _RECORD.fullmatch(line)).groups()
            name = json.loads(name) if name.startswith('"') else name
        except (AttributeError, ValueError):
            raise InputError(f"{NAME} has a broken line, {line[:80]!r}: take it out") from None
        records.append(Record(source, target, cast(State, state), name))
    return records


def write_records(records: Iterable[Record]) -> str:
    lines = (f"{it.source} {it.target} {it.state} {_quoted(it.name)}" for it in records)
    return "\n\n".join(lines) + "\n"


def _quoted(name: str) -> str:
    return name if name.isprintable() and _PLAIN.fullmatch(name) else json.dumps(name)
