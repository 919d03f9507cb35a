"""A document that is one or more XLIFF files in an archive."""

from abc import abstractmethod
from collections.abc import Mapping

from redraft.formats.archive import Archive
from redraft.formats.documents.segment import Edit
from redraft.formats.documents.xliff import XliffDocument
from redraft.formats.file import File
from redraft.formats.limits import counted


class XliffBundle(XliffDocument):
    """Its segments are those of its files, one file after the other."""

    media_type = "application/zip"

    def __init__(self, file: File, source_lang: str, target_lang: str) -> None:
        self.archive = Archive(file, self.name)
        self._parts = {
            name: XliffDocument(self.archive.part(name), source_lang, target_lang)
            for name in self._open(source_lang, target_lang)
        }
        found = (segment for part in self._parts.values() for segment in part.segments)
        self.segments = list(counted(found, file.name))
        self.archive.check()

    @abstractmethod
    def _open(self, source_lang: str, target_lang: str) -> list[str]:
        """The names of the files that are to be translated."""

    def write(self, edits: Mapping[int, Edit]) -> bytes:
        written, start = {}, 0
        for name, part in self._parts.items():
            indexes = range(start, start := start + len(part.segments))
            written[name] = part.write(
                {n: edits[at] for n, at in enumerate(indexes) if at in edits}
            )
        return self._pack(written)

    def _pack(self, translated: Mapping[str, bytes]) -> bytes:
        return self.archive.write(translated)


class MemoQDocument(XliffBundle):
    """Beside its XLIFF it holds the skeleton and the preview, which memoQ needs back."""

    name = "memoQ archive"
    extensions = (".mqxlz",)

    def _open(self, source_lang: str, target_lang: str) -> list[str]:
        if not (names := self.archive.ending(".mqxliff")):
            raise self.archive.file.error(f"is not a whole {self.name}: it has no .mqxliff file")
        return names
