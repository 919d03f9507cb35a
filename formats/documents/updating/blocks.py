"""A Markdown file as a list of blocks, and which block of one list stands for which of another."""

from bisect import bisect_right
from collections import defaultdict, deque
from collections.abc import Container, Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from rapidfuzz.distance import Indel

from redraft.formats.documents.aligning.beads import align
from redraft.formats.documents.aligning.evidence import sentences_of
from redraft.formats.documents.markup.markdown import MarkdownDocument
from redraft.formats.documents.segment import Segment
from redraft.formats.documents.updating.outline import line_starts
from redraft.formats.documents.updating.records import digest


@dataclass(slots=True)
class Block:
    """A paragraph, a heading, a table's row, a piece of code or a field of the front matter."""

    kind: str
    text: str  # Its whole lines.
    gap: str  # The line break and the empty lines after it.
    line: int
    segments: list[int] = field(default_factory=list)

    @property
    def is_field(self) -> bool:
        """Then its kind has its key."""
        return self.kind.startswith("field:") and self.kind[-1] not in "-+"

    @property
    def digest(self) -> str:
        return digest(self.text)


def blocks_of(document: MarkdownDocument) -> list[Block]:
    """This cuts the document into whole paragraphs: a translation may have other sentences."""
    document.cut_into_units()
    text, lines = document.skeleton.text, line_starts(document.skeleton.text)
    starts = sorted(document.blocks)
    blocks = []
    for start, end in pairwise([0, *starts[1:], len(text)] if starts else ()):
        body = text[start:end].rstrip()
        kind = document.blocks[max(start, starts[0])]
        blocks.append(Block(kind, body, text[start + len(body) : end], bisect_right(lines, start)))
    for index, segment in enumerate(document.segments):
        start = document.units.by_id[segment.id.rpartition(":")[0]].start
        blocks[max(bisect_right(starts, start) - 1, 0)].segments.append(index)
    return blocks


def same(old: Sequence[Hashable], new: Sequence[Hashable]) -> dict[int, int]:
    """From each index of `new` to that of its equal in `old`, as far as they keep their order."""
    numbers: dict[Hashable, int] = {}
    before, after = ([numbers.setdefault(it, len(numbers)) for it in side] for side in (old, new))
    blocks = Indel.opcodes(before, after).as_matching_blocks()
    return {at + n: start + n for start, at, size in blocks for n in range(size)}


def moved(
    old: Sequence[Hashable], new: Sequence[Hashable], pairs: dict[int, int]
) -> dict[int, int]:
    """The equals that `pairs` leaves over."""
    taken, waiting = set(pairs.values()), defaultdict[Hashable, deque[int]](deque)
    for index, it in enumerate(old):
        if index not in taken:
            waiting[it].append(index)
    return {n: waiting[it].popleft() for n, it in enumerate(new) if n not in pairs and waiting[it]}


def gaps(
    pairs: dict[int, int], old: int, new: int, spared: Container[int]
) -> Iterator[tuple[list[int], list[int]]]:
    """Each run of unpaired new indexes, with the unpaired old ones that stand at its place."""
    taken, run, start = set(pairs.values()), [], 0
    for index in range(new + 1):
        if index < new and index not in pairs:
            run.append(index)
            continue
        end = next((n for n in range(start, old) if n in taken), old) if run else start
        if free := [n for n in range(start, end) if n not in spared]:
            yield free, run
        run, start = [], pairs.get(index, old) + 1


def aligned(sources: Sequence[Block], targets: Sequence[Block]) -> dict[int, int]:
    """From each index of `sources` to its translation's, where nothing else is known of them."""
    if [it.kind for it in sources] == [it.kind for it in targets]:
        return {n: n for n in range(len(sources))}
    ours, theirs = (
        sentences_of([Segment(it.text, note=it.kind, id=f"{n}:") for n, it in enumerate(side)])
        for side in (sources, targets)
    )
    pairs = {}
    for bead in align(ours, theirs):
        alike = [
            (i, j) for i in bead.sources for j in bead.targets if sources[i].kind == targets[j].kind
        ]
        if alike:
            i, j = min(
                alike, key=lambda it: abs(len(sources[it[0]].text) - len(targets[it[1]].text))
            )
            pairs[i] = j
    # What is left at one place on both sides is likelier a loose translation than two additions.
    for free, run in list(gaps(pairs, len(targets), len(sources), ())):
        found = same([targets[n].kind for n in free], [sources[n].kind for n in run])
        pairs |= {run[i]: free[j] for i, j in found.items()}
    return pairs
