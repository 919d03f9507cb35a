"""A document that is a ZIP archive of parts, as office files and EPUB books are."""

import posixpath
from abc import abstractmethod
from urllib.parse import unquote

from redraft.formats.archive import Archive
from redraft.formats.documents.core.monolingual import Monolingual
from redraft.formats.documents.core.skeleton import Skeleton
from redraft.formats.documents.core.xml_patches import declared_encoding
from redraft.formats.file import File

_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"  # Office keeps both old and encrypted files in this container.


class Package(Monolingual):
    """The parts that hold no text are copied as they are, in their order."""

    def __init__(self, file: File, source_lang: str, target_lang: str) -> None:
        super().__init__(file, source_lang, target_lang)
        self._parts: dict[str, Skeleton] = {}
        with file.open() as stream:
            if stream.peek().startswith(_COMPOUND_FILE):
                cause = "has a password, or is in an old format"
                raise file.error(f"{cause}; save it as plain {self.extensions[0]}")
        self.archive = Archive(file, f"{self.name} file")
        self._read()
        self.archive.check()

    @abstractmethod
    def _read(self) -> None:
        """Add the text units of the parts."""

    def has(self, name: str) -> bool:
        return self.archive.has(name)

    def peek(self, name: str) -> Skeleton:
        """A part that is only read."""
        part = self.archive.part(name)
        return Skeleton(part, self.units, declared_encoding(part.read()))

    def part(self, name: str) -> Skeleton:
        """A part that is written back with its patches."""
        return self._parts.setdefault(name.lower(), self.peek(name))

    def _write(self) -> bytes:
        return self.archive.write({name: part.write() for name, part in self._parts.items()})


def resolve(part: str, reference: str) -> str:
    """The name of the part that a reference in another part means."""
    path = posixpath.join("/", posixpath.dirname(part), unquote(reference))
    return posixpath.normpath(path).lstrip("/")
