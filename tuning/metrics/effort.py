"""Post-editing effort: an edit rate in which each kind of work has a cost of its own.

The costs are fitted to what translators really spent (`tuning/effort_fit.py`). All are positive,
so no translation scores better than the reference itself, whatever an optimiser tries.
"""

import hashlib
from collections.abc import Mapping
from itertools import groupby
from pathlib import Path
from typing import Annotated, Literal, Self

import numpy as np
import regex
from pydantic import BaseModel, Field, ValidationError
from rapidfuzz.distance import LCSseq, Levenshtein

from redraft.text.errors import InputError
from redraft.tuning.metric import REFERENCE_LENGTH, Floats
from redraft.tuning.metrics.edits import count_edits

Measure = Literal["seconds", "keystrokes", "rating"]

# Saved metrics name these. To change how one is counted, add a new name.
WORK = (
    "segment",
    "word",  # Of the finished translation: it is read even when it is right.
    "place",  # A run of changed words, to which the cursor must go.
    "shift",
    "substitution",
    "insertion",
    "deletion",
    "character_typed",
    "character_removed",
)

WORDS = WORK.index("word")

# A word or a punctuation mark. In Chinese and Japanese, a character.
_WORD = regex.compile(r"[\w--\p{Han}--\p{Hiragana}--\p{Katakana}]+|\S", regex.VERSION1)


def count_work(mt: str, target: str) -> Floats:
    """How much of each kind of WORK it takes to turn `mt` into `target`."""
    ours, theirs = _WORD.findall(mt), _WORD.findall(target)
    blocks = Levenshtein.opcodes(ours, theirs)
    places = sum(changed for changed, _ in groupby(block.tag != "equal" for block in blocks))
    kept = LCSseq.similarity(mt, target)
    edits = count_edits(ours, theirs)
    return np.array([1, len(theirs), places, *edits, len(target) - kept, len(mt) - kept], float)


class _Saved(BaseModel):
    redraft_effort: Literal[1]  # The format's version.
    measure: Measure
    costs: dict[str, Annotated[float, Field(ge=0, allow_inf_nan=False)]]


class Effort:
    """The predicted measure per word, negated. Statistics: both lengths, then the total cost."""

    def __init__(self, measure: Measure, costs: Mapping[str, float]) -> None:
        self.measure, self.costs = measure, dict(costs)
        self._costs = np.array([costs.get(kind, 0.0) for kind in WORK])
        self.name = "effort (rating)" if measure == "rating" else f"effort ({measure}/word)"
        digest = hashlib.sha256(self._costs.astype("<f8").tobytes()).hexdigest()
        self.signature = f"measure:{measure}|costs:{digest[:8]}"

    @classmethod
    def load(cls, path: Path) -> Self:
        try:
            saved = _Saved.model_validate_json(path.read_text("utf-8-sig", errors="replace"))
        except ValidationError as error:
            fault = error.errors()[0]
            cause = ": ".join([*map(str, fault["loc"]), fault["msg"]])
            raise InputError(
                f"{path}: not an effort metric ({cause}); make one with `redraft effort`"
            ) from None
        if unknown := saved.costs.keys() - set(WORK):
            raise InputError(f"{path}: unknown cost {min(unknown)!r}; known: {', '.join(WORK)}")
        return cls(saved.measure, saved.costs)

    def save(self, path: Path) -> None:
        saved = _Saved(redraft_effort=1, measure=self.measure, costs=self.costs)
        path.write_text(saved.model_dump_json(indent=2) + "\n", encoding="utf-8")

    def statistics(self, hypothesis: str, reference: str) -> Floats:
        work = count_work(hypothesis, reference)
        return np.array([len(_WORD.findall(hypothesis)), work[WORDS], work @ self._costs])

    def score(self, statistics: Floats) -> Floats:
        return -statistics[..., 2] / np.maximum(statistics[..., REFERENCE_LENGTH], 1)

    def sentence_score(self, statistics: Floats) -> Floats:
        return self.score(statistics)
