"""From features to edits: shipped weights, which a workspace's post-edits then correct."""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from zlib import crc32

import numpy as np
from msgspec import Struct, json

from redraft.engine.quality.comparison import Floats
from redraft.engine.quality.features import Columns
from redraft.memory.lesson import Outcome
from redraft.text.lazy import cached_property

# How far a team's weights may lie from the shipped ones, against the noise of one post-edit. A few
# post-edits move the mean, dozens the effect of length, and hundreds the other weights.
_MEAN, _LENGTH, _OTHERS = 0.5, 0.2, 0.06
_OF_LENGTH = "Length", "Brevity"
# The shipped weights may also be too strong or too weak as a whole. That is one number, so it is
# learned long before the weights are one by one.
_SCALE = 2
# The latest post-edits have a mean of their own, since documents and translators take turns. Its
# hold on a post-edit fades over so many later ones.
_LATELY, _FADING = 0.2, 20
# A draft that the engine has corrected may need an edit or two fewer, however long it is. The
# post-edits alone say so, since the shipped weights are fitted to drafts as they came.
_CORRECTED = 8
_FARTHEST = 5  # In standard deviations, lest one odd feature decide alone.


class Feature(Struct, array_like=True):
    mean: float
    deviation: float
    weight: float


class Regression(Struct, dict=True):
    """For one kind of translation. `benchmarks.estimate_weights` fits it."""

    word_bias: float
    word_weights: dict[str, float]
    rate: float  # Of a translation whose features are all at their means.
    features: dict[str, Feature]

    def chances(self, columns: Columns) -> Floats:
        """That each word is edited."""
        weighted = [self.word_weights[name] * values for name, values in columns.items()]
        return logistic(self.word_bias + np.sum(weighted, axis=0))

    def pack(self, values: Mapping[str, float]) -> bytes:
        return np.array([values[name] for name in self.features], "<f4").tobytes()

    def layout(self, kind: str) -> str:
        """Names what `pack` gives, so that no later release misreads stored features."""
        return f"{kind}:{crc32(' '.join(self.features).encode()):x}"

    def correction(self, past: Sequence[Outcome]) -> Floats:
        """By Bayesian linear regression, with the shipped weights as the prior's mean.

        `past` has the oldest first.
        """
        past = [it for it in past if len(it.features) == 4 * len(self.features)]
        shares = [it.was_corrected / max(len(it.edited), 1) for it in past]
        packed = b"".join([it.features for it in past])
        rates, design = self._design(packed, range(len(past), 0, -1), shares)
        errors = np.array([it.rate for it in past]) - rates
        return np.linalg.solve(design.T @ design + np.eye(design.shape[1]), design.T @ errors)

    def predict(self, packed: bytes, correction: Floats, corrected: float = 0) -> float:
        """If the engine has corrected the draft, `corrected` is the share that one word is."""
        [rate], [row] = self._design(packed, [0], [corrected])
        return float(rate + row @ correction)

    def _design(
        self, packed: bytes, ages: Sequence[int], shares: Sequence[float]
    ) -> tuple[Floats, Floats]:
        """For some translations, the rates by the shipped weights and what a correction weighs."""
        means, deviations, weights, freedom = self._columns
        rows = np.nan_to_num(np.frombuffer(packed, "<f4")).reshape(len(ages), len(means))
        scaled = ((rows - means) / deviations).clip(-_FARTHEST, _FARTHEST)
        excess = scaled @ weights
        wholes = _SCALE * excess, _CORRECTED * np.array(shares)
        levels = np.full(len(rows), _MEAN), _LATELY * np.exp(-np.array(ages) / _FADING)
        return self.rate + excess, np.column_stack([scaled * freedom, *wholes, *levels])

    @cached_property
    def _columns(self) -> Floats:
        rows = [
            (it.mean, it.deviation, it.weight, _LENGTH if name in _OF_LENGTH else _OTHERS)
            for name, it in self.features.items()
        ]
        return np.array(rows).T


@cache
def shipped() -> dict[str, Regression]:
    """By kind."""
    data = Path(__file__).with_name("weights.json").read_bytes()
    return json.decode(data, type=dict[str, Regression])


def logistic(log_odds: Floats) -> Floats:
    return np.asarray(1 / (1 + np.exp(-log_odds)))
