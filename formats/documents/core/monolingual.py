"""A document in which the translation takes the place of the source.

A segment's id names its text unit and its span there, as in `3fa2b1c49e:0-17`. So the ids of a
document's segments say how it was cut, and `recut` cuts it so again.
"""

import gzip
import re
from abc import abstractmethod
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import ClassVar

from redraft.formats.documents.core.cutting import sentences, trimmed
from redraft.formats.documents.core.locales import Locales
from redraft.formats.documents.core.runs import Span
from redraft.formats.documents.core.skeleton import Skeleton
from redraft.formats.documents.core.tagging import Tagged
from redraft.formats.documents.core.units import TextUnit, Units
from redraft.formats.documents.core.xml_patches import declared_encoding
from redraft.formats.documents.segment import Document, Edit, Segment
from redraft.formats.file import File
from redraft.formats.limits import counted
from redraft.text.errors import InputError

_ID = re.compile(r"(.+):(\d{1,12})-(\d{1,12})")


class Monolingual(Document):
    is_prose: ClassVar[bool] = True  # If not, each unit is one segment.

    def __init__(self, file: File, source_lang: str, target_lang: str) -> None:
        self.file = file
        self.locales = Locales(source_lang, target_lang)
        self.units = Units()

    @cached_property
    def segments(self) -> list[Segment]:  # type: ignore[override]
        units = ((id, it) for id, it in self.units.by_id.items() if it not in self.units.kept)
        places = ((id, span) for id, unit in units for span in self._cut(unit))
        return [self._segment(*place) for place in counted(places, self.file.name)]

    def recut(self, ids: Iterable[str]) -> None:
        """Make `segments` those with these ids, but for any whose text the file does not have."""
        places = counted(filter(None, map(self._find, ids)), self.file.name)
        self.segments = [self._segment(*place) for place in places]

    def cut_into_units(self) -> None:
        """Make each paragraph one segment: a translation has the same, whatever its sentences."""
        units = ((id, it) for id, it in self.units.by_id.items() if it not in self.units.kept)
        spans = {id: trimmed(it, 0, len(it.plain)) for id, it in units}
        self.recut(f"{id}:{start}-{end}" for id, (start, end) in spans.items())

    def split(self, id: str, offset: int) -> list[Segment]:
        """The two halves of a segment. `offset` counts the characters of its source, tags too."""
        name, span = self._place(id)
        unit = self.units.by_id[name]
        tagged = Tagged(unit.slice(*span))
        at = span.start + tagged.plain_offset(offset)
        halves = trimmed(unit, span.start, at), trimmed(unit, at, span.end)
        if any(start == end for start, end in halves):
            raise InputError("a segment can be split only between two pieces of its text")
        return [self._segment(name, half) for half in halves]

    def join(self, first: str, second: str) -> Segment:
        (name, before), (other, after) = self._place(first), self._place(second)
        if name != other:
            raise InputError("only segments of the same paragraph can be joined")
        return self._segment(name, Span(before.start, after.end))

    def write(self, edits: Mapping[int, Edit]) -> bytes:
        return self._write() if self._translate(edits) else self.file.read()

    def write_anew(self, edits: Mapping[int, Edit]) -> bytes:
        """As `write`, but with the target's name and plural forms even if no text changes."""
        self._translate(edits)
        return self._write()

    def _translate(self, edits: Mapping[int, Edit]) -> bool:
        """Returns whether any unit now has a translation."""
        targets: defaultdict[str, list[tuple[Span, str]]] = defaultdict(list)
        for index, edit in edits.items():
            segment = self.segments[index]
            if edit.text.strip() and edit.text != segment.source:
                name, span = self._place(segment.id)
                if self.units.by_id[name] not in self.units.kept:
                    targets[name].append((span, edit.text))
        for name, unit in self.units.by_id.items():
            unit.translate(sorted(targets[name]) if name in targets else [], self.locales.spaces)
        return bool(targets)

    @abstractmethod
    def _write(self) -> bytes:
        """The file, with the translations that its units now hold."""

    def _cut(self, unit: TextUnit) -> Iterable[Span]:
        if self.is_prose:
            return sentences(unit, self.locales.source)
        return [trimmed(unit, 0, len(unit.plain))]

    def _segment(self, name: str, span: Span) -> Segment:
        unit = self.units.by_id[name]
        tagged = Tagged(unit.slice(*span))
        note = "\n".join(filter(None, [unit.key, unit.note]))
        id = f"{name}:{span.start}-{span.end}"
        return Segment(tagged.source, note=note, id=id, key=unit.key, looks=tagged.looks)

    def _find(self, id: str) -> tuple[str, Span] | None:
        if (parts := _ID.fullmatch(id)) and (unit := self.units.by_id.get(parts[1])):
            span = Span(int(parts[2]), int(parts[3]))
            return (parts[1], span) if span.start < span.end <= len(unit.plain) else None
        return None

    def _place(self, id: str) -> tuple[str, Span]:
        if place := self._find(id):
            return place
        raise self.file.error(f"has no segment {id}")


class TextDocument(Monolingual):
    """A document that is one file of text."""

    def __init__(self, file: File, source_lang: str, target_lang: str) -> None:
        super().__init__(file, source_lang, target_lang)
        self.skeleton = self.skeleton_of(file, self.units)
        if (nul := self.skeleton.text.find("\0")) >= 0:
            raise self.skeleton.error("this is not text: it holds U+0000", nul)
        self._read(self.skeleton)

    @abstractmethod
    def _read(self, skeleton: Skeleton) -> None:
        """Add the file's text units, and the patches that name the target language."""

    @classmethod
    def skeleton_of(cls, file: File, units: Units | None = None) -> Skeleton:
        return Skeleton(file, units, cls._declared_encoding(file))

    @classmethod
    def readable(cls, file: File) -> bytes:
        # If it is in a code page and the user has named none, this asks for it.
        text = file.text(cls._declared_encoding(file))
        if not file.encoding:
            return super().readable(file)
        data = text.encode(text.text)
        return gzip.compress(data) if file.is_packed else data

    @classmethod
    def _declared_encoding(cls, file: File) -> str | None:
        return None

    def _write(self) -> bytes:
        return self.skeleton.write()


class XmlDocument(TextDocument):
    @classmethod
    def _declared_encoding(cls, file: File) -> str | None:
        return declared_encoding(file.read())
