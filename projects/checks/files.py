"""The segments to check in a file, whether that holds both languages or only the translation."""

from collections import defaultdict
from dataclasses import dataclass

from redraft.formats.detection import detect_format
from redraft.formats.documents.aligning.pairing import is_document
from redraft.formats.documents.core.monolingual import Monolingual
from redraft.formats.documents.opening import format_of
from redraft.formats.documents.plain import PlainDocument
from redraft.formats.documents.segment import Segment
from redraft.formats.file import File
from redraft.formats.memories.corpus import read_bitext
from redraft.formats.reading import Reading
from redraft.projects.checks.checker import Checker
from redraft.projects.checks.consistency import sense_of
from redraft.projects.checks.finding import Translated
from redraft.store.dismissals import Dismissals


@dataclass(slots=True)
class Checked:
    segments: int
    has_sources: bool  # Most checks need them.
    findings: list[dict[str, str | int]]  # With `segment`, `check`, `message` and any `key`.


def check_file(
    file: File,
    original: File | None,
    languages: tuple[str, str],
    checker: Checker,
    dismissals: Dismissals,
) -> Checked:
    segments = (
        read_beside(file, original, languages) if original else read_translations(file, languages)
    )
    if not segments:
        raise file.error("holds no text to check")
    by_segment = list(checker.check_all(segments))
    dismissed = dismissals.among([finding.id for findings in by_segment for finding in findings])
    found: list[dict[str, str | int]] = [
        {
            "segment": number,
            "check": finding.check,
            "message": finding.message,
            **({"key": segment.key} if segment.key else {}),
        }
        for number, (segment, findings) in enumerate(zip(segments, by_segment, strict=True), 1)
        for finding in findings
        if finding.id not in dismissed
    ]
    return Checked(len(segments), any(segment.source for segment in segments), found)


def read_translations(file: File, languages: tuple[str, str]) -> list[Translated]:
    """A document in one language, such as subtitles, gives segments with no source."""
    if not is_document(file) and detect_format(file) in ("TMX", "SDLTM", "table", "JSONL"):
        units = read_bitext(file, *languages, Reading("memory"))
        return [
            Translated(
                unit.source,
                unit.target,
                sense=sense_of(unit.msgctxt, unit.plural_form),
                note=unit.plural_form,
            )
            for unit in units
        ]
    format = format_of(file)
    if issubclass(format, Monolingual):
        segments = format(file, languages[1], languages[1]).segments
        return [
            Translated("", segment.source, segment.note, key=segment.key) for segment in segments
        ]
    return [
        Translated(s.source, s.target, s.note, sense_of(s.key, s.note))
        for s in format(file, *languages).segments
    ]


def read_beside(file: File, original: File, languages: tuple[str, str]) -> list[Translated]:
    """The segments of an original, each with its translation in another file.

    Strings are paired by their keys, and paragraphs, cues and lines by their order.
    """
    format = format_of(original)
    if not issubclass(format, Monolingual):
        raise original.error("holds both languages, so check it alone")
    if format_of(file) is not format:
        raise file.error(f"is not {format.name}, as {original.name} is")
    sources = _whole_units(format(original, *languages))
    targets = _whole_units(format(file, languages[1], languages[1]))
    if all(segment.key for segment in sources):
        by_key: defaultdict[str, list[Segment]] = defaultdict(list)  # A file may repeat one.
        for segment in reversed(targets):
            by_key[segment.key].append(segment)
        targets = [(by_key[segment.key] or [Segment("")]).pop() for segment in sources]
    elif len(sources) != len(targets):
        raise file.error(f"has {len(targets):,} segments, and {original.name} has {len(sources):,}")
    return [
        Translated(s.source, t.source, f"{t.note}\n{s.note}", sense_of(s.key, s.note), s.key)
        for s, t in zip(sources, targets, strict=True)
    ]


def _whole_units(document: Monolingual) -> list[Segment]:
    """A translation may have more sentences or fewer, but has the same paragraphs."""
    if isinstance(document, PlainDocument):
        document.cut_into_lines()
    elif document.is_prose:
        document.cut_into_units()
    return document.segments
