"""Finds the stretch of a source that its translation most likely lacks.

A free translation leaves words unlinked on both sides, and an omission on one side only. So a
stretch counts for less if the translation has words to spare where it would belong.
"""

from itertools import compress
from statistics import median

import numpy as np
from numpy.typing import NDArray

from redraft.engine.quality.comparison import Comparison, Floats, Side
from redraft.language.morphology import morphology
from redraft.text.words.forms import is_unspaced

_WINDOW = np.array([0.5, 1, 1, 1, 0.5])  # The weights of a word and its neighbours.
_REACH = len(_WINDOW) // 2
_FAR = 0.3  # A word whose cosine falls so far short of its rival's has surely lost to it.
_MOST_SPARE, _SPARE_COST = 4, 0.3
_SHORT = 9  # Tokens. No shorter source is judged more strictly for its length.
_FAR_SHORTER = 0.5  # In words and in letters. No language is so much briefer than another.
_ENDING = 3  # Letters. Any translation may be so much longer than its word.
_LOST = 0.5  # From here on, a word is named as part of the stretch.


class Gap:
    """The widest of a pair that has cosines."""

    def __init__(self, pair: Comparison) -> None:
        self._pair, self._beaten = pair, np.minimum(pair.shortfalls / _FAR, 1)
        lost = (self._beaten + ~pair.is_sure + ~pair.is_linked) / 3
        self._widths = _windows(lost * (1 + pair.source.weights) / 2)
        self._spare = _spare(pair, pair.reversed)
        self._centre = int((self._widths - _SPARE_COST * self._spare).argmax())
        # In the source. Empty if no content word seems lost.
        self.positions = _stretch(pair, lost, self._centre)

    def features(self) -> dict[str, float]:
        pair, positions, beaten = self._pair, self.positions, self._beaten
        assert pair.cosines is not None
        source, target, back = pair.source, pair.target, pair.reversed
        nearness, size = pair.cosines.max(1), len(source.forms)
        features = {
            "Bias": 1,
            "Width": self._widths[self._centre],
            "Spare": self._spare[self._centre],
            "Beaten": _windows(beaten * source.weights).max(),
            "BeatenWords": _windows(beaten).max(),
            "Unsure": _windows(~pair.is_sure * source.weights).max(),
            "UnsureThere": _windows(~back.is_sure * target.weights).max(),
            "Faintest": np.sort(nearness + _FAR * (1 - source.weights))[:2].mean(),
            "MoreWords": np.log(target.weights.sum() / source.weights.sum()) * size**0.5,
            "MoreLetters": np.log(_linked_share(pair) / _linked_share(back)) * size**0.5,
            "Room": _room(pair, positions),
            "InCompound": _is_in_compound(pair, positions),
            # The rest say how free the translation is as a whole, and how terse its language.
            "UnsureElsewhere": _unsure_elsewhere(pair, positions),
            "WordLength": sum(map(len, compress(target.words, target.is_word)))
            / (5 * max(target.is_word.sum(), 1)),
            "Length": np.log(max(size, _SHORT)),
            "Nearness": median(pair.cosines.max(0).tolist()),
            "Unlinked": 1 - back.is_sure.mean(),
        }
        return {name: float(it) for name, it in features.items()}


def longest_unlinked(pair: Comparison) -> range:
    """With no encoder, a gap shows only in a translation that is far too short."""
    source, target = pair.source, pair.target
    is_comparable = not any(is_unspaced(word[0]) for word in (*source.words, *target.words))
    shares = (
        target.is_word.sum() / max(source.is_word.sum(), 1),
        len(target.text) / len(source.text),
    )
    if not is_comparable or source.is_word.sum() < _SHORT or max(shares) >= _FAR_SHORTER:
        return range(0)
    return _heaviest(source, _runs(source, ~pair.is_sure))


def _windows(values: Floats) -> Floats:
    return np.convolve(values, _WINDOW)[_REACH:-_REACH]


def _linked_share(pair: Comparison) -> float:
    """Of the source's letters. Comparing two shares needs no ratio of the languages' lengths."""
    letters = np.array([len(word) + 1 for word in pair.source.words])
    return float((letters[pair.is_sure].sum() + 5) / letters.sum())


def _room(pair: Comparison, gap: range) -> float:
    """The letters by which the target words around a gap exceed their sources, in tens.

    A compound has so many more, and the aligner often links only one of its parts.
    """
    assert pair.cosines is not None
    excess: dict[int, int] = {}
    for i, j in pair.links.sure:
        excess[j] = excess.get(j, len(pair.target.words[j])) - len(pair.source.words[i])
    near = {j for i, j in pair.links.sure if gap and gap.start - _REACH <= i < gap.stop + _REACH}
    near |= {int(pair.cosines[i].argmax()) for i in gap if pair.source.is_content[i]}
    return min(sum(max(excess.get(j, 0) - _ENDING, 0) for j in near) / 10, 2)


def _is_in_compound(pair: Comparison, gap: range) -> bool:
    """Whether one word is all that seems lost, and its neighbour has become a compound.

    One of short parts has no letters to spare, so `_room` does not show it.
    """
    beside = (j for i, j in pair.links.guessed if i in (gap.start - 1, gap.stop))
    split = morphology(pair.target.lang).split
    return len(gap) == 1 and any(split(pair.target.words[j]) for j in beside)


def _unsure_elsewhere(pair: Comparison, gap: range) -> float:
    """The share of the words that have no sure link, away from the gap."""
    distances = abs(np.arange(len(pair.source.forms)) - (np.mean(gap) if gap else np.inf))
    is_away = pair.source.is_word & (distances > _REACH + 1)
    return float(((is_away & ~pair.is_sure).sum() + 0.5) / (is_away.sum() + 3))


def _spare(pair: Comparison, back: Comparison) -> Floats:
    """For each source word, the unlinked target words beside its neighbours' translations."""
    size, weights, is_taken = len(pair.source.forms), pair.target.weights, back.is_sure
    runs = is_taken.cumsum()  # The unlinked words after a linked one have its number.
    masses = np.bincount(runs, weights * ~is_taken, minlength=runs[-1] + 1)
    sources, targets = np.array(pair.links.sure, int).reshape(-1, 2).T
    # The run after the nearest link on the left, and the run before the nearest on the right.
    before = np.append(0, runs[targets])[sources.searchsorted(range(size))]
    after = np.append(runs[targets] - 1, runs[-1])[sources.searchsorted(range(size), "right")]
    return np.asarray(np.minimum(masses[before] + masses[after] * (before != after), _MOST_SPARE))


def _stretch(pair: Comparison, lost: Floats, centre: int) -> range:
    runs = _runs(pair.source, lost >= _LOST)
    return _heaviest(
        pair.source, [it for it in runs if it[0] - _REACH <= centre <= it[-1] + _REACH]
    )


def _runs(side: Side, is_lost: NDArray[np.bool_]) -> list[range]:
    """Those that hold a content word. One token in between does not part a run."""
    runs: list[list[int]] = []
    for i in np.flatnonzero(is_lost & side.is_word).tolist():
        if not runs or i - runs[-1][-1] > 2:
            runs.append([])
        runs[-1].append(i)
    return [range(run[0], run[-1] + 1) for run in runs if any(side.is_content[i] for i in run)]


def _heaviest(side: Side, runs: list[range]) -> range:
    return max(runs, key=lambda run: side.weights[run].sum(), default=range(0))
