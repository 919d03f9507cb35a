"""Documents, translators and domains: which post-edits each holds, and how near they are."""

from collections.abc import Sequence
from itertools import groupby
from operator import attrgetter

from redraft.memory.lesson import Lesson
from redraft.memory.timeline import Timelines
from redraft.store.records import Context

_RECENT = 60  # Post-edits in a document's language model.
_UNKNOWN = -1
_SCOPED_BY = attrgetter("postedit.context", "postedit.is_reversed")


def scope_keys(context: Context) -> tuple[tuple[str, str], ...]:
    return (
        ("document", context.document),
        ("translator", context.translator),
        ("domain", context.domain),
    )


def scopes_of(lesson: Lesson) -> tuple[tuple[str, str], ...]:
    """A post-edit of the other direction counts in its workspace, but in no scope of a request."""
    keys = scope_keys(lesson.postedit.context)
    return tuple(("reversed", kind) for kind, _ in keys) if lesson.postedit.is_reversed else keys


def distance(lesson: Lesson, context: Context) -> tuple[bool, ...]:
    """Whose it is counts most, then its direction, its document, its translator and its domain."""
    theirs = lesson.postedit.context
    return (
        lesson.depth > 1,
        lesson.depth > 0,
        lesson.postedit.is_reversed,
        theirs.document != context.document,
        theirs.translator != context.translator,
        theirs.domain != context.domain,
    )


class Scopes:
    def __init__(self) -> None:
        self._ids: dict[tuple[str, str], int] = {}
        self._lessons = Timelines()

    def add(self, lessons: Sequence[Lesson]) -> list[list[int]]:
        """Takes them in the order of the log, and returns the ids of each one's scopes."""
        ids: list[list[int]] = []
        for _, alike in groupby(lessons, _SCOPED_BY):  # They come in runs of one document.
            keys = scopes_of((run := list(alike))[0])
            ids += [[self._ids.setdefault(key, len(self._ids)) for key in keys]] * len(run)
            for key in keys:
                self._lessons.extend(key, run)
        return ids

    def remove(self, lesson: Lesson) -> None:
        for key in scopes_of(lesson):
            self._lessons.remove(key, lesson)

    def ids(self, context: Context) -> list[int]:
        return [self._ids.get(key, _UNKNOWN) for key in scope_keys(context)]

    def sizes(self, context: Context) -> list[int]:
        return [len(self._lessons[key]) for key in scope_keys(context)]

    def latest(self, context: Context, count: int) -> Sequence[Lesson]:
        """Those of its document, oldest first."""
        return self._lessons["document", context.document][-count:]

    def ages(self, context: Context, count: int) -> dict[Lesson, int]:
        """The latest of the document and the translator, each with the number of newer ones."""
        ages: dict[Lesson, int] = {}
        for key in scope_keys(context)[:2]:
            for age, lesson in enumerate(reversed(self._lessons[key][-count:])):
                ages.setdefault(lesson, age)
        return ages

    def recent_targets(self, context: Context) -> list[Sequence[int]]:
        return [lesson.target for lesson in self.latest(context, _RECENT)]
