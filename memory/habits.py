"""What recent post-edits show of the workspace as a whole.

Each figure is recomputed from the lessons and never subtracted from, so forgetting is exact.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence

import numpy as np

from redraft.memory.lesson import Lesson, Step
from redraft.memory.timeline import Timelines

_DECAYS = 0.99 ** np.arange(300)  # Older steps would count next to nothing.
_MAX_DRIFT = 0.3  # How far any weight may move from its tuned value.
_RECENT = 50  # Trust is judged by this many of the latest drafts, or changes.
_BENEFIT = 3  # A new workspace is taken to have kept this many already, so trust starts high.
_TRUSTED_FROM = 0.5, 0.65  # The shares of n-grams kept at which trust begins, and is full.
_CONSISTENT = 0.65  # The share of its own changes that a consistent team repeats.


class Habits:
    def __init__(self) -> None:
        self._evidence = Timelines()
        self._separator_keys: set[str] = set()
        self._drift: dict[str, float] | None = None

    def add(self, lesson: Lesson) -> None:
        if lesson.separators:
            self._separator_keys.update(lesson.separators)
        for key in _keys(lesson):
            self._evidence.add(key, lesson)
        self._drift = None

    def remove(self, lesson: Lesson) -> None:
        for key in _keys(lesson):
            self._evidence.remove(key, lesson)
        self._drift = None

    def drift(self) -> dict[str, float]:
        """What to add to the tuned weights: a decayed, clipped sum of the recent steps."""
        if self._drift is None:
            recent = self._evidence["step"][-len(_DECAYS) :]
            total = _decayed_sum([s.step for s in reversed(recent) if s.step])
            self._drift = {k: max(-_MAX_DRIFT, min(_MAX_DRIFT, v)) for k, v in total.items()}
        return self._drift

    def separators(self) -> dict[str, str]:
        """Number formats, as the newest post-edit that shows each has it."""
        return {
            key: (lesson.separators or {})[key]
            for key in self._separator_keys
            for lesson in self._evidence["separator", key][-1:]
        }

    def trust_in_drafts(self) -> float:
        """From 0 to 1, by how much of them the translators keep. It starts at 1."""
        least, full = _TRUSTED_FROM
        return min(1, max(0, (self._share("draft_kept") - least) / (full - least)))

    def is_consistent(self) -> bool:
        """Whether a word, once changed, stays so. Where it does not, changes are mere variety."""
        return self._share("changes_kept") >= _CONSISTENT

    def _share(self, field: str) -> float:
        shares: list[float] = [getattr(s, field) for s in self._evidence[field][-_RECENT:]]
        return (_BENEFIT + sum(shares)) / (_BENEFIT + len(shares))


def _decayed_sum(steps: Sequence[Step]) -> dict[str, float]:
    """The steps come newest first."""
    ages_by_names: dict[tuple[str, ...], list[int]] = defaultdict(list)
    for age, step in enumerate(steps):
        ages_by_names[step.names].append(age)
    total: dict[str, float] = defaultdict(float)
    for names, ages in ages_by_names.items():
        table = np.frombuffer(b"".join([steps[age].doubles for age in ages])).reshape(len(ages), -1)
        for name, value in zip(names, (_DECAYS[ages, None] * table).sum(0).tolist(), strict=True):
            total[name] += value
    return total


def _keys(lesson: Lesson) -> Iterator[Hashable]:
    if lesson.step:
        yield "step"
    if lesson.draft_kept is not None:
        yield "draft_kept"
    if lesson.changes_kept is not None:
        yield "changes_kept"
    for key in lesson.separators or ():
        yield "separator", key
