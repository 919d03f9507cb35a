"""The best order-keeping alignment of two lists of sentences, by dynamic programming in a band."""

from collections.abc import Sequence
from typing import NamedTuple

from redraft.formats.documents.aligning.evidence import Evidence, Sentence

# How many sentences a bead takes from each side, and the log of how rare that is.
_SHAPES = {(1, 1): 0.0, (1, 0): -3.0, (0, 1): -3.0, (2, 1): -2.5, (1, 2): -2.5}
_SHAPES |= {(3, 1): -5.0, (1, 3): -5.0}
_ACROSS_UNITS = -2.5  # Translators join sentences more often than paragraphs.
_BAND = 10
_WIDEST_BAND = 400


class Bead(NamedTuple):
    sources: range
    targets: range
    score: float


def align(sources: Sequence[Sentence], targets: Sequence[Sentence]) -> list[Bead]:
    evidence = Evidence(sources, targets)
    diagonal = [i * len(targets) // len(sources) for i in range(len(sources) + 1)]
    beads = _widening(evidence, diagonal)
    likely = [(s[0], t[0]) for s, t, score in beads if len(s) == len(t) == 1 and score > 0]
    return _widening(Evidence(sources, targets, likely), _path(beads))


def _widening(evidence: Evidence, guide: Sequence[int]) -> list[Bead]:
    """Where a passage is missing on one side, the best path strays far from the guide."""
    band = _BAND
    while True:
        beads = _search(evidence, guide, band)
        path = _path(beads)
        stray = max(abs(at - expected) for at, expected in zip(path, guide, strict=True))
        if stray <= band // 2 or band >= _WIDEST_BAND:
            return beads
        guide, band = path, 2 * band


def _path(beads: Sequence[Bead]) -> list[int]:
    """The target index at which each source starts, and then the end."""
    return [*(bead.targets.start for bead in beads for _ in bead.sources), beads[-1].targets.stop]


def _search(evidence: Evidence, guide: Sequence[int], band: int) -> list[Bead]:
    sources, targets = evidence.sources, evidence.targets
    # For each i and j: the best score of the first i sources and j targets, and its last shape.
    best: list[dict[int, tuple[float, int, int]]] = [{} for _ in guide]
    best[0][0] = 0.0, 0, 0
    for i, row in enumerate(best):
        low, high = guide[i - 1] - band if i else 0, guide[i] + band
        for j in range(max(low, 0), min(high, len(targets)) + 1):
            for (m, n), prior in _SHAPES.items():
                if m > i or not (before := best[i - m].get(j - n)):
                    continue
                total = before[0] + prior
                if m + n > 2:
                    joined = (*sources[i - m + 1 : i], *targets[j - n + 1 : j])
                    total += _ACROSS_UNITS * sum(sentence.starts_unit for sentence in joined)
                if m and n:
                    total += evidence.score(range(i - m, i), range(j - n, j))
                if j not in row or total > row[j][0]:
                    row[j] = total, m, n
    beads = []
    i, j = len(sources), len(targets)
    while i or j:
        total, m, n = best[i][j]
        beads.append(Bead(range(i - m, i), range(j - n, j), total - best[i - m][j - n][0]))
        i, j = i - m, j - n
    return beads[::-1]
