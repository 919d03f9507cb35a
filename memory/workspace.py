"""All that one workspace has learned. Removing a lesson undoes adding it, exactly."""

from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from redraft.alignment.lexicon import LinkCounts
from redraft.memory.addressing import Addressing
from redraft.memory.glossary import Glossary
from redraft.memory.habits import Habits
from redraft.memory.lesson import Lesson, pack_pairs
from redraft.memory.matches import ExactMatches, NearMatch, rank_matches
from redraft.memory.replies import Replies
from redraft.memory.scopes import Scopes
from redraft.native._native import CacheModel, Lexicon, LookupTable, Vocabulary
from redraft.store.records import Context

_CANDIDATES = 16  # For a near match, by word overlap, before edit distance decides.
RECENT = 20_000  # The most post-edits that an `AligningWorkspace` holds whole.
_NO_SCOPES = (0, 0, 0)


class Workspace:
    keeps_all = True

    def __init__(self, vocabulary: Vocabulary, link_counts: LinkCounts) -> None:
        self.vocabulary = Vocabulary(vocabulary)
        self.lexicon = Lexicon(*link_counts)
        self.table = LookupTable()
        self.language_model = CacheModel()
        self.scopes = Scopes()
        self.exact = ExactMatches()
        self.habits = Habits()
        self.addressing = Addressing()
        self.glossary = Glossary()
        self.preferences: dict[str, str] = {}  # By name, such as `address`. Those unset are absent.
        self.by_id: dict[str, Lesson] = {}
        self.by_sequence: dict[int, Lesson] = {}
        self.removals = 0
        self.replies = Replies()

    def add(self, lesson: Lesson) -> None:
        pair = lesson.source, lesson.target, lesson.links
        self.table.add(lesson.sequence, *pair, self._index(lesson))
        self.lexicon.add(*pair)
        self.language_model.add(lesson.target)

    def fill(self, batches: Iterable[Sequence[Lesson]]) -> Iterator[None]:
        """Adds lessons, a batch at each step. No one else may use the workspace until the end.

        A second thread fills the native parts. Whenever it is free, it takes all that is waiting.
        """
        waiting: list[Lesson] = []
        scopes: list[list[int]] = []
        with ThreadPoolExecutor(1) as thread:
            counting = thread.submit(lambda: None)
            for lessons in batches:
                waiting += lessons
                scopes += map(self._index, lessons)
                if counting.done():
                    counting.result()
                    counting, waiting, scopes = thread.submit(self._count, waiting, scopes), [], []
                yield
        counting.result()
        self._count(waiting, scopes)

    def _index(self, lesson: Lesson) -> list[int]:
        """Adds it to the parts that are in Python, and returns the ids of its scopes."""
        self.by_id[lesson.postedit.id] = self.by_sequence[lesson.sequence] = lesson
        self.exact.add(lesson)
        self.habits.add(lesson)
        self.addressing.add(lesson)
        return self.scopes.add(lesson)

    def _count(self, lessons: Sequence[Lesson], scopes: Sequence[Sequence[int]]) -> None:
        pairs = pack_pairs(lessons)
        self.table.add_all([lesson.sequence for lesson in lessons], pairs, scopes)
        self.lexicon.add_all(pairs)
        self.language_model.add_targets(pairs)

    def remove(self, id: str) -> Lesson | None:
        if lesson := self.by_id.pop(id, None):
            del self.by_sequence[lesson.sequence]
            self.removals += 1
            self.replies = Replies()
            self.table.remove(lesson.sequence)
            self.scopes.remove(lesson)
            self.lexicon.remove(lesson.source, lesson.target, lesson.links)
            self.language_model.remove(lesson.target)
            self.exact.remove(lesson)
            self.habits.remove(lesson)
            self.addressing.remove(lesson)
        return lesson

    @contextmanager
    def without(self, id: str) -> Iterator[None]:
        """Shows the workspace as if a post-edit had been forgotten."""
        lesson = self.remove(id)
        try:
            yield
        finally:
            if lesson:
                self.add(lesson)

    def near_matches(self, words: Sequence[int], context: Context) -> list[NearMatch]:
        """Best first."""
        candidates = self.table.similar(words, _CANDIDATES)
        return rank_matches(words, (self.by_sequence[n] for n in candidates), context)


class AligningWorkspace(Workspace):
    """Keeps only what aligning reads: the link counts of all post-edits, and the latest whole.

    Its size follows the vocabulary and not the post-edits, which suits a large import.
    """

    keeps_all = False

    def add(self, lesson: Lesson) -> None:
        if len(self.by_id) == RECENT:
            self.by_id.clear()
            self.table = LookupTable()
        self.by_id[lesson.postedit.id] = lesson
        pair = lesson.source, lesson.target, lesson.links
        self.table.add(lesson.sequence, *pair, _NO_SCOPES)
        self.lexicon.add(*pair)

    def remove(self, id: str) -> Lesson | None:
        if lesson := self.by_id.pop(id, None):
            self.table.remove(lesson.sequence)
            self.lexicon.remove(lesson.source, lesson.target, lesson.links)
        return lesson
