"""Adding, listing, opening and deleting documents."""

from dataclasses import asdict, replace
from datetime import datetime
from typing import Annotated

from fastapi import APIRouter, Form, HTTPException, UploadFile
from pydantic import BaseModel, Field

from redraft.formats.documents import segment as formats
from redraft.formats.documents.core.monolingual import Monolingual
from redraft.formats.documents.opening import FORMATS, format_of
from redraft.formats.documents.plain import PlainDocument
from redraft.formats.file import File
from redraft.formats.plausibility import language_warning
from redraft.server.access import MayPostedit
from redraft.server.editor import sample
from redraft.server.editor.cancelling import Cancelled
from redraft.server.editor.opening import SEGMENTS_LIMIT, Opened, documents_of
from redraft.server.editor.segments import ShownSegment
from redraft.server.schemas import SEGMENT_LIMIT, Identified, Language, Scope
from redraft.server.service import Served
from redraft.store.documents import Document, Progress
from redraft.store.records import check_name, check_text
from redraft.text.errors import InputError

router = APIRouter(prefix="/documents")

FILE_LIMIT = 64 << 20  # Bytes.


class Header(BaseModel):
    id: str
    name: str
    source_lang: str
    target_lang: str
    domain: str
    created: datetime


class Listed(Header):
    progress: Progress


class Added(Header):
    warning: str | None


class Whole(Header):
    can_recut: bool = Field(description="Whether its segments can be split and joined.")
    segments: list[ShownSegment]


@router.get("")
def list_documents(caller: MayPostedit, service: Served) -> list[Listed]:
    """The workspace's documents, newest first."""
    found = documents_of(service).all(caller.workspace())
    return [Listed(**asdict(document), progress=progress) for document, progress in found]


@router.post("")
def add_document(
    file: UploadFile,
    caller: MayPostedit,
    service: Served,
    cancelled: Cancelled,
    name: Annotated[str | None, Form(description="By default the file's.")] = None,
    source_lang: Annotated[Language | None, Form()] = None,
    target_lang: Annotated[Language | None, Form()] = None,
    domain: Annotated[Scope, Form()] = "",
) -> Added:
    """Start work on a file. A cancelled request leaves no document."""
    name = check_name((name or file.filename or "").strip(), "the document's name")
    data = file.file.read(FILE_LIMIT + 1)
    if len(data) > FILE_LIMIT:
        raise HTTPException(413, f"{name} is over the limit of {FILE_LIMIT >> 20} MiB: split it")
    pair = service.pair(source_lang, target_lang)
    format = format_of(File(name, data)).name
    document = Document.new(caller.workspace(), name, format, pair, domain.strip())
    segments = _read(document, data)
    documents_of(service).add(document, data, segments)
    if cancelled():
        documents_of(service).delete(document)
    pairs = [(segment.source, segment.target) for segment in segments if segment.target]
    return Added(**asdict(document), warning=language_warning(pairs, document.target_lang))


@router.post("/sample")
def add_sample(caller: MayPostedit, service: Served) -> Header:
    """Start work on the sample document."""
    if (pair := sample.pair_for(service)) is None:
        raise InputError("the sample is in English, and no model here translates from English")
    document = Document.new(caller.workspace(), sample.NAME, PlainDocument.name, pair)
    data = sample.TEXT.encode()
    first, *rest = _read(document, data)
    first = replace(first, note=sample.first_note(document.target_lang))
    documents_of(service).add(document, data, [first, *rest])
    return Header(**asdict(document))


@router.get("/{id}")
def get_document(opened: Opened) -> Whole:
    """A document with all of its segments."""
    document = opened.document
    segments = opened.documents.segments(document)
    shown = [ShownSegment.of(segment, document.source_lang) for segment in segments]
    can_recut = issubclass(FORMATS[document.format], Monolingual)
    return Whole(**asdict(document), can_recut=can_recut, segments=shown)


@router.delete("/{id}")
def delete_document(opened: Opened) -> Identified:
    """Delete a document. Its post-edits stay."""
    opened.documents.delete(opened.document)
    return Identified(id=opened.document.id)


def _read(document: Document, data: bytes) -> list[formats.Segment]:
    name = document.name
    format = FORMATS[document.format]
    segments = format(File(name, data), document.source_lang, document.target_lang).segments
    if not segments:
        raise InputError(f"{name} holds no text to translate")
    if len(segments) > SEGMENTS_LIMIT:
        raise InputError(f"{name} has over {SEGMENTS_LIMIT:,} segments: split it")
    for number, segment in enumerate(segments, 1):
        for text in (segment.source, segment.target, segment.note, segment.key):
            check_text(text, f"{name}: segment {number}")
        if max(len(segment.source), len(segment.target)) > SEGMENT_LIMIT:
            raise InputError(
                f"{name}: segment {number} has over {SEGMENT_LIMIT:,} characters: split it"
            )
    return segments
