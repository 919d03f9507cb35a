"""Documents, translators and domains: which post-edits each holds, and how near they are."""

from collections.abc import Sequence

from redraft.memory.segment import Segment
from redraft.memory.timeline import Timelines
from redraft.store.records import Context

_RECENT = 60  # Post-edits in a document's language model.
_UNKNOWN = -1


def _keys(context: Context) -> tuple[tuple[str, str], ...]:
    return (
        ("document", context.document),
        ("translator", context.translator),
        ("domain", context.domain),
    )


def distance(segment: Segment, context: Context) -> tuple[bool, ...]:
    """The document counts most, then the translator, then the domain."""
    theirs = segment.postedit.context
    return (
        theirs.document != context.document,
        theirs.translator != context.translator,
        theirs.domain != context.domain,
    )


class Scopes:
    def __init__(self) -> None:
        self._ids: dict[tuple[str, str], int] = {}
        self._segments = Timelines()

    def add(self, segment: Segment) -> list[int]:
        """Returns the ids of the segment's scopes."""
        ids = []
        for key in _keys(segment.postedit.context):
            ids.append(self._ids.setdefault(key, len(self._ids)))
            self._segments.add(key, segment)
        return ids

    def remove(self, segment: Segment) -> None:
        for key in _keys(segment.postedit.context):
            self._segments.remove(key, segment)

    def ids(self, context: Context) -> list[int]:
        return [self._ids.get(key, _UNKNOWN) for key in _keys(context)]

    def sizes(self, context: Context) -> list[int]:
        return [len(self._segments[key]) for key in _keys(context)]

    def recent_targets(self, context: Context) -> list[Sequence[int]]:
        """Those of its document."""
        return [s.target for s in self._segments["document", context.document][-_RECENT:]]
