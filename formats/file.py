"""A file to read, whether it lies on disk or came as an upload."""

import gzip
import io
import json
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePath
from typing import Any, Self

from redraft.formats.limits import TooLargeError, limits
from redraft.text.errors import InputError

_MOST_PACKED = 1032  # gzip packs no more bytes than this into one.
_SIGNATURES = {
    b"\x89PNG": "a PNG image",
    b"\xff\xd8\xff": "a JPEG image",
    b"GIF8": "a GIF image",
    b"%PDF": "a PDF file",
    b"PK\x03\x04": "a ZIP archive or an Office file",
    b"\xd0\xcf\x11\xe0": "an old or password-protected Office file",
    b"\x1f\x8b": "packed with gzip (its name should end in .gz)",
    b"SQLite format": "a database, such as a Trados memory",
    b"\xde\x12\x04\x95": "a compiled gettext catalogue",
}


class ChoiceError(InputError):
    """A file can be read in several ways. `choices` has the values that each option may take."""

    def __init__(self, question: str, choices: dict[str, list[str]]) -> None:
        super().__init__(question, choices)
        self.question, self.choices = question, choices

    def __str__(self) -> str:
        return f"{self.question} with {' and '.join(self.choices)}"


@dataclass(frozen=True, slots=True)
class File:
    """Can be read any number of times, so that it is checked before anything of it is stored."""

    name: str
    content: Path | bytes

    def __post_init__(self) -> None:
        """Unpacking is quick beside reading, so a file past the limit is refused unread."""
        limit = limits().unpacked_bytes
        if (
            self.is_packed
            and isinstance(self.content, bytes)
            and len(self.content) > limit // _MOST_PACKED
        ):
            with self.open() as stream:
                while stream.read(1 << 20):
                    if stream.tell() > limit:
                        raise TooLargeError(self.name, limit)

    @classmethod
    def at(cls, path: Path) -> Self:
        return cls(str(path), path if path.is_file() else path.read_bytes())  # A pipe reads once.

    @property
    def is_packed(self) -> bool:
        return self.name.lower().endswith(".gz")

    @property
    def suffix(self) -> str:
        return PurePath(self.name.lower().removesuffix(".gz")).suffix

    def error(self, cause: str, line: int | None = None) -> InputError:
        return InputError(f"{self.name}, line {line}: {cause}" if line else f"{self.name}: {cause}")

    def unreadable(self, cause: str, line: int | None = None) -> InputError:
        """As `error`, but a file that is no text at all is called what it is, whatever its name."""
        with self.open() as stream:
            head = stream.peek()
        kind = next((kind for start, kind in _SIGNATURES.items() if head.startswith(start)), None)
        return self.error(f"is {kind}, not text") if kind else self.error(cause, line)

    @contextmanager
    def at_line(self, line: int) -> Iterator[None]:
        """Adds the place to any InputError raised within."""
        try:
            yield
        except InputError as error:
            raise self.error(str(error), line) from None

    @contextmanager
    def open(self) -> Iterator["io.BufferedReader[Any]"]:
        raw = (
            self.content.open("rb") if isinstance(self.content, Path) else io.BytesIO(self.content)
        )
        try:
            with (
                raw,
                io.BufferedReader(gzip.open(raw) if self.is_packed else raw, 1 << 16) as stream,
            ):
                yield stream
        except (gzip.BadGzipFile, EOFError, zlib.error) as error:
            raise self.error(f"cannot be unpacked: {error}") from None

    def lines(self) -> Iterator[str]:
        """Each line with its line end, from UTF-8 or from what a byte-order mark names."""
        with self.open() as stream:
            head = stream.peek()
            # Where lines end in LF, a stray CR is text: a break there would shift every later pair.
            newline = "\n" if b"\n" in head else ""
            done = 0
            try:
                for line in io.TextIOWrapper(stream, json.detect_encoding(head), newline=newline):
                    done += 1
                    yield line
            except UnicodeDecodeError as error:
                number = done + error.object.count(b"\n", 0, error.start) + 1
                raise self.unreadable("this is not UTF-8 text; save it as UTF-8", number) from None
