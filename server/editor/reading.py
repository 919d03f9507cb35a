"""From an uploaded file to the documents of a project."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from fastapi import HTTPException, UploadFile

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


def new_document(project: Project, upload: Upload, target_lang: str) -> NewDocument:
    document = project.new_document(upload.name, upload.format, target_lang)
    return NewDocument(document, upload.data, read(project, document, upload.data))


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
    # A bilingual file's translations are in one of the project's languages, and not in the others.
    if len(project.assignments) > 1 and warning_of(document, segments):
        return [replace(segment, target="", confirmed=False) for segment in segments]
    return segments


def warning_of(document: Document, segments: Sequence[Segment]) -> str | None:
    pairs = [(segment.source, segment.target) for segment in segments if segment.target]
    return language_warning(pairs, document.target_lang)
