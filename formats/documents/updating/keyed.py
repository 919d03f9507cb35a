"""An app's strings, where each language has a file of its own with the source's keys."""

import re
from collections import defaultdict, deque
from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from typing import Self

import javaproperties

from redraft.formats.documents.core.monolingual import TextDocument
from redraft.formats.documents.segment import Edit, Segment
from redraft.formats.documents.strings.properties import PropertiesDocument
from redraft.formats.documents.updating.catalog import (
    Catalog,
    String,
    by_digest,
    follow_moves,
    recall,
)
from redraft.formats.documents.updating.choosing import Needs
from redraft.formats.documents.updating.graft import graft
from redraft.formats.documents.updating.outline import Node, Outline, probe
from redraft.formats.documents.updating.records import Names, Record
from redraft.formats.documents.updating.syntaxes import OUTLINES
from redraft.formats.file import File


class KeyedCatalog(Catalog):
    def __init__(
        self, document: TextDocument, target: File | None, name: str, records: Sequence[Record]
    ) -> None:
        """`document` is the source's, and `name` is the translated file's."""
        self.source, self._document, self._name = document.file, document, name
        self._full, self._indexes = probe(document, self.source.name, self._outline)
        self._read(target, records)

    def updated(self, edits: Mapping[int, Edit], *, prune: bool = False) -> Self:
        texts = {n: it.text or "" for n, it in enumerate(self.strings)}
        texts |= {n: it.text for n, it in edits.items()}
        edited = {self.strings[n].entry for n in edits}
        opaque = {it.entry for it in self.strings if it.text == ""} - edited
        translated = opaque | {self.strings[n].entry for n, text in texts.items() if text}
        needs, present = (
            Needs(self._full, self._indexes, translated),
            self._old.nodes if self._old else {},
        )
        put, drop = needs.changes(
            present, edited, lambda it: it.name not in opaque and self._is_due(it)
        )
        drop |= {*self.gone, *(self.strays if prune else ())}
        if not (put or drop) or not (self._old or any(texts.values())):
            return self
        written = {n: Edit(texts[n]) for name in put for n in self._indexes.get(name, ())}
        new = self._outline(File(self.source.name, self._document.write_anew(written)))
        old = self._old
        if old and (old.root.children or old.is_flat):
            data = self._encoded(old, graft(old, new, put, drop))
        else:
            unwanted = [
                it.name
                for it in new.root.leaves()
                if it.name not in put and (it.name in self._indexes or not it.is_optional)
            ]
            data = self._encoded(old or new, graft(new, new, (), unwanted))
        result = copy(self)
        result._read(File(self._name, data), ())
        return result

    def records(self, of_strings: Sequence[Record]) -> list[Record]:
        records = []
        for leaf in self._full.root.leaves():
            if leaf.name in self._indexes:
                records += [of_strings[n] for n in self._indexes[leaf.name]]
            elif self._old and (ours := self._old.nodes.get(leaf.name)):
                records.append(
                    Record(self._full.digest(leaf), self._old.digest(ours), "copy", leaf.name)
                )
        return records

    def _read(self, target: File | None, records: Sequence[Record]) -> None:
        self.target, self._old, translations = target, None, []
        if target:
            lang = self._document.locales.target
            document = type(self._document)(target, lang, lang)
            self._old = OUTLINES[document.name](document.skeleton, lang)
            translations = document.segments
        self._known = {_entry_of(it.name): it for it in records} | {it.name: it for it in records}
        self._recorded = {it.name for it in records}
        found: defaultdict[str, deque[Segment]] = defaultdict(deque)  # A file may repeat a key.
        for segment in translations:
            found[segment.key].append(segment)
        strings = dict(self._strings(found))
        self.strings = [strings[n] for n in range(len(strings))]
        # An entry is written anew when its source has lost one of its parts.
        names = {it.name for it in self.strings}
        self._shrunk = set(map(_entry_of, self._recorded - names))
        recall(self.strings, records)
        follow_moves(
            self.strings, records, by_digest(translations) | {it.key: it for it in translations}
        )
        self._find_extras()

    def _strings(self, translations: Mapping[str, deque[Segment]]) -> Iterator[tuple[int, String]]:
        old, segments = self._old, self._document.segments
        for entry, indexes in self._indexes.items():
            node, names = self._counterpart(entry), Names()
            for n in indexes:
                # Fluent's variants share an entry, and are told apart as in `key[one]`.
                variant = segments[n].key.partition("[")[2].rstrip("]")
                is_shared = len(indexes) > 1 or variant.isalnum()
                name = f"{entry}<{names.next(variant)}>" if is_shared else entry
                string = String(name, segments[n], entry, old.line(node) if old else 0)
                # The reader makes up the plural forms that a file lacks, so the outline decides.
                waiting = translations[segments[n].key]
                translation = waiting.popleft() if waiting else None
                if old and node and translation:
                    string.take(translation)
                elif old and node and (name in self._recorded or entry not in self._known):
                    string.text, string.digest = "", old.digest(node)
                yield n, string

    def _counterpart(self, entry: str) -> Node | None:
        """What the translation has for an entry. That may be plural forms for a plain string."""
        if not (old := self._old):
            return None
        ours = self._full.nodes[entry]
        for node in (ours, *ours.ancestors()):
            if (found := old.nodes.get(node.name)) and node.name:
                is_other_shape = found.shape != node.shape
                if is_other_shape and any(it.name in self._known for it in found.leaves()):
                    return None  # It has the shape that the source had.
                is_it = (node is ours or is_other_shape) and not old.is_blank(found)
                return found if is_it else None
        return None

    def _find_extras(self) -> None:
        self.gone, self.strays = [], []
        for leaf in self._old.root.leaves() if self._old else ():
            twin = self._full.nodes.get(leaf.name)
            if twin and not twin.children:
                continue
            group = next((it for it in leaf.ancestors() if it.is_whole), None)
            # Where the source has a plain string, a language may have several forms for it.
            is_form = twin or any(it.name in self._indexes for it in leaf.ancestors())
            if leaf.name in self._known or (group and self._is_gone(group)):
                self.gone.append(leaf.name)
            elif not (group or is_form or leaf.is_optional):
                self.strays.append(leaf.name)

    def _is_gone(self, group: Node) -> bool:
        """Then none of its plural forms stays, whether the source had that one or not."""
        is_known = (it.name in self._known for it in group.leaves())
        return group.name not in self._full.nodes and any(is_known)

    def _is_due(self, leaf: Node) -> bool:
        """What is no text follows the source, unless someone has changed it in the translation."""
        assert leaf.parent
        if not self._old:
            return True
        if leaf.name in self._indexes:
            return leaf.name not in self._old.nodes or leaf.name in self._shrunk
        if not (ours := self._old.nodes.get(leaf.name)):
            is_in_new = bool(leaf.parent.name) and leaf.parent.name not in self._old.nodes
            return (is_in_new or not leaf.is_optional) and not self._counterpart(leaf.name)
        if ours.children:
            return not self._counterpart(leaf.name)
        record = self._known.get(leaf.name)
        if not record or record.source == self._full.digest(leaf):
            return False
        return record.state != "copy" or record.target == record.source == self._old.digest(ours)

    def _outline(self, file: File) -> Outline:
        return OUTLINES[self._document.name](
            self._document.skeleton_of(file), self._document.locales.target
        )

    def _encoded(self, like: Outline, text: str) -> bytes:
        if isinstance(self._document, PropertiesDocument) and like.original.codec == "latin-1":
            text = re.sub(r"[^\0-\xff]+", lambda found: javaproperties.escape(found[0]), text)
        return like.original.encode(text, "xmlcharrefreplace")


def _entry_of(name: str) -> str:
    return re.sub(r"<[^<]*>\Z", "", name)
