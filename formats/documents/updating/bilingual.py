"""A file with both languages, such as PO or XLIFF, which follows the entries of a template."""

import re
from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import replace
from typing import Self

from redraft.formats.documents.segment import Document, Edit, Segment
from redraft.formats.documents.updating.catalog import (
    Catalog,
    String,
    by_digest,
    follow_moves,
    recall,
)
from redraft.formats.documents.updating.graft import graft
from redraft.formats.documents.updating.outline import Outline, probe
from redraft.formats.documents.updating.records import Record, digest
from redraft.formats.documents.updating.templates import BILINGUAL
from redraft.formats.documents.xliff import XliffDocument
from redraft.formats.file import File


class BilingualCatalog(Catalog):
    def __init__(
        self,
        format: type[Document],
        source: File,
        target: File | None,
        name: str,
        languages: tuple[str, str],
        records: Sequence[Record],
    ) -> None:
        """`name` is the translated file's. A format that holds all languages has no other."""
        self._format, self._name, self._languages = format, name, languages
        self._outline, template = BILINGUAL[format.name].outline, BILINGUAL[format.name].template
        blank = File(name, template(source, *languages)) if template else source
        self._template = self._outline(blank)
        self._blank = blank
        self._read(target, records)
        if target:
            self.replaced = [it for it in self._open(target).segments if it.target]
            translations = by_digest(Segment(it.target) for it in self.replaced)
            follow_moves(self.strings, records, translations)
            sources = {it.segment.source for it in self.strings}
            self.replaced = [
                it for it in self.replaced if it.confirmed and it.source not in sources
            ]

    @property
    def source(self) -> File:  # type: ignore[override]
        """The file with its entries and plural forms, and no translations."""
        empty = {n: Edit("") for n, it in enumerate(self._document.segments) if it.target}
        return File(self._name, self._document.write(empty))

    def updated(self, edits: Mapping[int, Edit], *, prune: bool = False) -> Self:
        file = self._merged
        if edits:
            written = File(
                self._name, self._document.write({self._places[n]: it for n, it in edits.items()})
            )
            if self._format is XliffDocument:  # Its writer spells all the XML in its own way.
                entries = {self.strings[n].entry for n in edits}
                written = self._grafted(self._outline(file), self._outline(written), entries, [])
            file = written
        if prune and self.strays:
            file = self._grafted(self._outline(file), self._template, [], self.strays)
        if file is self.target:
            return self
        result = copy(self)
        result._read(file, ())
        return result

    def records(self, of_strings: Sequence[Record]) -> list[Record]:
        return list(of_strings)

    def _read(self, target: File | None, records: Sequence[Record]) -> None:
        self.target, self._merged = target, target or self._blank
        self.gone, self.strays = [], []
        ours = {it.name: it for it in self._template.root.leaves()}
        old = self._outline(target) if target else None
        if old:
            known = {
                name for it in records for name in (it.name, re.sub(r"\[\d+\]\Z", "", it.name))
            }
            extra = [it.name for it in old.root.leaves() if it.name not in ours]
            self.gone = [name for name in extra if name in known]
            self.strays = [
                name for name in extra if name not in known and not old.nodes[name].is_optional
            ]
            put = [
                name
                for name, it in ours.items()
                if (name not in old.nodes and not it.is_optional)
                or (name in old.nodes and old.nodes[name].sign != it.sign)
            ]
            if not old.root.children:
                self._merged = self._blank
            elif put or self.gone:
                self._merged = self._grafted(old, self._template, put, self.gone)
        self._document = self._open(self._merged)
        _, indexes = probe(self._document, self._name, self._outline)
        self.strings, self._places = [], []
        for entry, places in indexes.items():
            line = old.line(old.nodes.get(entry)) if old else 0
            for form, place in enumerate(places if entry in ours else ()):
                segment = self._document.segments[place]
                name = f"{entry}[{form}]" if form else entry
                string = String(name, replace(segment, target="", confirmed=False), entry, line)
                if segment.target:
                    string.text, string.digest = segment.target, digest(segment.target)
                    string.is_confirmed = segment.confirmed
                self.strings.append(string)
                self._places.append(place)
        recall(self.strings, records)

    def _open(self, file: File) -> Document:
        return self._format(file, *self._languages)

    def _grafted(
        self, old: Outline, new: Outline, put: Sequence[str] | set[str], drop: Sequence[str]
    ) -> File:
        text = graft(old, new, put, drop)
        try:
            return File(self._name, old.original.encode(text))
        except UnicodeEncodeError:
            cause = f"its new strings do not fit {old.original.codec}: save it as UTF-8"
            raise File(self._name, b"").error(cause) from None
