"""All that one workspace has learned. Removing a lesson undoes adding it, exactly."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from redraft.alignment.lexicon import LinkCounts
from redraft.memory.addressing import Addressing
from redraft.memory.glossary import Glossary
from redraft.memory.habits import Habits
from redraft.memory.lesson import Lesson
from redraft.memory.matches import ExactMatches, NearMatch, rank_matches
from redraft.memory.replies import Replies
from redraft.memory.scopes import Scopes
from redraft.native._native import CacheModel, Lexicon, LookupTable, Vocabulary
from redraft.store.records import Context

_CANDIDATES = 16  # For a near match, by word overlap, before edit distance decides.
_STEP = 500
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
        self._index(lesson)
        self.language_model.add(lesson.target)

    def fill(self, lessons: Sequence[Lesson]) -> Iterator[None]:
        """Adds the first lessons, in steps. A second core makes the language model meanwhile."""
        with ThreadPoolExecutor(1) as thread:
            language_model = thread.submit(CacheModel, [lesson.target for lesson in lessons])
            for count, lesson in enumerate(lessons, 1):
                self._index(lesson)
                if count % _STEP == 0:
                    yield
        self.language_model = language_model.result()

    def _index(self, lesson: Lesson) -> None:
        self.by_id[lesson.postedit.id] = self.by_sequence[lesson.sequence] = lesson
        pair = lesson.source, lesson.target, lesson.links
        self.table.add(lesson.sequence, *pair, self.scopes.add(lesson))
        self.lexicon.add(*pair)
        self.exact.add(lesson)
        self.habits.add(lesson)
        self.addressing.add(lesson)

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
