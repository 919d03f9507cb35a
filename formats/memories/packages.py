"""The translations that an agency's package holds: its memories, and its confirmed segments."""

from collections import Counter
from collections.abc import Iterator

from redraft.formats.archive import Archive
from redraft.formats.documents.agency.bundle import MemoQDocument
from redraft.formats.documents.agency.trados import KIND, PACKAGES
from redraft.formats.documents.xliff import read_xliff
from redraft.formats.file import File
from redraft.formats.languages import Languages
from redraft.formats.memories.sdltm import read_sdltm
from redraft.formats.unit import Unit


def read_package(file: File, languages: Languages, skipped: Counter[str]) -> Iterator[Unit]:
    archive = Archive(file, KIND if file.suffix in PACKAGES else MemoQDocument.name)
    for name in archive.ending(".sdltm"):
        yield from read_sdltm(archive.part(name), languages, skipped)
    for name in archive.ending("xliff"):
        yield from read_xliff(archive.part(name), languages, skipped)
