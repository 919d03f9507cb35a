"""What a sync would do to each string of a file. Making the plan changes nothing."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, partial

from redraft.formats.documents.segment import Edit
from redraft.formats.documents.updating.catalog import Catalog, String
from redraft.formats.documents.updating.opening import open_catalog
from redraft.formats.file import File
from redraft.formats.plausibility import are_copies
from redraft.projects.segments.history import history_of
from redraft.projects.segments.tags import without_strays
from redraft.projects.sync.job import Job, Note, Side
from redraft.projects.sync.lock import read_records
from redraft.projects.sync.merging import InFile, Step, choose, is_reviewed
from redraft.projects.sync.mirror import Address, Mirror
from redraft.store.history import Entry
from redraft.store.segments import StoredSegment

_FILLED = 0.1  # The share of copies from which a tool has filled a file's gaps with the source.


@dataclass(slots=True)
class Planned:
    string: String
    ours: InFile
    segment: StoredSegment | None
    step: Step

    @property
    def theirs(self) -> str:
        """The project's text, without any tag that the source lacks."""
        return _fit(self.segment, self.string)

    def conflict(self) -> Note:
        sides = (
            f"the file has {self.ours.text or 'its own wording'!r}, and the project {self.theirs!r}"
        )
        advice = "Make them agree, or choose with --prefer"
        return Note(
            "error",
            "conflict",
            self.string.label,
            self.string.line,
            f"Changed on both sides: {sides}. {advice}.",
        )


def catalog_of(job: Job) -> Catalog:
    files = File(job.source_name, job.source), File(job.target_name, job.target)
    return open_catalog(*files, (job.source_lang, job.target_lang), read_records(job.lock))


def address_of(job: Job) -> Address:
    return Address(job.project, job.source_name, (job.source_lang, job.target_lang))


def make_plan(catalog: Catalog, mirror: Mirror | None, prefer: Side | None) -> list[Planned]:
    strings = catalog.strings
    segments: Sequence[StoredSegment | None] = [None] * len(strings)
    if mirror:
        segments = mirror.segments_for([it.segment for it in strings])
    unknown = [(it.segment.source, it.text) for it in strings if it.text and not it.record]
    is_filled = are_copies(unknown, _FILLED)

    def history(segment: StoredSegment | None) -> list[Entry]:
        assert mirror and segment
        return history_of(mirror.opened).entries([segment.position])[segment.position]

    plan = []
    for string, segment, spelled in zip(
        strings, segments, _spelled(catalog, segments), strict=True
    ):
        ours = InFile.of(string, segment, spelled)
        if (
            is_filled
            and not string.record
            and string.text == string.segment.source
            and " " in string.text
        ):
            ours = InFile(None)
        step = choose(string, ours, segment, spelled, cache(partial(history, segment)))
        if step is Step.CONFLICT and prefer == "server":
            step = Step.PULL if segment and is_reviewed(segment) else step
        elif step is Step.CONFLICT and prefer == "git" and ours.text:
            step = Step.PUSH
        plan.append(Planned(string, ours, segment, step))
    # An entry is written whole, so then each of its strings needs a text.
    written = {it.string.entry for it in plan if it.step in (Step.TRANSLATE, Step.PULL)}
    for it in plan:
        if it.ours.text == "" and it.step is Step.KEEP and it.string.entry in written:
            it.ours, it.step = InFile(None), Step.TRANSLATE
    return plan


def _spelled(catalog: Catalog, segments: Sequence[StoredSegment | None]) -> list[str | None]:
    """Each segment's target as the file would give it back, which may trim it or curl a quote."""
    texts = [_fit(*pair) or None for pair in zip(segments, catalog.strings, strict=True)]
    pairs = enumerate(zip(texts, catalog.strings, strict=True))
    if other := {n: Edit(text) for n, (text, it) in pairs if text and it.text and text != it.text}:
        written = catalog.updated(other).strings
        return [written[n].text if n in other else text for n, text in enumerate(texts)]
    return texts


def _fit(segment: StoredSegment | None, string: String) -> str:
    if not segment or segment.is_outdated or not (segment.work.target or "").strip():
        return ""
    return without_strays(segment.work.target or "", string.segment.source + (string.text or ""))
