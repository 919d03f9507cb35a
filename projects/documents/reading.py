"""From an uploaded file to the documents of a project."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from redraft.formats.documents.core.monolingual import Monolingual
from redraft.formats.documents.opening import FORMATS, format_of
from redraft.formats.documents.pdf.document import PdfDocument
from redraft.formats.documents.segment import Segment
from redraft.formats.documents.versions import keep_cuts
from redraft.formats.file import File
from redraft.formats.plausibility import language_warning
from redraft.projects.errors import EmptyError, OversizeError
from redraft.store.documents import Document
from redraft.store.projects import Project
from redraft.store.records import SEGMENT_LIMIT, check_name, check_text
from redraft.text.errors import InputError

FILE_LIMIT = 64 << 20  # Bytes.
KEY_LIMIT = 1000  # Characters of the name that a program has for a string.
_TEXT_LIMIT = FILE_LIMIT  # Characters in all of a file's segments, with their keys and notes.


class Upload(NamedTuple):
    name: str
    data: bytes
    format: str

    @classmethod
    def of(cls, name: str, data: bytes, encoding: str = "") -> "Upload":
        """A file in the `encoding` that the user has named is kept as UTF-8."""
        name = check_name(name.strip(), "the document's name")
        if len(data) > FILE_LIMIT:
            raise OversizeError(f"{name} is over the limit of {FILE_LIMIT >> 20} MiB: split it")
        if not data:
            raise InputError(f"{name} is empty, so it holds no text to translate")
        file = File(name, data, encoding)
        format = format_of(file)
        return cls(name, format.readable(file), format.name)


class NewDocument(NamedTuple):
    document: Document
    original: bytes
    segments: Sequence[Segment]


def new_documents(project: Project, upload: Upload, langs: Sequence[str]) -> Iterator[NewDocument]:
    """A bilingual file that names its languages goes only into those. It must fit one."""
    refusals = []
    for lang in langs:
        document = project.new_document(upload.name, upload.format, lang)
        try:
            segments = read(project, document, upload.data)
        except InputError as error:
            if issubclass(FORMATS[upload.format], Monolingual):
                raise
            refusals.append(error)
        else:
            yield NewDocument(document, upload.data, segments)
    if len(refusals) == len(langs):
        raise refusals[0]


def read(
    project: Project, document: Document, data: bytes, earlier: Sequence[Segment] = ()
) -> list[Segment]:
    """`earlier` are the segments of the file's last version, if it had one."""
    name, format = document.name, FORMATS[document.format]
    file = format(File(name, data), document.source_lang, document.target_lang)
    segments = keep_cuts(file, earlier) if earlier else file.segments
    if not segments:
        raise EmptyError(f"{name} holds no text to translate")
    check_segments(name, segments)
    if _are_anothers(project, document, data, segments):
        return [replace(segment, target="", confirmed=False) for segment in segments]
    return segments


def check_segments(name: str, segments: Sequence[Segment]) -> None:
    # A format may repeat one key or comment for many strings, so a small file can hold much text.
    if sum(len(it.source) + len(it.note) + len(it.key) for it in segments) > _TEXT_LIMIT:
        raise OversizeError(
            f"{name} has too much text, with its keys and comments: shorten or split it"
        )
    for number, segment in enumerate(segments, 1):
        if len(segment.key) > KEY_LIMIT:
            raise InputError(
                f"{name}: the key of segment {number} has over {KEY_LIMIT:,} characters"
            )
        for text in (segment.source, segment.target, segment.note, segment.key):
            check_text(text, f"{name}: segment {number}")
        if max(len(segment.source), len(segment.target)) > SEGMENT_LIMIT:
            raise InputError(
                f"{name}: segment {number} has over {SEGMENT_LIMIT:,} characters: split it"
            )


def _are_anothers(
    project: Project, document: Document, data: bytes, segments: Sequence[Segment]
) -> bool:
    """Translations in no stated language go to the first of the project's that they may be in."""
    if len(project.assignments) == 1 or not (pairs := _pairs(segments)):
        return False
    langs = sorted(project.target_langs, key=lambda lang: bool(language_warning(pairs, lang)))
    for lang in takewhile(lambda lang: lang != document.target_lang, langs):
        with suppress(InputError):
            file = FORMATS[document.format](File(document.name, data), project.source_lang, lang)
            # Languages differ in their plural forms, so one may read more segments than another.
            ours, theirs = ({it.target for it in each} - {""} for each in (segments, file.segments))
            if theirs and (ours <= theirs or theirs <= ours):
                return True
    return False


def _pairs(segments: Sequence[Segment]) -> list[tuple[str, str]]:
    return [(segment.source, segment.target) for segment in segments if segment.target]


def warning_of(new: NewDocument) -> str | None:
    document, original, segments = new
    if FORMATS[document.format] is PdfDocument:
        return PdfDocument.warning_in(File(document.name, original))
    return language_warning(_pairs(segments), document.target_lang)
