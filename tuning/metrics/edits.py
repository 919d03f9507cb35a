"""The edits that TER counts, found fast enough to score k-best lists.

The search for shifts is greedy, with the limits and tie-breaks of tercom (Snover et al. 2006).
Each word becomes one character, so that RapidFuzz's bit-parallel distance does the heavy part.
That distance is exact where tercom's keeps to a band of 25 words around the diagonal, so the two
can differ on a pair that lines up only far from it.
"""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from rapidfuzz.distance.Levenshtein import distance

_MAX_SHIFT_LENGTH = 10
_MAX_SHIFT_DISTANCE = 50
_MAX_TRIALS = 1000


class Edits(NamedTuple):
    """What turns a hypothesis into its reference: shifts of phrases, then edits of words."""

    shifts: int
    substitutions: int
    insertions: int
    deletions: int


class _Alignment(NamedTuple):
    correct: set[int]  # Positions in the hypothesis that need no edit.
    covered: set[int]  # Their partners in the reference.
    gaps: list[int]  # For each gap between reference words, the matching gap in the hypothesis.
    substitutions: int


def count_edits(hypothesis: Sequence[str], reference: Sequence[str]) -> Edits:
    letters: dict[str, str] = {}
    ours, theirs = (
        "".join([letters.setdefault(word, chr(len(letters))) for word in words])
        for words in (hypothesis, reference)
    )
    shifts, trials = 0, _MAX_TRIALS
    while True:
        alignment = _align(ours, theirs)
        moves = list(islice(_moves(ours, theirs, alignment), trials))
        trials -= len(moves)
        if not moves or not trials:
            break
        # Of equally good shifts: the longest, then the earliest.
        moves.sort(key=lambda move: (move[0] - move[1], move[0], move[2]))
        best = min((_shift(ours, *move) for move in moves), key=lambda text: distance(text, theirs))
        if distance(best, theirs) >= distance(ours, theirs):
            break
        ours, shifts = best, shifts + 1
    paired = len(alignment.correct) + alignment.substitutions
    return Edits(shifts, alignment.substitutions, len(theirs) - paired, len(ours) - paired)


def _align(ours: str, theirs: str) -> _Alignment:
    """Walks a cheapest edit path backwards, asking for the few cells of the table that it needs."""
    correct, covered, substitutions = set(), set(), 0
    gaps = [0] * (len(theirs) + 1)
    i, j, cost = len(ours), len(theirs), distance(ours, theirs)
    while i and j:
        gaps[j] = i
        if ours[i - 1] == theirs[j - 1]:
            i, j = i - 1, j - 1
            correct.add(i)
            covered.add(j)
            continue
        cost -= 1
        if distance(ours[: i - 1], theirs[: j - 1]) == cost:
            i, j, substitutions = i - 1, j - 1, substitutions + 1
        elif distance(ours[: i - 1], theirs[:j]) == cost:
            i -= 1
        else:
            j -= 1
    return _Alignment(correct, covered, gaps, substitutions)


def _moves(ours: str, theirs: str, alignment: _Alignment) -> Iterator[tuple[int, int, int]]:
    """The (start, end, destination) of each misplaced phrase that the reference has elsewhere."""
    correct, covered, gaps, _ = alignment
    for start, word in enumerate(ours):
        last = start + _MAX_SHIFT_DISTANCE + 1
        there = theirs.find(word, max(0, start - _MAX_SHIFT_DISTANCE), last)
        while there >= 0:
            misplaced = missing = False
            for n in range(min(_MAX_SHIFT_LENGTH, len(ours) - start, len(theirs) - there)):
                if ours[start + n] != theirs[there + n]:
                    break
                misplaced |= start + n not in correct
                missing |= there + n not in covered
                end = start + n + 1
                if misplaced and missing and not start < gaps[there + 1] <= end:
                    for destination in dict.fromkeys(gaps[there : there + n + 2]):
                        yield start, end, destination
            there = theirs.find(word, there + 1, last)


def _shift(text: str, start: int, end: int, destination: int) -> str:
    rest = text[:start] + text[end:]
    if destination > end:
        destination -= end - start
    return rest[:destination] + text[start:end] + rest[destination:]
