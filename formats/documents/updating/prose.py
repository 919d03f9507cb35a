"""Markdown, whose paragraphs have no keys. The records say which block translates which."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from copy import copy
from itertools import pairwise, zip_longest
from typing import NamedTuple, Self

from redraft.formats.documents.markup.markdown import MarkdownDocument
from redraft.formats.documents.segment import Edit
from redraft.formats.documents.updating.blocks import Block, aligned, blocks_of, gaps, moved, same
from redraft.formats.documents.updating.catalog import Catalog, String, by_digest, follow_moves
from redraft.formats.documents.updating.records import NOTHING, Names, Record
from redraft.formats.file import File

_PART = " "  # Starts the name of a string, whose record follows that of its block.

_Place = tuple[int | None, int | None]  # A block's indexes in the source and the translation.


class _Known(NamedTuple):
    block: Record
    strings: list[Record]

    @property
    def kind(self) -> str:
        return self.block.name


class ProseCatalog(Catalog):
    def __init__(
        self, document: MarkdownDocument, target: File | None, name: str, records: Sequence[Record]
    ) -> None:
        """`document` is the source's, and `name` is the translated file's."""
        self.source, self._document, self._name = document.file, document, name
        self._sources = blocks_of(document)
        self._open(target)
        known = self._unmerged(_grouped(records))
        self._pair(known)
        self._read()
        # Records have the same names in every block, so each gets one of its own here.
        names, strings = Names(), []
        for it in known:
            it.strings[:] = [each._replace(name=names.next(each.name)) for each in it.strings]
            strings += it.strings
        self._recall()
        follow_moves(self.strings, strings, by_digest(self._translations))

    def updated(self, edits: Mapping[int, Edit], *, prune: bool = False) -> Self:
        texts = {n: edits.get(n) or Edit(it.text or "") for n, it in enumerate(self.strings)}
        due = {
            n
            for n, it in enumerate(self._sources)
            if self._is_due(n) or not edits.keys().isdisjoint(it.segments)
        }
        fresh = self._sources
        if due:
            written = {n: texts[n] for index in due for n in self._sources[index].segments}
            fresh = blocks_of(self._as_translation(File(self._name, self._document.write(written))))
        if len(fresh) != len(self._sources):
            raise self.source.error("cannot be kept in step: a translation would change its blocks")
        dropped = {*self._gone, *(self._own if prune else ())}
        order = self._order(dropped)
        skeleton = self._skeleton or self._document.skeleton
        parts = []
        for place, following in zip_longest(order, order[1:]):
            source, target = place
            is_new = source is not None and source in due
            text = (
                _ended(fresh[source or 0].text, skeleton.newline)
                if is_new
                else self._targets[target or 0].text
            )
            parts += [text, _ended(self._gap(place, following), skeleton.newline)]
        data = skeleton.original.encode("".join(parts))
        if data == (self.data or b""):
            return self
        result = copy(self)
        result._open(File(self._name, data))
        if len(result._targets) == len(order):
            result._pairs = {source: n for n, (source, _) in enumerate(order) if source is not None}
        else:  # A new block has run together with one that only the translation has.
            result._pairs = aligned(self._sources, result._targets)
        result._known, result._gone = {}, set()
        result._read()
        return result

    def records(self, of_strings: Sequence[Record]) -> list[Record]:
        records = []
        for source, target in self._order(self._gone):
            digest = NOTHING if target is None else self._targets[target].digest
            if source is None:
                records.append(Record(NOTHING, digest, "own", self._targets[target or 0].kind))
            else:
                block = self._sources[source]
                records.append(Record(block.digest, digest, "copy", block.kind))
                records += [of_strings[n] for n in block.segments]
        return records

    def _open(self, target: File | None) -> None:
        document = self._as_translation(target) if target else None
        self.target, self._skeleton = target, document and document.skeleton
        self._targets = blocks_of(document) if document else []
        self._translations = document.segments if document else []

    def _as_translation(self, file: File) -> MarkdownDocument:
        lang = self._document.locales.target
        return type(self._document)(file, lang, lang)

    def _unmerged(self, known: list[_Known]) -> list[_Known]:
        """A merge may leave two records for one block. The one that fits the translation holds."""
        sources, targets = (
            Counter(it.digest for it in self._sources),
            {it.digest for it in self._targets},
        )
        spare = Counter(it.block.source for it in known if it.block.source in sources) - sources
        for it in list(known):
            if spare[it.block.source] and it.block.target not in targets:
                spare[it.block.source] -= 1
                known.remove(it)
        return known

    def _pair(self, known: list[_Known]) -> None:
        """Both files may have changed since the records, so each is traced back to them."""
        sources, targets = self._sources, self._targets
        from_source = _traced(known, [it.block.source for it in known], sources, {})
        originals = {old: sources[new] for new, old in from_source.items()}
        from_target = _traced(known, [it.block.target for it in known], targets, originals)
        to_target = {old: new for new, old in from_target.items()}
        self._known = {n: known[old] for n, old in from_source.items()}
        self._pairs = {n: to_target[old] for n, old in from_source.items() if old in to_target}
        followed = set(from_source.values())
        self._gone = {
            new
            for old, new in to_target.items()
            if old not in followed and known[old].block.state != "own"
        }
        traced = set(to_target.values())
        for free, run in list(gaps(self._pairs, len(targets), len(sources), traced)):
            found = aligned([sources[n] for n in run], [targets[n] for n in free])
            self._pairs |= {run[i]: free[j] for i, j in found.items()}
        fields = {it.kind: n for n, it in enumerate(targets) if it.is_field}
        by_key = {n: fields.pop(it.kind) for n, it in enumerate(sources) if it.kind in fields}
        self._pairs = {n: it for n, it in self._pairs.items() if not targets[it].is_field} | by_key
        self._gone -= set(by_key.values())

    def _read(self) -> None:
        self.strings = []
        for index, block in enumerate(self._sources):
            ours = self._targets[self._pairs[index]] if index in self._pairs else None
            for part, n in enumerate(block.segments):
                string = String(
                    f"{_PART}{part + 1}",
                    self._document.segments[n],
                    str(index),
                    ours.line if ours else 0,
                )
                if ours and len(ours.segments) == len(block.segments):
                    string.take(self._translations[ours.segments[part]])
                elif ours:
                    string.text, string.digest = "", ours.digest
                self.strings.append(string)
        self._own = set(range(len(self._targets))) - self._gone - set(self._pairs.values())
        self.gone = [self._targets[n].text[:60] for n in sorted(self._gone)]
        self.strays = [self._targets[n].text[:60] for n in sorted(self._own)]

    def _recall(self) -> None:
        for index, known in self._known.items():
            for n, record in zip(self._sources[index].segments, known.strings, strict=False):
                self.strings[n].record = record

    def _is_due(self, index: int) -> bool:
        """Whether a block is new, or has changed around its text and not in the translation too."""
        if index not in self._pairs:
            return True
        known, block = self._known.get(index), self._sources[index]
        if not known or known.block.source == block.digest:
            return False
        is_read = all(self.strings[n].text != "" for n in block.segments)
        return is_read and known.block.target == self._targets[self._pairs[index]].digest

    def _gap(self, place: _Place, following: _Place | None) -> str:
        """What the translation has between two blocks, or else what the source has between such."""
        (source, target), (next_source, next_target) = (
            place,
            following or (len(self._sources), len(self._targets)),
        )
        if target is not None and next_target == target + 1:
            return self._targets[target].gap
        if source is not None and next_source == source + 1:
            return self._sources[source].gap
        if following is None:
            return "\n"
        first, second = (
            self._targets[t or 0] if s is None else self._sources[s] for s, t in (place, following)
        )
        if first.kind.startswith("field:") and second.kind.startswith("field:"):
            return "\n"
        alike = (
            a.gap
            for a, b in pairwise(self._sources)
            if (a.kind, b.kind) == (first.kind, second.kind)
        )
        return next(alike, "\n\n")

    def _order(self, dropped: set[int]) -> list[_Place]:
        """The source's blocks with their translations, each followed by the translator's own."""
        owners = {target: source for source, target in self._pairs.items()}
        after: defaultdict[int | None, list[_Place]] = defaultdict(list)
        owner = None
        for target in range(len(self._targets)):
            owner = owners.get(target, owner)
            if target not in owners and target not in dropped:
                after[owner].append((None, target))
        order = after[None]
        # Fields keep the translation's order, since theirs means nothing.
        fields = [n for n, it in enumerate(self._sources) if it.is_field and n in self._pairs]
        places = dict(zip(fields, sorted(fields, key=self._pairs.__getitem__), strict=True))
        for source in (places.get(n, n) for n in range(len(self._sources))):
            order += [(source, self._pairs.get(source)), *after[source]]
        return order


def _grouped(records: Sequence[Record]) -> list[_Known]:
    known: list[_Known] = []
    for record in records:
        if not record.name.startswith(_PART):
            known.append(_Known(record, []))
        elif known:
            known[-1].strings.append(record)
    return known


def _traced(
    known: Sequence[_Known],
    digests: Sequence[str],
    blocks: Sequence[Block],
    sources: Mapping[int, Block],
) -> dict[int, int]:
    """From each block to its record: by its digest, or else as a change to what stood there.

    For a translation, `sources` has the records' source blocks, which tell more than their kinds.
    """
    present = [it.digest for it in blocks]
    pairs = same(digests, present)
    shifted = moved(digests, present, pairs)
    fields = {it.kind: n for n, it in enumerate(known) if digests[n] != NOTHING}
    shifted |= {
        n: fields.pop(it.kind) for n, it in enumerate(blocks) if it.is_field and it.kind in fields
    }
    taken = set(shifted.values())
    taken.update(n for n, it in enumerate(digests) if it == NOTHING)
    for free, run in list(gaps(pairs, len(known), len(blocks), taken)):
        run = [n for n in run if n not in shifted]
        if run and all(n in sources for n in free):
            found = {
                j: i
                for i, j in aligned([sources[n] for n in free], [blocks[n] for n in run]).items()
            }
        else:
            found = same([known[n].kind for n in free], [blocks[n].kind for n in run])
        pairs |= {run[new]: free[old] for new, old in found.items()}
    return pairs | shifted


def _ended(text: str, newline: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\n", newline)
