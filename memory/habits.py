"""What recent post-edits show of the workspace as a whole.

Each figure is recomputed from the lessons and never subtracted from, so forgetting is exact.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence

import numpy as np

from redraft.memory.lesson import Lesson, Step, Trial
from redraft.memory.timeline import Timelines

_DECAYS = 0.99 ** np.arange(300)  # Older steps would count next to nothing.
_MAX_DRIFT = 0.3  # How far any weight may move from its tuned value.
_TRIED = 200  # The latest post-edits with trials, from which the bias is estimated.
_RESPELLED = 200  # The latest with respellings, which may be repeated.
_STANDING = 50  # The latest trials of standing corrections, by which consistency is judged.
_BENEFIT = 6  # A new scope is taken to have kept so many corrections already.
_CONSISTENT = 0.85  # The share of its own corrections that a consistent team repeats.


class Habits:
    def __init__(self) -> None:
        self._evidence = Timelines()
        self._separator_keys: set[str] = set()
        self._drift: dict[str, float] | None = None
        self._bias: float | None = None

    def add(self, lesson: Lesson) -> None:
        if not (lesson.step or lesson.trials or lesson.respellings or lesson.separators):
            return  # So are most imported ones, of which a restart may add very many.
        if lesson.separators:
            self._separator_keys.update(lesson.separators)
        for key in _keys(lesson):
            self._evidence.add(key, lesson)
        self._drift = self._bias = None

    def remove(self, lesson: Lesson) -> None:
        for key in _keys(lesson):
            self._evidence.remove(key, lesson)
        self._drift = self._bias = None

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

    def is_consistent(self, document: str | None = None) -> bool:
        """Whether a word, once corrected, stays so: in one document, or in the whole workspace.

        Where it does not, many corrections are mere variety.
        """
        lessons = self._evidence["standing", document][-_STANDING:]
        trials = [trial for lesson in lessons for trial in lesson.trials if trial.is_standing]
        kept = [trial.was_wanted for trial in trials[-_STANDING:]]
        return _BENEFIT + sum(kept) >= _CONSISTENT * (_BENEFIT + len(kept))

    def bias(self) -> float:
        """How much likelier this team is to want a change than its record says, in log odds."""
        if self._bias is None:
            lessons = self._evidence["trials"][-_TRIED:]
            self._bias = _intercept(
                [t for lesson in lessons for t in lesson.trials if t.was_decided]
            )
        return self._bias

    def respellers(self) -> Sequence[Lesson]:
        """The latest post-edits that changed a spelling or punctuation, oldest first."""
        return self._evidence["respellings"][-_RESPELLED:]


def _intercept(trials: Sequence[Trial]) -> float:
    """The likeliest shift of their log odds under a standard normal prior, by Newton's method."""
    log_odds = np.array([trial.log_odds for trial in trials]).clip(-30, 30)
    wanted, shift = sum(trial.was_wanted for trial in trials), 0.0
    for _ in range(8):
        chances = 1 / (1 + np.exp(-log_odds - shift))
        step = (wanted - chances.sum() - shift) / (chances @ (1 - chances) + 1)
        shift += float(np.clip(step, -1, 1))
    return shift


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
    if lesson.trials:
        yield "trials"
    if any(trial.is_standing for trial in lesson.trials):
        yield "standing", None
        yield "standing", lesson.postedit.context.document
    if lesson.respellings:
        yield "respellings"
    for key in lesson.separators or ():
        yield "separator", key
