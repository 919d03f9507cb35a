"""Putting a new version of a file in the place of the old one, with the work that still holds.

Each language moves in a transaction of its own, the one that was asked about last. So if that is
stopped halfway, sending the file again moves the rest.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from redraft.formats.documents.core.monolingual import Monolingual
from redraft.formats.documents.opening import FORMATS
from redraft.formats.documents.segment import Segment
from redraft.formats.documents.versions import trace
from redraft.projects.actor import OpenDocument, OpenProject
from redraft.projects.documents.packages import is_package
from redraft.projects.documents.reading import Upload, read
from redraft.projects.segments.history import appended, history_of, inherited
from redraft.projects.segments.tags import carried
from redraft.store.documents import Document
from redraft.store.history import Entry
from redraft.store.recutting import Recutting, Row
from redraft.store.segments import StoredSegment, link, to_row
from redraft.text.errors import InputError
from redraft.text.pacing import checkpoint

_LISTED = 100
_FROM_THE_FILE = "rank", "note", "place", "msgctxt", "looks", "neighbours"


@dataclass
class Difference:
    before: str  # Empty for a segment that is new.
    after: str  # Empty for a segment that is gone.


@dataclass
class Comparison:
    unchanged: int
    changed: int
    added: int
    removed: int
    differences: list[Difference]  # The first hundred.


class _Version(NamedTuple):
    opened: OpenDocument
    document: Document  # With its new name, format and version.
    old: list[StoredSegment]
    new: list[Segment]
    traced: Mapping[int, int]  # From an index of `new` to that of its forerunner in `old`.


def add_version(opened: OpenDocument, upload: Upload, *, preview: bool) -> Comparison:
    """Replace the file in each of the project's languages, or with `preview` only compare it."""
    project = opened.actor.project(opened.document.project)
    own = _read(project, opened, upload)
    if not preview:
        versions = [*_other_languages(project, own, upload), own]
        checkpoint()
        for version in versions:
            _store(version, upload.data)
            opened.actor.database.let_others_write()
    return _compared(own)


def put_version(opened: OpenDocument, upload: Upload, segments: list[Segment]) -> None:
    """In this language alone, and cut into these segments."""
    document = replace(opened.document, format=upload.format, version=opened.document.version + 1)
    stored = opened.segments()
    earlier = [Segment(it.source, id=it.place, key=it.key) for it in stored]
    _store(_Version(opened, document, stored, segments, trace(earlier, segments)), upload.data)


def _read(project: OpenProject, opened: OpenDocument, upload: Upload) -> _Version:
    old = opened.document
    if is_package(upload):
        raise InputError(f"{upload.name} is a package: make a new project of it")
    if old.package and upload.format != old.format:
        raise InputError(f"{old.name} goes back in {old.package}, so it must stay an XLIFF file")
    place = {"project": old.project, "target_lang": old.target_lang, "name": upload.name}
    if upload.name != old.name and opened.actor.open_all(**place):
        raise InputError(f"another file of the project is called {upload.name}: rename this one")
    document = replace(old, name=upload.name, format=upload.format, version=old.version + 1)
    stored = opened.segments()
    earlier = [Segment(it.source, id=it.place, key=it.key) for it in stored]
    new = read(project.project, document, upload.data, earlier)
    return _Version(opened, document, stored, new, trace(earlier, new))


def _other_languages(project: OpenProject, own: _Version, upload: Upload) -> Iterator[_Version]:
    """Bilingual files may have one name and each its own language. They share only a template."""
    document, original = own.opened.document, own.opened.original()
    for other in project.documents():
        if other.document.name != document.name or other.document.id == document.id:
            continue
        theirs = other.original()
        if theirs == upload.data and other.document.version > document.version:
            continue  # An earlier attempt has moved it.
        is_template = not any(it.target for it in own.new)
        if theirs == original and issubclass(FORMATS[upload.format], Monolingual):
            yield _read(project, other, upload)
        elif theirs == original or is_template:
            with suppress(InputError):  # The new file names another language.
                yield _read(project, other, upload)


def _compared(version: _Version) -> Comparison:
    _, _, old, new, traced = version
    pairs = [(old[traced[n]].source if n in traced else "", it.source) for n, it in enumerate(new)]
    taken = set(traced.values())
    pairs += [(it.source, "") for n, it in enumerate(old) if n not in taken]
    counts = Counter(_kind(*pair) for pair in pairs)
    differences = [Difference(*pair) for pair in pairs if pair[0] != pair[1]][:_LISTED]
    return Comparison(
        counts["unchanged"], counts["changed"], counts["added"], counts["removed"], differences
    )


def _kind(before: str, after: str) -> str:
    if before and after:
        return "unchanged" if before == after else "changed"
    return "added" if after else "removed"


def _store(version: _Version, original: bytes) -> None:
    opened, document, actor = version.opened, version.document, version.opened.actor
    recutting, history = Recutting(actor.database, document), history_of(opened)
    with actor.database.write():
        old = {
            it.position: it for it in opened.segments()
        }  # With the work that was done meanwhile.
        if old.keys() != {it.position for it in version.old} or not recutting.put_file(original):
            raise InputError(f"{document.name} has changed meanwhile: send the new version again")
        positions, worked_on = recutting.take_positions(len(version.new)), history.positions()
        rows = link([to_row(document.id, positions[n], n, it) for n, it in enumerate(version.new)])
        kept, added, heirs = {}, [], {}
        for index, (row, unit) in enumerate(zip(rows, version.new, strict=True)):
            before = (
                old[version.old[version.traced[index]].position]
                if index in version.traced
                else None
            )
            if before and before.source == unit.source:
                kept[before.position] = _kept(before, row, before.position in worked_on)
                continue
            added.append(row | _inherited(before, unit))
            if before:
                heirs[before.position] = row
        recutting.update(kept)
        recutting.insert(added)
        histories = {}
        for position, entries in history.entries(list(heirs)).items():
            entry = Entry(
                actor.name, "version", "version", old[position].source, heirs[position]["source"]
            )
            histories[heirs[position]["position"]] = appended(inherited(entries), entry)
        history.change({}, histories)
        recutting.finish(sorted(old.keys() - kept.keys()))


def _kept(before: StoredSegment, row: Row, is_worked_on: bool) -> Row:
    """A bilingual file's own translation takes the place only of that of its old version."""
    work = before.work
    is_ours = is_worked_on or work.target != work.mt or work.seconds or not row["target"]
    ours = {"target": work.target, "mt": work.mt, "imported": before.imported}
    # What has changed stays marked for as long as no one has dealt with it.
    is_unheeded = work.target is None or before.cause == "version"
    return (
        {name: row[name] for name in _FROM_THE_FILE}
        | (ours if is_ours else {name: row[name] for name in ours})
        | {"cause": "" if before.cause == "pretranslation" and not is_ours else before.cause}
        | {"was_final": row["was_final"] if row["target"] else before.was_final}
        | {"former_source": before.former_source if is_unheeded else None}
    )


def _inherited(before: StoredSegment | None, unit: Segment) -> dict[str, Any]:
    """A changed segment starts from its old translation, unless the file has a final one."""
    values = {"former_source": before.source if before else "", "cause": ""}
    if before and before.work.target and not unit.confirmed:
        [draft] = carried([(before, before.work.target)], unit)
        values |= {"target": draft, "mt": draft, "cause": "version"}
    return values
