"""Segments in the order of the log, whatever the order in which they were added."""

from bisect import bisect_left, insort
from collections.abc import Hashable, Sequence
from operator import attrgetter

from redraft.memory.segment import Segment

_SEQUENCE = attrgetter("sequence")


class Timelines:
    """A list of segments for each key, oldest first."""

    def __init__(self) -> None:
        self._lists: dict[Hashable, list[Segment]] = {}

    def add(self, key: Hashable, segment: Segment) -> None:
        segments = self._lists.setdefault(key, [])
        if segments and segments[-1].sequence > segment.sequence:
            insort(segments, segment, key=_SEQUENCE)
        else:
            segments.append(segment)

    def remove(self, key: Hashable, segment: Segment) -> None:
        segments = self._lists[key]
        del segments[bisect_left(segments, segment.sequence, key=_SEQUENCE)]
        if not segments:
            del self._lists[key]

    def __getitem__(self, key: Hashable) -> Sequence[Segment]:
        return self._lists.get(key, ())
