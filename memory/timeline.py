"""Lessons in the order of the log, whatever the order in which they were added."""

from bisect import bisect_left, insort
from collections.abc import Hashable, Sequence
from operator import attrgetter

from redraft.memory.lesson import Lesson

_SEQUENCE = attrgetter("sequence")


class Timelines:
    """A list of lessons for each key, oldest first."""

    def __init__(self) -> None:
        self._lists: dict[Hashable, list[Lesson]] = {}

    def add(self, key: Hashable, lesson: Lesson) -> None:
        if not (lessons := self._lists.get(key)):
            self._lists[key] = [lesson]
        elif lessons[-1].sequence > lesson.sequence:
            insort(lessons, lesson, key=_SEQUENCE)
        else:
            lessons.append(lesson)

    def extend(self, key: Hashable, lessons: Sequence[Lesson]) -> None:
        """As `add` for each of some lessons, which must be in order themselves."""
        held = self._lists.setdefault(key, [])
        if held and held[-1].sequence > lessons[0].sequence:
            for lesson in lessons:
                insort(held, lesson, key=_SEQUENCE)
        else:
            held += lessons

    def remove(self, key: Hashable, lesson: Lesson) -> None:
        lessons = self._lists[key]
        del lessons[bisect_left(lessons, lesson.sequence, key=_SEQUENCE)]
        if not lessons:
            del self._lists[key]

    def __getitem__(self, key: Hashable) -> Sequence[Lesson]:
        return self._lists.get(key, ())
