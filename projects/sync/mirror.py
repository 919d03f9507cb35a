"""The document of a project that mirrors one file of a repository, in one language."""

from collections import defaultdict, deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Self

from redraft.formats.documents.opening import format_of
from redraft.formats.documents.segment import Segment
from redraft.formats.documents.updating.catalog import Catalog
from redraft.projects.actor import Actor, Languages, OpenDocument
from redraft.projects.documents.adding import add_documents
from redraft.projects.documents.reading import NewDocument, Upload, check_segments
from redraft.projects.documents.versions import put_version
from redraft.projects.segments.write import Write
from redraft.projects.segments.writing import perform
from redraft.projects.sync.merging import is_reviewed
from redraft.store.projects import Assignment, Project
from redraft.store.segments import StoredSegment, in_batches
from redraft.store.synced import Synced
from redraft.text.errors import InputError
from redraft.text.pacing import checkpoint


@dataclass(frozen=True, slots=True)
class Address:
    project: str  # Both are names.
    document: str
    languages: Languages


@dataclass(frozen=True, slots=True)
class Offer:
    """A text from the repository, for a segment as the sync has seen it."""

    segment: StoredSegment
    text: str
    is_read: bool = False
    is_edited: bool = False


@dataclass(frozen=True, slots=True)
class Mirror:
    opened: OpenDocument

    @classmethod
    def find(cls, actor: Actor, address: Address) -> Self | None:
        source_lang, target_lang = address.languages
        project = _find_project(actor, address.project, source_lang)
        place = {"name": address.document, "target_lang": target_lang}
        found = actor.open_all(project=project.id, **place) if project else []
        return cls(found[0]) if found else None

    @classmethod
    def following(cls, actor: Actor, address: Address, catalog: Catalog) -> Self:
        """With just the catalog's strings as its segments. What is missing is created."""
        segments, source = [it.segment for it in catalog.strings], catalog.source
        check_segments(address.document, segments)
        upload = Upload(address.document, source.read(), format_of(source).name)
        if not (mirror := cls.find(actor, address)):
            project = _project_for(actor, address)
            document = project.new_document(upload.name, upload.format, address.languages[1])
            add_documents(actor, [NewDocument(document, upload.data, segments)], lambda: None)
            mirror = cls(OpenDocument(document, actor))
        elif not Synced(actor.database).has(mirror.opened.document) and any(
            it.work.target for it in mirror.opened.segments()
        ):
            cause = f"the project {address.project} has a {upload.name} that no sync has added"
            raise InputError(f"{cause}: name another project")
        elif mirror._differs(upload, segments):
            put_version(mirror.opened, upload, segments)
        Synced(actor.database).mark(mirror.opened.document, "")
        return mirror

    def segments_for(self, wanted: Sequence[Segment]) -> list[StoredSegment | None]:
        found: defaultdict[tuple[str, str], deque[StoredSegment]] = defaultdict(deque)
        for it in self.opened.segments():
            found[it.key, it.source].append(it)
        queues = (found[it.key, it.source] for it in wanted)
        return [it.popleft() if it else None for it in queues]

    def take(self, offers: Sequence[Offer]) -> None:
        """A segment that someone has changed meanwhile is left for the next sync."""
        by_position = {it.segment.position: it for it in offers}
        for some in in_batches(list(by_position)):
            checkpoint()
            unknown = self._unknown([by_position[position] for position in some])
            writes = {
                position: self._write(by_position[position], position in unknown)
                for position in some
            }
            perform(self.opened.actor, partial(self._still_due, writes))

    def acknowledge(self, segments: Sequence[StoredSegment]) -> None:
        """Note that the repository has these segments' texts."""
        if new := {
            it.position: {"imported": it.work.target}
            for it in segments
            if it.imported != it.work.target
        }:
            self.opened.actor.documents.update_segments(self.opened.document, new)

    def settle(self, seal: str, expected: Mapping[int, tuple[str | None, bool]]) -> None:
        """Spare the next sync its work, if each segment's text and state are as `expected`."""
        database = self.opened.actor.database
        with database.write():
            if {
                it.position: (it.work.target, is_reviewed(it)) for it in self.opened.segments()
            } == expected:
                Synced(database).mark(self.opened.document, seal)

    def _differs(self, upload: Upload, segments: Sequence[Segment]) -> bool:
        stored = [(it.source, it.key, it.note, it.place) for it in self.opened.segments()]
        if stored != [(it.source, it.key, it.note, it.id) for it in segments]:
            return True
        # A bilingual file, which has no ids, also changes with its translations.
        return any(it.id for it in segments) and upload.data != self.opened.original()

    def _write(self, offer: Offer, is_unknown: bool) -> Write:
        old, text = offer.segment, offer.text
        segment = replace(old, cause="", imported=text if offer.is_read else None)
        work = replace(old.work, target=text, mt=text)
        if not offer.is_read or not (offer.is_edited or old.learned or is_unknown):
            return Write(self.opened, segment, "save", work, "sync")
        if offer.is_edited and old.work.target and not (old.learned or old.is_outdated):
            # The engine sees what was corrected, as after a post-edit in the editor.
            return Write(self.opened, segment, "confirm", replace(work, mt=old.work.target))
        return Write(self.opened, segment, "confirm", work, "sync")

    def _unknown(self, offers: Sequence[Offer]) -> set[int]:
        """The positions of the reviewed texts to learn. What branches share is learned once."""
        opened, unknown = self.opened, set[int]()
        if offers := [it for it in offers if it.is_read]:
            with opened.engine.system(opened.document.workspace).workspace.reading() as memory:
                for it in offers:
                    lesson = memory.exact.find(it.segment.source, opened.context(it.segment))
                    known = lesson and (lesson.postedit.target, lesson.postedit.context.msgctxt)
                    if known != (it.text, it.segment.key):
                        unknown.add(it.segment.position)
        return unknown

    def _still_due(self, writes: Mapping[int, Write]) -> list[Write]:
        pairs = ((it, writes[it.position]) for it in self.opened.at(writes))
        return [
            write
            for now, write in pairs
            if (now.work, now.state) == (write.segment.work, write.segment.state)
        ]


def _find_project(actor: Actor, name: str, source_lang: str) -> Project | None:
    """The oldest of that name."""
    return next(
        reversed(actor.projects.all(actor.workspace, name=name, source_lang=source_lang)), None
    )


def _project_for(actor: Actor, address: Address) -> Project:
    """Languages keep the repository's spelling: one served pair may do for two of its regions."""
    source_lang, target_lang = address.languages
    with actor.database.write():
        if not (project := _find_project(actor, address.project, source_lang)):
            project = Project.new(actor.workspace, address.project, address.languages, "")
            actor.projects.add(project)
        elif target_lang not in project.target_langs:
            project = replace(project, assignments=(*project.assignments, Assignment(target_lang)))
            actor.projects.update(project)
    return project
