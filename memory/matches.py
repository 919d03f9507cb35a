"""Post-edits whose source is the input, or nearly so."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Protocol
from unicodedata import normalize

from rapidfuzz.distance import Levenshtein

from redraft.formats.documents.plural_forms import is_general
from redraft.memory.lesson import Lesson
from redraft.memory.scopes import distance
from redraft.memory.timeline import Timelines
from redraft.store.records import Context, PostEdit

NEAR = 0.4  # The least similarity of a match that is worth showing, or making a rule of.


def exact_key(text: str) -> str:
    return normalize("NFC", text.strip())


def _is_of_another_string(postedit: PostEdit, context: Context) -> bool:
    """A correction that names no msgctxt holds for every string with its source."""
    theirs = postedit.context.msgctxt
    return context.msgctxt not in ("", theirs) and (bool(theirs) or postedit.origin is not None)


def is_in_context(postedit: PostEdit, context: Context) -> bool:
    """Whether it has the same plural form, and the same key or else the same neighbours."""
    theirs = postedit.context
    if context.plural_form != theirs.plural_form:
        return False
    if context.msgctxt:
        return context.msgctxt == theirs.msgctxt
    return bool(context.neighbours) and context.neighbours == theirs.neighbours


def _overruled(postedits: Iterable[PostEdit]) -> set[tuple[str, str, str]]:
    """The wordings that reviewers have replaced, each with the key and form of its string."""
    return {
        (it.context.msgctxt, it.context.plural_form, it.overruled)
        for it in postedits
        if it.overruled
    }


class Corpus(Protocol):
    """The pairs that a model was trained on."""

    def exact(self, text: str) -> Lesson | None: ...
    def near(self, words: Sequence[int]) -> Sequence[Lesson]: ...


class ExactMatches:
    def __init__(self) -> None:
        self._by_source = Timelines()
        # The memories that are asked in turn where this one has nothing.
        self.below: Sequence[Callable[[str, Context], Lesson | None]] = ()

    def add(self, lesson: Lesson) -> None:
        self._by_source.add(exact_key(lesson.postedit.source), lesson)

    def remove(self, lesson: Lesson) -> None:
        self._by_source.remove(exact_key(lesson.postedit.source), lesson)

    def find(self, text: str, context: Context) -> Lesson | None:
        found = (find(text, context) for find in (self.find_own, *self.below))
        return next(filter(None, found), None)

    def find_own(self, text: str, context: Context) -> Lesson | None:
        """Of the same plural form and context, approved, from the nearest scope, and the newest.

        A source with the same outer whitespace is preferred. A wording that a reviewer has replaced
        comes last, wherever else it was confirmed.
        """
        lessons = self._by_source[exact_key(text)]
        # A file's pairs may be older than those learned before them. Else no clock is trusted.
        by_date = any(lesson.postedit.origin is not None for lesson in lessons)
        overruled = _overruled(lesson.postedit for lesson in lessons)

        def rank(lesson: Lesson) -> tuple[float | tuple[bool, ...], ...]:
            postedit, form = lesson.postedit, lesson.postedit.context.plural_form
            is_unreviewed = postedit.reviewer is None
            return (
                postedit.is_reversed,
                form != context.plural_form,
                is_unreviewed and (postedit.context.msgctxt, form, postedit.target) in overruled,
                form != context.plural_form and not is_general(form),
                postedit.source != text,
                _is_of_another_string(postedit, context),
                not is_in_context(postedit, context),
                is_unreviewed,
                distance(lesson, context),
                -postedit.created.timestamp() if by_date and postedit.created else 0,
                -lesson.sequence,
            )

        return min(lessons, key=rank, default=None)


@dataclass(frozen=True, slots=True)
class NearMatch:
    lesson: Lesson
    edits: int  # Words inserted, deleted or replaced.
    similarity: float

    def same_words(self, words: Sequence[int]) -> dict[int, int]:
        """From positions in the match's source to those of the same words in the input."""
        blocks = Levenshtein.opcodes(list(self.lesson.source), words).as_matching_blocks()
        return {i + n: at + n for i, at, size in blocks for n in range(size)}


def rank_matches(
    words: Sequence[int], candidates: Iterable[Lesson], context: Context
) -> list[NearMatch]:
    matches = []
    for lesson in candidates:
        edits = Levenshtein.distance(list(lesson.source), words)
        matches.append(NearMatch(lesson, edits, 1 - edits / max(len(words), len(lesson.source))))

    def rank(match: NearMatch) -> tuple[float | tuple[bool, ...], ...]:
        lesson = match.lesson
        is_unreviewed = lesson.postedit.reviewer is None
        return -match.similarity, is_unreviewed, distance(lesson, context), -lesson.sequence

    return sorted(matches, key=rank)
