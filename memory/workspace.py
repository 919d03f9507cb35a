"""All that one workspace has learned. Removing a lesson undoes adding it, exactly."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from copy import copy

from redraft.alignment.lexicon import LinkCounts
from redraft.memory.addressing import Addressing
from redraft.memory.glossary import Glossary
from redraft.memory.habits import Habits
from redraft.memory.lesson import Lesson, pack_pairs
from redraft.memory.matches import Corpus, ExactMatches, NearMatch, rank_matches
from redraft.memory.outcomes import Outcomes
from redraft.memory.replies import Replies
from redraft.memory.scopes import Scopes
from redraft.memory.sharing import Glossaries, Layers, Lender, LentIds
from redraft.native._native import CacheModel, Lexicon, LookupTable, Vocabulary
from redraft.store.records import Context
from redraft.text.words.forms import LAST_CLASS, content_positions, same_stem

_CANDIDATES = 16  # For a near match, by word overlap, before edit distance decides.
# The grammar has the phrases of a corpus pair anyway. Only one so similar is worth following whole.
_NEARLY = 0.9
RECENT = 20_000  # The most post-edits that an `AligningWorkspace` holds whole.
_NO_SCOPES = (0, 0, 0)


class Workspace:
    keeps_all = True

    def __init__(
        self,
        vocabulary: Vocabulary,
        link_counts: LinkCounts,
        corpus: Corpus | None = None,
        *,
        is_common: bool = False,
    ) -> None:
        """It extends `vocabulary`, or adds to it if that `is_common` to several workspaces."""
        self.vocabulary = vocabulary if is_common else Vocabulary(vocabulary)
        self.lexicon = Lexicon(*link_counts)
        self.table = LookupTable()
        self.language_model = CacheModel()
        self.scopes = Scopes()
        self.exact = ExactMatches()
        self.habits = Habits()
        self.outcomes = Outcomes()
        self.addressing = Addressing()
        self.glossary = self._terms = Glossary()
        self.preferences: dict[str, str] = {}  # By name, such as `address`. Those unset are absent.
        self.own: dict[str, Lesson] = {}  # By id.
        self._own_by_sequence: dict[int, Lesson] = {}
        # These two also hold the lessons of the workspaces that it reads.
        self.by_id: Mapping[str, Lesson] = self.own
        self.by_sequence: Mapping[int, Lesson] = self._own_by_sequence
        self.removals = 0
        self.replies = Replies()
        self.shared: Sequence[Workspace] = ()
        self._corpus, self._lender = corpus, Lender(self._own_by_sequence)
        self._fall_back()

    def under(self, glossary: Glossary) -> "Workspace":
        """For reading only: as it would be if those terms overruled its own."""
        view = copy(self)
        view.glossary = Glossaries([glossary, self.glossary])
        return view

    def read_also(self, shared: Sequence["Workspace"]) -> None:
        """From now on it has their lessons and terms below its own, and only theirs.

        All must have one vocabulary. Its habits, its scopes and its preferences stay its own.
        """
        self.shared, self.replies = shared, Replies()
        self.table.read_also([it.table for it in shared])
        self.lexicon.read_also([it.lexicon for it in shared])
        self.language_model.read_also([it.language_model for it in shared])
        self.glossary = Glossaries([it._terms for it in (self, *shared)])
        self.by_id = Layers(self.own, *(LentIds(it._lender) for it in shared))
        self.by_sequence = Layers(self._own_by_sequence, *(it._lender for it in shared))
        self._fall_back()

    def _fall_back(self) -> None:
        corpus = self._corpus
        last = [lambda text, _: corpus.exact(text)] if corpus else []
        self.exact.below = [*(it._lend_exact for it in self.shared), *last]

    def _lend_exact(self, text: str, context: Context) -> Lesson | None:
        lesson = self.exact.find_own(text, context)
        return lesson and self._lender[lesson.sequence]

    def add(self, lesson: Lesson) -> None:
        pair = lesson.source, lesson.target, lesson.links
        self.table.add(lesson.sequence, *pair, self._index([lesson])[0])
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
                scopes += self._index(lessons)
                if counting.done():
                    counting.result()
                    counting, waiting, scopes = thread.submit(self._count, waiting, scopes), [], []
                yield
        counting.result()
        self._count(waiting, scopes)

    def _index(self, lessons: Sequence[Lesson]) -> list[list[int]]:
        """Adds them to the parts that are in Python, and returns the ids of each one's scopes."""
        for lesson in lessons:
            self.own[lesson.postedit.id] = self._own_by_sequence[lesson.sequence] = lesson
            self.exact.add(lesson)
            self.habits.add(lesson)
            self.outcomes.add(lesson)
            self.addressing.add(lesson)
        return self.scopes.add(lessons)

    def _count(self, lessons: Sequence[Lesson], scopes: Sequence[Sequence[int]]) -> None:
        pairs = pack_pairs(lessons)
        self.table.add_all([lesson.sequence for lesson in lessons], pairs, scopes)
        self.lexicon.add_all(pairs)
        self.language_model.add_targets(pairs)

    def remove(self, id: str) -> Lesson | None:
        if lesson := self.own.pop(id, None):
            del self._own_by_sequence[lesson.sequence]
            self._lender.withdraw(lesson.sequence)
            self.removals += 1
            self.replies = Replies()
            self.table.remove(lesson.sequence)
            self.scopes.remove(lesson)
            self.lexicon.remove(lesson.source, lesson.target, lesson.links)
            self.language_model.remove(lesson.target)
            self.exact.remove(lesson)
            self.habits.remove(lesson)
            self.outcomes.remove(lesson)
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

    def known(self, form: str) -> int:
        """Its id, or 0 unless the model or a post-edit here has it.

        The vocabulary alone cannot say so, since it may be common to several workspaces.
        """
        word, lexicon = self.vocabulary.find(form), self.lexicon
        is_counted = word <= LAST_CLASS or lexicon.source_count(word) or lexicon.target_count(word)
        return word if is_counted else 0

    def near_matches(
        self, words: Sequence[int], context: Context, *, to_show: bool = False
    ) -> list[NearMatch]:
        """Best first. Unless they are only `to_show`, a pair of the corpus must be very near."""
        similar = (n for it in (self, *self.shared) for n in it.table.similar(words, _CANDIDATES))
        trained = self._corpus.near(words) if self._corpus else ()
        found = rank_matches(
            words, [*map(self.by_sequence.__getitem__, similar), *trained], context
        )
        return [it for it in found if to_show or it.lesson.depth < 2 or it.similarity >= _NEARLY]

    def disputed(self, lesson: Lesson, context: Context) -> set[int]:
        """The source words of a lent lesson that a translator above it now renders otherwise."""
        if not lesson.depth or not self.by_id:
            return set()
        decode, scopes, found = self.vocabulary.decode, self.scopes.ids(context), set()
        written = decode(lesson.target)
        for i in content_positions(decode(lesson.source), lesson.postedit.source_lang):
            for sequence, _, targets in self.table.usages(lesson.source[i], scopes, 1)[:1]:
                use = self.by_sequence[sequence]
                is_kept = all(
                    any(same_stem(it, form) for form in written) for it in decode(targets)
                )
                if use.depth < lesson.depth and use.postedit.origin is None and not is_kept:
                    found.add(i)
        return found


class AligningWorkspace(Workspace):
    """Keeps only what aligning reads: the link counts of all post-edits, and the latest whole.

    Its size follows the vocabulary and not the post-edits, which suits a large import.
    """

    keeps_all = False

    def add(self, lesson: Lesson) -> None:
        if len(self.own) == RECENT:
            self.own.clear()
            self.table = LookupTable()
        self.own[lesson.postedit.id] = lesson
        pair = lesson.source, lesson.target, lesson.links
        self.table.add(lesson.sequence, *pair, _NO_SCOPES)
        self.lexicon.add(*pair)

    def remove(self, id: str) -> Lesson | None:
        if lesson := self.own.pop(id, None):
            self.table.remove(lesson.sequence)
            self.lexicon.remove(lesson.source, lesson.target, lesson.links)
        return lesson
