"""A document's translation, as a file."""

import re
from typing import Literal
from urllib.parse import quote

from fastapi import APIRouter, Response

from redraft.formats.documents.identity import find_again
from redraft.formats.documents.segment import Edit, Segment
from redraft.formats.memories.tmx import write_tmx
from redraft.formats.unit import Unit
from redraft.server.editor.opening import OpenDocument, Opened
from redraft.text.errors import InputError

router = APIRouter()

# A pasted text may have any name, such as `Q1/Q2 report` or `Offer 1.2`, which is no path.
_EXTENSION = re.compile(r"(\.[a-z]\w*)(?:\.gz)?$", re.IGNORECASE)


@router.get("/documents/{id}/download", response_class=Response)
def download(opened: Opened, format: Literal["original", "tmx"] = "original") -> Response:
    """The file as it came with the translations in it, or the finished segments as TMX."""
    stem, suffix = _split_name(opened.document.name)
    if format == "tmx":
        content, media_type, suffix = _as_tmx(opened), "application/xml", ".tmx"
    else:
        content, media_type = translated_file(opened)
    filename = quote(f"{stem}.{opened.document.target_lang}{suffix}", safe="")
    disposition = f"attachment; filename*=UTF-8''{filename}"
    return Response(content, media_type=media_type, headers={"Content-Disposition": disposition})


def _split_name(name: str) -> tuple[str, str]:
    """The stem and the extension of the translation, which is not packed and is no template."""
    found = _EXTENSION.search(name)
    if not found:
        return name, ".txt"
    return name[: found.start()], {".pot": ".po", ".gz": ".txt"}.get(found[1].lower(), found[1])


def translated_file(opened: OpenDocument) -> tuple[bytes, str]:
    segments, file = opened.segments(), opened.file()
    indexes = find_again(file, [Segment(segment.source, id=segment.place) for segment in segments])
    edits = {}
    for number, (segment, index) in enumerate(zip(segments, indexes, strict=True), 1):
        if index is None:
            if segment.work.target:
                raise InputError(f"segment {number} is not found in the file: download it as TMX")
            continue
        unit = file.segments[index]
        text, done = segment.work.target or "", segment.done
        if not done and not text.strip():
            text = ""  # A draft of spaces alone must not take the sentence's place.
        if (text, done) != (unit.target, unit.confirmed):
            from_engine = text == segment.work.mt and text != unit.target
            edits[index] = Edit(text, done, typed=not from_engine)
    return file.write(edits), file.media_type


def _as_tmx(opened: OpenDocument) -> bytes:
    document = opened.document
    units = (
        Unit(
            segment.source,
            segment.work.target,
            document=document.id,
            domain=document.domain,
            source_lang=document.source_lang,
            target_lang=document.target_lang,
        )
        for segment in opened.segments()
        if segment.work.target and segment.done
    )
    return b"".join(write_tmx(units))
