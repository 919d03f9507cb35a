"""A document's translation as a file, and a project's as an archive."""

import io
import re
import zipfile
from itertools import count
from typing import Literal
from urllib.parse import quote

from fastapi import APIRouter, Response

from redraft.formats.documents.identity import find_again
from redraft.formats.documents.plural_forms import plural_form
from redraft.formats.documents.segment import Edit, Segment
from redraft.formats.memories.tmx import write_tmx
from redraft.formats.unit import Unit
from redraft.server.editor.opening import OpenDocument, Opened, OpenedProject
from redraft.server.jobs import Bulk
from redraft.store.documents import Document
from redraft.text.errors import InputError

router = APIRouter()

# A pasted text may have any name, such as `Q1/Q2 report` or `Offer 1.2`, which is no path.
_EXTENSION = re.compile(r"(\.[a-z]\w*)(?:\.gz)?$", re.IGNORECASE)
_UNSAFE = re.compile(r'[\x00-\x1f/\\:*?"<>|]')  # In a file name, on some system.


@router.get("/documents/{id}/download", response_class=Response)
def download(opened: Opened, format: Literal["original", "tmx"] = "original") -> Response:
    """The file as it came with the translations in it, or the finished segments as TMX."""
    stem, suffix = _split_name(opened.document.name)
    if format == "tmx":
        content, media_type, suffix = _as_tmx(opened), "application/xml", ".tmx"
    else:
        content, media_type = translated_file(opened)
    return _attachment(f"{stem}.{opened.document.target_lang}{suffix}", content, media_type)


@router.get("/projects/{id}/download", response_class=Response)
def download_project(opened: OpenedProject, bulk: Bulk) -> Response:
    """A ZIP file with a folder for each target language, and the translated files in it."""
    project, documents, archive = opened.project, opened.documents(), io.BytesIO()
    with (
        bulk.job(project.workspace, "download", project.name) as job,
        zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as folder,
    ):
        for done, each in enumerate(documents):
            job.progress(done, len(documents))
            try:
                content, _ = translated_file(each)
            except InputError as error:
                raise InputError(f"{each.document.name}: {error}") from None
            folder.writestr(_path_among(folder.namelist(), each.document), content)
    return _attachment(f"{project.name}.zip", archive.getvalue(), "application/zip")


def _path_among(taken: list[str], document: Document) -> str:
    """It stays in its folder whatever the name, and overwrites nothing where case is ignored."""
    names = document.target_lang, *_split_name(document.name)
    lang, stem, suffix = (_UNSAFE.sub("_", name) for name in names)
    paths = (f"{lang}/{stem}{f' ({n})' * (n > 1)}{suffix}" for n in count(1))
    known = {path.casefold() for path in taken}
    return next(path for path in paths if path.casefold() not in known)


def _attachment(name: str, content: bytes, media_type: str) -> Response:
    disposition = f"attachment; filename*=UTF-8''{quote(name, safe='')}"
    return Response(content, media_type=media_type, headers={"Content-Disposition": disposition})


def _split_name(name: str) -> tuple[str, str]:
    """The stem and the extension of the translation, which is not packed and is no template."""
    found = _EXTENSION.search(name)
    if not found:
        return name, ".txt"
    return name[: found.start()], {".pot": ".po", ".gz": ".txt"}.get(found[1].lower(), found[1])


def translated_file(opened: OpenDocument) -> tuple[bytes, str]:
    segments, file = opened.segments(), opened.file()
    indexes = find_again(file, [Segment(it.source, id=it.place, key=it.key) for it in segments])
    edits = {}
    for number, (segment, index) in enumerate(zip(segments, indexes, strict=True), 1):
        if index is None:
            if segment.work.target:
                raise InputError(
                    f"segment {number} is not found in the file: download it as TMX, "
                    "or add the same file as a new version, which keeps the work"
                )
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
            msgctxt=segment.key,
            plural_form=plural_form(segment.note),
            source_lang=document.source_lang,
            target_lang=document.target_lang,
        )
        for segment in opened.segments()
        if segment.work.target and segment.done
    )
    return b"".join(write_tmx(units))
