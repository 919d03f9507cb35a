"""A document's translation as a file, and a project's as an archive.

Every download is made by `translated_file`, which lets no stray tag into a file, and no translation
of an older source unless it is asked for.
"""

import io
import re
import zipfile
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

from redraft.formats.documents.identity import find_again
from redraft.formats.documents.opening import FORMATS, translated_name
from redraft.formats.documents.plural_forms import plural_form
from redraft.formats.documents.segment import Edit, Segment
from redraft.formats.documents.strings.fallback import FallbackDocument
from redraft.formats.memories.tmx import write_tmx
from redraft.formats.unit import Unit
from redraft.language.tags import primary
from redraft.projects.actor import OpenDocument, OpenProject
from redraft.projects.documents.packages import open_package
from redraft.projects.errors import NotFoundError
from redraft.projects.segments.tags import without_strays
from redraft.store.documents import Document
from redraft.store.packages import Packages
from redraft.text.errors import InputError

# A pasted text may have any name, such as `Q1/Q2 report` or `Offer 1.2`, which is no path.
_EXTENSION = re.compile(r"(\.[a-z]\w*)(?:\.gz)?$", re.IGNORECASE)
_UNSAFE = re.compile(r'[\x00-\x1f/\\:*?"<>|]')  # In a file name, on some system.


class Delivered(NamedTuple):
    name: str
    content: bytes
    media_type: str


@dataclass(frozen=True, slots=True)
class Choices:
    """What a download does with segments that are not finished."""

    with_outdated: bool = False  # Write the translations of older sources.
    finished_only: bool = False  # Leave such strings out, of files whose apps then fall back.


_BY_DEFAULT = Choices()


@dataclass
class Readiness:
    """How many segments keep a download from being final, by the reason."""

    untouched: int = 0
    drafts: int = 0
    outdated: int = 0  # They translate an older version of their source.
    rejected: int = 0
    unread: int = 0  # They were confirmed by their score alone.
    unapproved: int = 0  # Only in languages that have a reviewer.
    omissible: int = 0  # The unfinished ones that a download can leave out.


def readiness(project: OpenProject, documents: Sequence[OpenDocument]) -> Readiness:
    counts = Readiness()
    for opened in documents:
        is_reviewed = bool(project.project.assignment(opened.document.target_lang).reviewer)
        falls_back = issubclass(FORMATS[opened.document.format], FallbackDocument)
        for it in opened.segments():
            counts.omissible += falls_back and not it.done
            counts.untouched += it.state == "new"
            counts.outdated += it.is_outdated
            counts.drafts += it.state == "draft" and not it.is_outdated
            counts.unread += it.state == "unread"
            counts.rejected += it.state == "rejected"
            counts.unapproved += is_reviewed and it.done and it.state != "approved"
    return counts


def document_file(opened: OpenDocument, choices: Choices) -> Delivered:
    stem, suffix = split_name(opened.document.name)
    stem = _renamed(stem, opened.document) or f"{stem}.{opened.document.target_lang}"
    return Delivered(stem + suffix, *translated_file(opened, choices))


def document_tmx(opened: OpenDocument) -> Delivered:
    """The finished segments that a person has read, since a memory teaches whoever imports it."""
    name = f"{split_name(opened.document.name)[0]}.{opened.document.target_lang}.tmx"
    return Delivered(name, _as_tmx(opened), "application/xml")


def project_archive(
    project: OpenProject, progress: Callable[[int, int], None], choices: Choices
) -> Delivered:
    """A ZIP file with a folder for each target language, and the translated files in it.

    Files that came in a package are in its return package, which comes alone if that is all.
    """
    documents, files = project.documents(), dict[str, bytes]()
    parts: defaultdict[str, dict[str, bytes]] = defaultdict(dict)
    for done, each in enumerate(documents):
        progress(done, len(documents))
        try:
            content, _ = translated_file(each, choices)
        except InputError as error:
            raise InputError(f"{each.document.name}: {error}") from None
        if each.document.package:
            parts[each.document.package][each.document.part] = content
        else:
            files[_path_among(list(files), each.document)] = content
    returns = [_return_package(project, name, translated) for name, translated in parts.items()]
    if len(returns) == 1 and not files:
        return returns[0]
    named = (
        (f"{n}. " * (len(returns) > 1) + _UNSAFE.sub("_", it.name), it.content)
        for n, it in enumerate(returns, 1)
    )
    with zipfile.ZipFile(archive := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as folder:
        for path, content in (*files.items(), *named):
            folder.writestr(path, content)
    return Delivered(f"{project.project.name}.zip", archive.getvalue(), "application/zip")


def _return_package(project: OpenProject, name: str, translated: dict[str, bytes]) -> Delivered:
    if (original := Packages(project.actor.database, project.project).get(name)) is None:
        raise NotFoundError(f"{name} has been deleted from the project")
    content = open_package(name, original).return_package(translated)
    return Delivered(translated_name(name), content, "application/zip")


def _path_among(taken: list[str], document: Document) -> str:
    """It stays in its folder whatever the name, and overwrites nothing where case is ignored."""
    stem, suffix = split_name(document.name)
    names = document.target_lang, _renamed(stem, document) or stem, suffix
    lang, stem, suffix = (_UNSAFE.sub("_", name) for name in names)
    paths = (f"{lang}/{stem}{f' ({n})' * (n > 1)}{suffix}" for n in count(1))
    known = {path.casefold() for path in taken}
    return next(path for path in paths if path.casefold() not in known)


def _renamed(stem: str, document: Document) -> str | None:
    """A file that is named for its language, as `en` or `messages_en`, is loaded by that name."""
    code = re.escape(primary(document.source_lang))
    if not (found := re.fullmatch(rf"(|.*[._-]){code}(?:([_-])[A-Z]{{2}})?", stem)):
        return None
    joint = found[2] or ("_" if found[1].endswith("_") else "-")
    return found[1] + re.sub("[_-]", joint, document.target_lang)


def split_name(name: str) -> tuple[str, str]:
    """The stem and the extension of the translation, which is not packed and is no template."""
    found = _EXTENSION.search(name)
    if not found:
        return name, ".txt"
    suffix = translated_name(f"_{found[1]}")[1:] or ".txt"
    return name[: found.start()], ".po" if suffix.lower() == ".pot" else suffix


def translated_file(opened: OpenDocument, choices: Choices = _BY_DEFAULT) -> tuple[bytes, str]:
    """The file as it came with the translations in it, and its media type."""
    segments, file = opened.segments(), opened.file()
    stored = [Segment(it.source, note=it.note, id=it.place, key=it.key) for it in segments]
    found = find_again(file, stored)
    if lost := [at for at in found.lost if segments[at].work.target]:
        raise InputError(
            f"segment {lost[0] + 1} is not found in the file: download it as TMX, "
            "or add the same file as a new version, which keeps the rest of the work"
        )
    edits = {}
    for at, index in found.indexes.items():
        segment, unit = segments[at], file.segments[index]
        text, done = segment.work.target or "", segment.done
        if not done and (not text.strip() or (segment.is_outdated and not choices.with_outdated)):
            text = ""  # The source keeps its place.
        # In a bilingual file, a target may have codes that its source lacks.
        text = without_strays(text, segment.source + unit.target)
        if (text, done) != (unit.target, unit.confirmed):
            from_engine = text == segment.work.mt and text != unit.target
            edits[index] = Edit(text, done, typed=not from_engine)
    if choices.finished_only and isinstance(file, FallbackDocument):
        return file.write_finished(edits), file.media_type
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
        if segment.work.target and segment.done and segment.state != "unread"
    )
    return b"".join(write_tmx(units))
