"""All that one workspace has learned. Removing a segment undoes adding it, exactly."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from redraft.alignment.lexicon import LinkCounts
from redraft.memory.glossary import Glossary
from redraft.memory.habits import Habits
from redraft.memory.lock import ReadWriteLock
from redraft.memory.matches import ExactMatches, NearMatch, rank_matches
from redraft.memory.scopes import Scopes
from redraft.memory.segment import Segment
from redraft.native._native import CacheModel, Lexicon, LookupTable, Vocabulary
from redraft.store.records import Context

_CANDIDATES = 16  # For a near match, by word overlap, before edit distance decides.


class Workspace:
    """Hold `lock` for reading or writing: native code reads these parts without the GIL."""

    def __init__(self, vocabulary: Vocabulary, link_counts: LinkCounts) -> None:
        self.lock = ReadWriteLock()
        self.vocabulary = Vocabulary(vocabulary)
        self.lexicon = Lexicon(*link_counts)
        self.table = LookupTable()
        self.language_model = CacheModel()
        self.scopes = Scopes()
        self.exact = ExactMatches()
        self.habits = Habits()
        self.glossary = Glossary()
        self.by_id: dict[str, Segment] = {}
        self.by_sequence: dict[int, Segment] = {}

    def add(self, segment: Segment) -> None:
        self.by_id[segment.postedit.id] = self.by_sequence[segment.sequence] = segment
        pair = segment.source, segment.target, segment.links
        self.table.add(segment.sequence, *pair, self.scopes.add(segment))
        self.lexicon.add(*pair)
        self.language_model.add(segment.target)
        self.exact.add(segment)
        self.habits.add(segment)

    def remove(self, id: str) -> Segment | None:
        if segment := self.by_id.pop(id, None):
            del self.by_sequence[segment.sequence]
            self.table.remove(segment.sequence)
            self.scopes.remove(segment)
            self.lexicon.remove(segment.source, segment.target, segment.links)
            self.language_model.remove(segment.target)
            self.exact.remove(segment)
            self.habits.remove(segment)
        return segment

    @contextmanager
    def without(self, id: str) -> Iterator[None]:
        """Lock the workspace and show it as if a post-edit had been forgotten."""
        with self.lock.writing():
            segment = self.remove(id)
            try:
                yield
            finally:
                if segment:
                    self.add(segment)

    def near_matches(self, words: Sequence[int], context: Context) -> list[NearMatch]:
        """Best first."""
        candidates = self.table.similar(words, _CANDIDATES)
        return rank_matches(words, (self.by_sequence[n] for n in candidates), context)
