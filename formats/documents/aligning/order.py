"""Signs that two segments in the same place are no translation of each other."""

from collections.abc import Iterator, Sequence
from unicodedata import combining, normalize

from redraft.formats.documents.core.tagging import without_tags
from redraft.formats.documents.markup.cue_times import read_times
from redraft.formats.documents.segment import Segment

_SORTED = 5  # Items. By chance, so many are in order on both sides about once in 10,000.


def are_simultaneous(sources: Sequence[Segment], targets: Sequence[Segment]) -> bool:
    """Whether cues share half of the shorter side's time. Text that has no times passes."""
    times = [read_times(side[at].note) for side in (sources, targets) for at in (0, -1)]
    if len(known := [it for it in times if it]) < len(times):
        return True
    (start, _), (_, end), (other_start, _), (_, other_end) = known
    shared = min(end, other_end) - max(start, other_start)
    return shared >= min(end - start, other_end - other_start) / 2


def in_sorted_lists(segments: Sequence[Segment]) -> set[int]:
    """The indexes of items in alphabetical order, which each language has its own of."""
    texts = [_sort_key(segment) for segment in segments]
    least = _SORTED - (len(texts) == _SORTED - 1)  # A file that is nothing else needs fewer.
    lists = (run for run in _ascending(texts) if len(run) >= least)
    # `Step 1` to `Step 9` are in order too, and in the same in any language.
    return {at for run in lists if len({texts[at][:2] for at in run}) > 2 for at in run}


def _ascending(texts: Sequence[str]) -> Iterator[range]:
    start = 0
    for at in range(1, len(texts) + 1):
        if at == len(texts) or not texts[at - 1][:1].isalpha() or texts[at] < texts[at - 1]:
            yield range(start, at)
            start = at


def _sort_key(segment: Segment) -> str:
    letters = normalize("NFKD", without_tags(segment.source).casefold())
    key = "".join(c for c in letters if not combining(c))
    return "" if key[1:2] in (")", ".") else key  # `a)` and `b)` number the items.
