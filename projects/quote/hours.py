"""The hours that a job will take, from what the team's own post-edits have taken."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from redraft.projects.quote.analysis import FUZZY, Tally
from redraft.projects.quote.counting import count
from redraft.store.records import PostEdit
from redraft.text.pacing import checkpoint
from redraft.tuning.effort_fit import MIN_OBSERVATIONS, Observation, fit_effort
from redraft.tuning.metrics.effort import WORDS, WORK, count_work

LATEST = 500  # Timed post-edits.
_LONGEST = 1000  # Characters. Counting the edits of a whole page is slow.
_EDITS = [WORK.index(kind) for kind in ("shift", "substitution", "insertion", "deletion")]


@dataclass(frozen=True, slots=True)
class Pace:
    """In seconds. Words are the source's."""

    per_segment: float
    per_word: float  # To read its translation.
    per_edit: float
    edit_rate: float  # The team's, where it has no exact match.

    @classmethod
    def of(cls, postedits: Sequence[PostEdit]) -> Self | None:
        """From the newest that are timed. None if there are too few, or none was edited."""
        timed = [it for it in postedits if it.mt and it.seconds and len(it.target) <= _LONGEST]
        seen = [
            Observation(it.mt or "", it.target, it.seconds or 0, it.context.translator)
            for it in timed[:LATEST]
        ]
        rows = np.array([count_work(it.mt, it.target) for it in seen]).reshape(-1, len(WORK))
        work, words = (
            rows.sum(0),
            sum(count(it.source, it.source_lang).words for it in timed[:LATEST]),
        )
        if len(seen) < MIN_OBSERVATIONS or not (words and work[_EDITS].any()):
            return None
        checkpoint()
        costs = fit_effort(seen, "seconds").costs
        spent = work * [costs[kind] for kind in WORK]
        # The fit finds the typical segment's time. A quote must cover the hard ones too.
        spent *= sum(it.amount for it in seen) / spent.sum()
        edit_rate = work[_EDITS].sum() / work[WORDS]
        per_edit = spent[WORDS + 1 :].sum() / (edit_rate * words)
        return cls(*map(float, (spent[0] / len(seen), spent[WORDS] / words, per_edit, edit_rate)))

    def hours(self, tally: Tally, expected: float | None = None) -> float:
        """`expected` is the edit rate of the file's new segments, if they have been scored.

        A repetition fills itself. A match is read, and edited at most where it differs.
        """
        rate = self.edit_rate if expected is None else expected
        rates = {band: min(rate, 1 - least / 100) for band, least in FUZZY.items()}
        rates |= {"new": rate, "exact": 0}
        seconds = sum(
            tally[band].segments * self.per_segment
            + tally[band].words * (self.per_word + edits * self.per_edit)
            for band, edits in rates.items()
        )
        return round(seconds / 3600, 3)
