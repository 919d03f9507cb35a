"""A ZIP archive of parts, which is read within the limits and written back with some replaced."""

import io
import shutil
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from copy import copy

from redraft.formats.file import File
from redraft.formats.limits import check_unpacked

_PARTS_LIMIT = 50_000


class Archive:
    """Parts are named as Windows finds them: in any case, and with either kind of slash."""

    def __init__(self, file: File, kind: str) -> None:
        """`kind` is what the file is taken for, such as `Word file`, for the sake of errors."""
        self.file, self._kind = file, kind
        with self._unpacking():
            self._zip = zipfile.ZipFile(io.BytesIO(file.read()))
        members = self._zip.infolist()
        # A member is never read beyond the size that it states.
        check_unpacked(file.name, sum(member.file_size for member in members))
        if len(members) > _PARTS_LIMIT:
            raise file.error(f"has over {_PARTS_LIMIT:,} parts")
        if any(member.flag_bits & 1 for member in members):
            raise file.error("has a password; ask for a copy without one")
        self._members = {_key(member.filename): member for member in members}

    @property
    def names(self) -> list[str]:
        return [member.filename.replace("\\", "/") for member in self._members.values()]

    @property
    def comment(self) -> str:
        return self._zip.comment.decode(errors="replace")

    def ending(self, suffix: str) -> list[str]:
        return [name for name in self.names if name.lower().endswith(suffix)]

    def has(self, name: str) -> bool:
        return _key(name) in self._members

    def read(self, name: str) -> bytes:
        if not self.has(name):
            raise self.file.error(f"is not a whole {self._kind}: it lacks {name}")
        with self._unpacking():
            return self._zip.read(self._members[_key(name)])

    def part(self, name: str) -> File:
        return File(f"{self.file.name}, part {name}", self.read(name))

    def check(self) -> None:
        """Otherwise a damaged picture would show only at the download, when the work is done."""
        with self._unpacking():
            if damaged := self._zip.testzip():
                raise self.file.error(f"is damaged: its part {damaged} cannot be unpacked")

    def write(self, replaced: Mapping[str, bytes]) -> bytes:
        """The other parts are copied as they are, and all keep their order."""
        written, new = io.BytesIO(), {_key(name): data for name, data in replaced.items()}
        with self._unpacking(), zipfile.ZipFile(written, "w") as archive:
            for member in self._zip.infolist():
                if (data := new.get(_key(member.filename))) is not None:
                    archive.writestr(copy(member), data)
                    continue
                with self._zip.open(member) as old, archive.open(copy(member), "w") as same:
                    shutil.copyfileobj(old, same)
        return written.getvalue()

    @contextmanager
    def _unpacking(self) -> Iterator[None]:
        try:
            yield
        except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, OSError) as error:
            raise self.file.error(f"is damaged, or is no {self._kind}: {error}") from None


def _key(name: str) -> str:
    return name.replace("\\", "/").lower()
