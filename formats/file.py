"""A file to read, whether it lies on disk or came as an upload."""

import codecs
import gzip
import io
import json
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePath
from typing import Any, BinaryIO, Self

from redraft.formats.encoding import CODE_PAGES, MARK, Text
from redraft.formats.limits import TooLargeError, check_unpacked, limits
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
    # The user's word on a file that states no encoding. None if they have no way to give one.
    encoding: str | None = None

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
    def at(cls, path: Path, encoding: str | None = None) -> Self:
        content = path if path.is_file() else path.read_bytes()  # A pipe reads once.
        return cls(str(path), content, encoding)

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
        kind = self._kind()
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

    def read(self) -> bytes:
        """All of it, unpacked."""
        data = io.BytesIO()
        with self.open() as stream:
            while data.write(stream.read(1 << 20)):
                check_unpacked(self.name, data.tell())
        return data.getvalue()

    def text(self, declared: str | None = None, first_line: int = 1) -> Text:
        """All of it. `declared` is the encoding that its content or its format states."""
        data = self.read()
        stated = _marked(data) or declared
        text = "".join(self._decode(io.BytesIO(data), stated, "\n", first_line))
        # A code page that the user had to name may lack the letters of the translation.
        return Text(text.removeprefix(MARK), stated or "utf-8", MARK * text.startswith(MARK))

    def lines(self) -> Iterator[str]:
        """Each line with its line end."""
        with self.open() as stream:
            head = stream.peek()
            # Where lines end in LF, a stray CR is text: a break there would shift every later pair.
            lines = self._decode(stream, _marked(head), "\n" if b"\n" in head else "", 1)
            yield from filter(None, [next(lines, "").removeprefix(MARK)])
            yield from lines

    def _decode(self, data: BinaryIO, stated: str | None, end: str, line: int) -> Iterator[str]:
        """The one place where the bytes of a file become text. Nothing is guessed."""
        codec = stated or self.encoding or "utf-8"
        try:
            for text in io.TextIOWrapper(data, codec, newline=end):
                yield text
                line += 1
        except LookupError:
            raise self.error(f"the encoding {codec} is unknown") from None
        except UnicodeError as error:
            if isinstance(error, UnicodeDecodeError):
                line += error.object.count(b"\n", 0, error.start)
            cause = f"this is not {codec.upper()} text"
            if stated or self.encoding is None or self._kind():
                mend = ", and correct the encoding that it states" * bool(stated)
                raise self.unreadable(f"{cause}; save it as UTF-8{mend}", line) from None
            advice = f"{cause}; save it as UTF-8, or name its code page, such as {CODE_PAGES[0]},"
            raise ChoiceError(str(self.error(advice, line)), {"encoding": CODE_PAGES}) from None

    def _kind(self) -> str | None:
        with self.open() as stream:
            head = stream.peek()
        return next((kind for start, kind in _SIGNATURES.items() if head.startswith(start)), None)


def _marked(head: bytes) -> str | None:
    """The codec that a byte-order mark names. It reads the mark as a character."""
    found = json.detect_encoding(head)
    if found in ("utf-16", "utf-32"):
        return f"{found}-{'le' if head.startswith(codecs.BOM_UTF16_LE) else 'be'}"
    return None if found == "utf-8" else found.removesuffix("-sig")
