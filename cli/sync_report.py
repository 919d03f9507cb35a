"""What a sync has to say, for a person or for a CI system."""

import hashlib
import json
from collections.abc import Mapping
from typing import Literal

import typer

from redraft.projects.sync.job import Note

Format = Literal["text", "github", "gitlab", "json"]

_SEVERITIES = {"error": "major", "warning": "minor", "notice": "info"}


class Report:
    def __init__(self, format: Format) -> None:
        self._format = format
        self._items: list[dict[str, object]] = []
        self.errors = 0

    def counts(self, path: str, counts: Mapping[str, int]) -> None:
        if counts:
            typer.echo(f"{path}: {', '.join(f'{n:,} {it}' for it, n in counts.items())}.", err=True)

    def note(self, path: str, note: Note) -> None:
        self.errors += note.level == "error"
        text = ": ".join(filter(None, [note.key, note.kind, note.message]))
        if self._format == "text":
            typer.echo(_one_line(f"{path}:{note.line or 1}: {note.level}: {text}"))
        elif self._format == "github":
            place = f"file={_property(path)},line={note.line or 1},title={_property(note.kind)}"
            typer.echo(f"::{note.level} {place}::{_escaped(f'{path}: {text}')}")
        elif self._format == "gitlab":
            self._items.append(
                {
                    "description": text,
                    "check_name": note.kind,
                    "fingerprint": hashlib.sha256(f"{path} {text}".encode()).hexdigest(),
                    "severity": _SEVERITIES[note.level],
                    "location": {"path": path, "lines": {"begin": note.line or 1}},
                }
            )
        else:
            self._items.append(
                {
                    "file": path,
                    "line": note.line or None,
                    "key": note.key,
                    "level": note.level,
                    "kind": note.kind,
                    "message": note.message,
                }
            )

    def close(self) -> None:
        if self._format in ("gitlab", "json"):
            typer.echo(json.dumps(self._items))


def _one_line(text: str) -> str:
    """A key may hold a line break, after which a CI system would read it as a command."""
    return "".join(it if it.isprintable() else repr(it)[1:-1] for it in text)


def _escaped(text: str) -> str:
    return text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A")


def _property(text: str) -> str:
    return _escaped(text).replace(":", "%3A").replace(",", "%2C")
