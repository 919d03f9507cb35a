"""A document that is a ZIP archive of parts, as office files and EPUB books are."""

import io
import posixpath
import shutil
import zipfile
import zlib
from abc import abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from urllib.parse import unquote

from redraft.formats.documents.core.monolingual import Monolingual
from redraft.formats.documents.core.skeleton import Skeleton
from redraft.formats.documents.core.xml_patches import declared_encoding
from redraft.formats.file import File
from redraft.formats.limits import check_unpacked

_PARTS_LIMIT = 50_000
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"  # Office keeps both old and encrypted files in this container.


class Package(Monolingual):
    """The parts that hold no text are copied as they are, in their order."""

    def __init__(self, file: File, source_lang: str, target_lang: str) -> None:
        super().__init__(file, source_lang, target_lang)
        self._parts: dict[str, Skeleton] = {}
        data = file.read()
        if data.startswith(_COMPOUND_FILE):
            cause = f"has a password, or is in an old format; save it as plain {self.extensions[0]}"
            raise file.error(cause)
        with self._unpacking():
            self._archive = zipfile.ZipFile(io.BytesIO(data))
            members = self._archive.infolist()
            # A member is never read beyond the size that it states.
            check_unpacked(file.name, sum(member.file_size for member in members))
            if len(members) > _PARTS_LIMIT:
                raise file.error(f"has over {_PARTS_LIMIT:,} parts")
            self.names = {member.filename.lower(): member.filename for member in members}
            self._read()
            # Otherwise a damaged picture would show only at the download, when the work is done.
            if damaged := self._archive.testzip():
                raise file.error(f"is damaged: its part {damaged} cannot be unpacked")

    @abstractmethod
    def _read(self) -> None:
        """Add the text units of the parts."""

    def has(self, name: str) -> bool:
        return name.lower() in self.names

    def peek(self, name: str) -> Skeleton:
        """A part that is only read."""
        if not self.has(name):
            raise self.file.error(f"is not a whole {self.name} file: it lacks {name}")
        data = self._archive.read(self.names[name.lower()])
        part = File(f"{self.file.name}, part {name}", data)
        return Skeleton(part, self.units, declared_encoding(data))

    def part(self, name: str) -> Skeleton:
        """A part that is written back with its patches."""
        skeleton = self.peek(name)
        return self._parts.setdefault(self.names[name.lower()], skeleton)

    def _write(self) -> bytes:
        written = io.BytesIO()
        with self._unpacking(), zipfile.ZipFile(written, "w") as archive:
            for member in self._archive.infolist():
                if part := self._parts.get(member.filename):
                    archive.writestr(copy(member), part.write())
                    continue
                with self._archive.open(member) as old, archive.open(copy(member), "w") as new:
                    shutil.copyfileobj(old, new)
        return written.getvalue()

    @contextmanager
    def _unpacking(self) -> Iterator[None]:
        try:
            yield
        except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, OSError) as error:
            raise self.file.error(f"is damaged, or is no {self.name} file: {error}") from None


def resolve(part: str, reference: str) -> str:
    """The name of the part that a reference in another part means."""
    path = posixpath.join("/", posixpath.dirname(part), unquote(reference))
    return posixpath.normpath(path).lstrip("/")
