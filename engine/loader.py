"""An engine that fills a store and never translates, so that it need not hold what it learns."""

from redraft.engine.engine import Engine
from redraft.memory.segment import Segment
from redraft.memory.workspace import Workspace
from redraft.native._native import LookupTable

RECENT = 20_000  # The most post-edits that are held whole.
_NO_SCOPES = (0, 0, 0)


class _AligningWorkspace(Workspace):
    """Only what aligning reads: the link counts of all post-edits, and the latest themselves."""

    def add(self, segment: Segment) -> None:
        if len(self.by_id) == RECENT:
            self.by_id.clear()
            self.table = LookupTable()
        self.by_id[segment.postedit.id] = segment
        pair = segment.source, segment.target, segment.links
        self.table.add(segment.sequence, *pair, _NO_SCOPES)
        self.lexicon.add(*pair)

    def remove(self, id: str) -> Segment | None:
        if segment := self.by_id.pop(id, None):
            self.table.remove(segment.sequence)
            self.lexicon.remove(segment.source, segment.target, segment.links)
        return segment


class Loader(Engine):
    """For `import_files` alone. Its memory grows with the vocabulary, not with the post-edits."""

    workspace_type = _AligningWorkspace
