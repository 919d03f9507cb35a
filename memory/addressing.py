"""How the post-edits of each scope address the reader."""

from collections.abc import Hashable, Sequence

from redraft.language.address import Address
from redraft.memory.lesson import Lesson
from redraft.memory.scopes import scope_keys
from redraft.memory.timeline import Timelines
from redraft.store.records import Context

_RECENT = 3  # So many post-edits in a row make a change of address.


class Addressing:
    def __init__(self) -> None:
        self._lessons = Timelines()

    def add(self, lesson: Lesson) -> None:
        for key in _keys_of(lesson):
            self._lessons.add(key, lesson)

    def remove(self, lesson: Lesson) -> None:
        for key in _keys_of(lesson):
            self._lessons.remove(key, lesson)

    def find(
        self, context: Context, is_consistent: bool
    ) -> tuple[Address, Sequence[Lesson]] | None:
        """That of the nearest scope with any, if its latest post-edits agree; and those.

        One post-edit is enough only in a workspace that `is_consistent`.
        """
        for key in _keys(context):
            if recent := self._lessons[key][-_RECENT:]:
                shown, *others = {lesson.address for lesson in recent}
                is_enough = is_consistent or len(recent) == _RECENT
                return None if others or shown is None or not is_enough else (shown, recent)
        return None


def _keys_of(lesson: Lesson) -> list[Hashable]:
    """The target of a reversed post-edit is someone else's original, and shows no house style."""
    is_telling = lesson.address is not None and not lesson.postedit.is_reversed
    return _keys(lesson.postedit.context) if is_telling else []


def _keys(context: Context) -> list[Hashable]:
    return [*scope_keys(context), "workspace"]
