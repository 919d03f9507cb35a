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


class Regression(Struct):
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

    def predict(self, packed: bytes, past: Sequence[Outcome], corrected: float = 0) -> float:
        """By Bayesian linear regression, with the shipped weights as the prior's mean.

        `past` has the oldest first. If the engine has corrected the draft, `corrected` is the share
        of the translation that one word is.
        """
        past = [it for it in past if len(it.features) == len(packed)]
        means, deviations, weights = np.array(
            [(it.mean, it.deviation, it.weight) for it in self.features.values()]
        ).T
        rows = np.frombuffer(b"".join([packed, *(it.features for it in past)]), "<f4")
        rows = np.nan_to_num(rows).reshape(len(past) + 1, -1)
        scaled = ((rows - means) / deviations).clip(-_FARTHEST, _FARTHEST)
        shipped = self.rate + scaled @ weights
        freedom = [_LENGTH if name in _OF_LENGTH else _OTHERS for name in self.features]
        ages = np.array([0, *range(len(past), 0, -1)])
        levels = np.full(len(rows), _MEAN), _LATELY * np.exp(-ages / _FADING)
        shares = np.array([corrected, *(it.was_corrected / max(len(it.edited), 1) for it in past)])
        wholes = _SCALE * (shipped - self.rate), _CORRECTED * shares
        design = np.column_stack([scaled * freedom, *wholes, *levels])
        new, old = design[0], design[1:]
        errors = np.array([it.rate for it in past]) - shipped[1:]
        correction = np.linalg.solve(old.T @ old + np.eye(len(new)), old.T @ errors)
        return float(shipped[0] + new @ correction)


@cache
def shipped() -> dict[str, Regression]:
    """By kind."""
    data = Path(__file__).with_name("weights.json").read_bytes()
    return json.decode(data, type=dict[str, Regression])


def logistic(log_odds: Floats) -> Floats:
    return np.asarray(1 / (1 + np.exp(-log_odds)))
