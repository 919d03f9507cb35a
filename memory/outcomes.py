"""What translators have lately done with the translations that they were shown.

Each figure is computed anew from the latest lessons, so forgetting is exact.
"""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from redraft.memory.lesson import Lesson, Outcome
from redraft.memory.timeline import Timelines
from redraft.text.lazy import cached_property

Floats = NDArray[np.float64]

_CALIBRATING, _REMEMBERED = 1000, 500  # The latest post-edits: as wholes, and word by word.
_USUAL, _USUAL_WORDS = 0.2, 50  # A new team is taken to have edited this share of so many words.
_DOUBT = 2  # A word's record starts with so many ordinary uses.
_MOST_PAIRS = 5_000_000  # Of words that are compared for one sentence.
_SAME_SENSE, _SHARPNESS = 0.7, 15  # At this likeness another word counts as one use.


class Outcomes:
    def __init__(self) -> None:
        self._lessons = Timelines()
        self._recent: Recent | None = None

    def add(self, lesson: Lesson) -> None:
        if lesson.outcome:
            self._lessons.add(None, lesson)
            self._recent = None

    def remove(self, lesson: Lesson) -> None:
        if lesson.outcome:
            self._lessons.remove(None, lesson)
            self._recent = None

    def recent(self) -> "Recent":
        """It never changes, so it may be read after the workspace's lock is released."""
        if self._recent is None:
            self._recent = Recent(self._lessons[None][-_CALIBRATING:])
        return self._recent


class Recent:
    def __init__(self, lessons: Sequence[Lesson]) -> None:
        self.outcomes: list[Outcome] = [it.outcome for it in lessons if it.outcome]
        self._lessons, self._latest = lessons[-_REMEMBERED:], self.outcomes[-_REMEMBERED:]
        edited = np.frombuffer(b"".join([it.edited for it in self._latest]), np.uint8)
        self.words = len(edited)
        self.share = float(edited.sum() + _USUAL * _USUAL_WORDS) / (self.words + _USUAL_WORDS)
        self._excess = edited - self.share
        self.corrections: dict[str, Floats] = {}  # By layout, what has been fitted to the outcomes.

    def by_key(self, keys: NDArray[np.uint32]) -> Floats:
        """How much more often than others the words with each key were edited."""
        if not self.words:
            return np.zeros(keys.shape)
        known, excess = self._keys
        places = known.searchsorted(keys).clip(max=len(known) - 1)
        return np.asarray(excess[places] * (known[places] == keys))

    def by_sense(self, senses: bytes, size: int) -> Floats:
        """The same for the translations of source words that are like each of `size` new ones."""
        known, excess = self._senses
        is_comparable = known.size and len(senses) * len(excess) == known.nbytes * size
        if not is_comparable or size * len(excess) > _MOST_PAIRS:
            return np.zeros(size)
        ours = np.frombuffer(senses, np.uint64).reshape(size, -1).T
        distances = np.zeros((size, len(excess)), np.uint16)
        for own, other in zip(ours, known, strict=True):
            distances += np.bitwise_count(own[:, None] ^ other)
        weights = _weights(64 * len(ours)).take(distances)
        return np.asarray(weights @ excess / (weights.sum(1) + 1), float)

    @cached_property
    def _keys(self) -> tuple[NDArray[np.uint32], Floats]:
        """In order, each with its figure."""
        every = np.frombuffer(b"".join([it.keys for it in self._latest]), "<u4")
        known, which, uses = np.unique(every, return_inverse=True, return_counts=True)
        excess = np.bincount(which, self._excess.repeat(len(every) // self.words))
        return known, excess / (uses + _DOUBT)

    @cached_property
    def _senses(self) -> tuple[NDArray[np.uint64], NDArray[np.float32]]:
        """A column for each word, and its figure. None has one if two encoders have read them."""
        pairs = zip(self._lessons, self._latest, strict=True)
        read = [(it.senses, o.sources) for it, o in pairs if len(o.sources) == len(it.source)]
        edited = np.frombuffer(b"".join([edited for senses, edited in read if senses]), np.uint8)
        bits, count = b"".join([senses for senses, _ in read]), max(len(edited), 1)
        known = np.frombuffer(b"" if len(bits) % (8 * count) else bits, np.uint64)
        return known.reshape(count, -1).T.copy(), (edited - self.share).astype(np.float32)


@cache
def _weights(bits: int) -> NDArray[np.float32]:
    """Of another word, by the number of bits in which its sense differs."""
    likenesses = np.linspace(1, -1, bits + 1, dtype=np.float32)
    return np.exp(_SHARPNESS * (likenesses - _SAME_SENSE))
