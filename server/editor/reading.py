"""From an uploaded file to the documents of a project."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from fastapi import HTTPException, UploadFile

from redraft.formats.documents.core.monolingual import Monolingual
from redraft.formats.documents.opening import FORMATS, format_of
from redraft.formats.documents.segment import Segment
from redraft.formats.documents.versions import keep_cuts
from redraft.formats.file import File
from redraft.formats.plausibility import language_warning
from redraft.server.schemas import SEGMENT_LIMIT
from redraft.store.documents import Document
from redraft.store.projects import NewDocument, Project
from redraft.store.records import check_name, check_text
from redraft.text.errors import InputError

FILE_LIMIT = 64 << 20  # Bytes.


class Upload(NamedTuple):
    name: str
    data: bytes
    format: str

    @classmethod
    def of(cls, file: UploadFile, name: str | None) -> "Upload":
        name = check_name((name or file.filename or "").strip(), "the document's name")
        data = file.file.read(FILE_LIMIT + 1)
        if len(data) > FILE_LIMIT:
            raise HTTPException(
                413, f"{name} is over the limit of {FILE_LIMIT >> 20} MiB: split it"
            )
        return cls(name, data, format_of(File(name, data)).name)


def new_documents(project: Project, upload: Upload, langs: Sequence[str]) -> list[NewDocument]:
    """A bilingual file that names its languages goes only into those. It must fit one."""
    new, refusals = [], []
    for lang in langs:
        document = project.new_document(upload.name, upload.format, lang)
        try:
            new.append(NewDocument(document, upload.data, read(project, document, upload.data)))
        except InputError as error:
            if issubclass(FORMATS[upload.format], Monolingual):
                raise
            refusals.append(error)
    if not new:
        raise refusals[0]
    return new


def read(
    project: Project, document: Document, data: bytes, earlier: Sequence[Segment] = ()
) -> list[Segment]:
    """`earlier` are the segments of the file's last version, if it had one."""
    name, format = document.name, FORMATS[document.format]
    file = format(File(name, data), document.source_lang, document.target_lang)
    segments = keep_cuts(file, earlier) if earlier else file.segments
    if not segments:
        raise InputError(f"{name} holds no text to translate")
    for number, segment in enumerate(segments, 1):
        for text in (segment.source, segment.target, segment.note, segment.key):
            check_text(text, f"{name}: segment {number}")
        if max(len(segment.source), len(segment.target)) > SEGMENT_LIMIT:
            raise InputError(
                f"{name}: segment {number} has over {SEGMENT_LIMIT:,} characters: split it"
            )
    if _are_anothers(project, document, data, segments):
        return [replace(segment, target="", confirmed=False) for segment in segments]
    return segments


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


def warning_of(document: Document, segments: Sequence[Segment]) -> str | None:
    return language_warning(_pairs(segments), document.target_lang)
