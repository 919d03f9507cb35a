"""Documents, translators and domains: which post-edits each holds, and how near they are."""

from collections.abc import Sequence

from redraft.memory.lesson import Lesson
from redraft.memory.timeline import Timelines
from redraft.store.records import Context

_RECENT = 60  # Post-edits in a document's language model.
_UNKNOWN = -1


def scope_keys(context: Context) -> tuple[tuple[str, str], ...]:
    return (
        ("document", context.document),
        ("translator", context.translator),
        ("domain", context.domain),
    )


def distance(lesson: Lesson, context: Context) -> tuple[bool, ...]:
    """The document counts most, then the translator, then the domain."""
    theirs = lesson.postedit.context
    return (
        theirs.document != context.document,
        theirs.translator != context.translator,
        theirs.domain != context.domain,
    )


class Scopes:
    def __init__(self) -> None:
        self._ids: dict[tuple[str, str], int] = {}
        self._lessons = Timelines()

    def add(self, lesson: Lesson) -> list[int]:
        """Returns the ids of the lesson's scopes."""
        ids = []
        for key in scope_keys(lesson.postedit.context):
            ids.append(self._ids.setdefault(key, len(self._ids)))
            self._lessons.add(key, lesson)
        return ids

    def remove(self, lesson: Lesson) -> None:
        for key in scope_keys(lesson.postedit.context):
            self._lessons.remove(key, lesson)

    def ids(self, context: Context) -> list[int]:
        return [self._ids.get(key, _UNKNOWN) for key in scope_keys(context)]

    def sizes(self, context: Context) -> list[int]:
        return [len(self._lessons[key]) for key in scope_keys(context)]

    def recent_targets(self, context: Context) -> list[Sequence[int]]:
        """Those of its document."""
        return [s.target for s in self._lessons["document", context.document][-_RECENT:]]
