"""Which segment of a file's old version has become which segment of the new one."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Sequence

from rapidfuzz import fuzz, process
from rapidfuzz.distance import Levenshtein

from redraft.formats.documents.core.monolingual import Monolingual
from redraft.formats.documents.segment import Document, Segment
from redraft.text.pacing import checkpoint

_SIMILAR = 60  # Percent of the characters, from which a segment counts as an old one reworded.
_REACH = 50  # How many segments away from its old place a reworded one is looked for.


def trace(old: Sequence[Segment], new: Sequence[Segment]) -> dict[int, int]:
    """From each index of `new` that has a forerunner to that one's index in `old`."""
    numbers: dict[tuple[str, str], int] = {}
    before, after = (
        [numbers.setdefault((it.key, it.source), len(numbers)) for it in side]
        for side in (old, new)
    )
    # Reading order tells the repetitions of a source apart.
    blocks = Levenshtein.opcodes(before, after).as_matching_blocks()
    traced = {at + n: start + n for start, at, size in blocks for n in range(size)}

    def pair_the_rest(by: Callable[[Segment], Hashable]) -> None:
        taken, waiting = set(traced.values()), defaultdict[Hashable, deque[int]](deque)
        for index, segment in enumerate(old):
            if index not in taken and by(segment):
                waiting[by(segment)].append(index)
        for index, segment in enumerate(new):
            if index not in traced and (found := waiting.get(by(segment))):
                traced[index] = found.popleft()

    pair_the_rest(lambda it: (it.key, it.source))  # Moved.
    pair_the_rest(lambda it: it.key)  # Reworded under its key.
    pair_the_rest(lambda it: it.source)  # Given another key.
    _pair_similar(old, new, traced)
    return traced


def keep_cuts(file: Document, old: Sequence[Segment]) -> list[Segment]:
    """The file's segments, split and joined as the old ones were in each unchanged paragraph."""
    fresh = file.segments
    if not isinstance(file, Monolingual):
        return fresh
    earlier, paragraphs = _by_paragraph(old), _by_paragraph(fresh)
    file.recut(it.id for it in old)
    recut = _by_paragraph(file.segments)

    def fits(name: str) -> bool:
        cut, default = recut.get(name, []), paragraphs[name]
        is_same = [it.source for it in cut] == [it.source for it in earlier.get(name, [])]
        return bool(cut) and is_same and _extent(cut) == _extent(default)

    return [it for name in paragraphs for it in (recut if fits(name) else paragraphs)[name]]


def _pair_similar(old: Sequence[Segment], new: Sequence[Segment], traced: dict[int, int]) -> None:
    taken, at = set(traced.values()), 0
    for index, segment in enumerate(new):
        checkpoint()
        if index not in traced:
            near = range(max(at - _REACH, 0), min(at + _REACH, len(old)))
            free = {n: old[n].source for n in near if n not in taken and old[n].key == segment.key}
            best = process.extractOne(
                segment.source, free, scorer=fuzz.ratio, score_cutoff=_SIMILAR
            )
            if best:
                traced[index] = best[2]
                taken.add(best[2])
        at = traced.get(index, at)


def _by_paragraph(segments: Sequence[Segment]) -> dict[str, list[Segment]]:
    found: dict[str, list[Segment]] = {}
    for segment in segments:
        found.setdefault(segment.id.rpartition(":")[0], []).append(segment)
    return found


def _extent(segments: Sequence[Segment]) -> tuple[str, str]:
    """Where the first starts and the last ends, as their ids say."""
    return segments[0].id.rpartition("-")[0], segments[-1].id.rpartition("-")[2]
