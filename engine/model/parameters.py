"""From the tuned parameters to the weights of one search.

A feature's weight is a sum: its own parameter, one for the size of its scope, and one that counts
only beside a draft. Split this way (Daumé 2007), Denkowski's 72 binned features share what they
have in common, and a few hundred dev segments are enough to tune them.
"""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from redraft.engine.settings import Settings
from redraft.grammar.features import COUNT_FEATURES, FEATURE, FEATURES

Floats = NDArray[np.float64]

SCOPES = ("", "Document.", "Translator.", "Domain.")  # The first is the whole workspace.
BINS = (1, 10, 100)  # The fewest post-edits of each bin. An empty scope is in none.
WITH_DRAFT = "@draft"

# Tuning leaves these weights alone. The first two are large on purpose, so that a close match and
# a trusted draft always win. The last fire only in completion, which it never runs.
FIXED = ("Match.Close", "Draft.Trusted", "Prefix.")


def _binned(scope: str, least: int) -> list[str]:
    # What is learned brings bonuses per word, so the word penalty has to follow its amount.
    more = {"": ["WordPenalty", "Workspace.LanguageModel"], "Document.": ["LanguageModel"]}
    return [f"{scope}{name}@{least}" for name in (*COUNT_FEATURES, *more.get(scope, ()))]


PARAMETERS = (
    *FEATURES,
    *(name for scope in SCOPES for least in BINS for name in _binned(scope, least)),
    *(name + WITH_DRAFT for name in FEATURES if not name.startswith(("Draft.", "Prefix."))),
)
PARAMETER = {name: index for index, name in enumerate(PARAMETERS)}
_FEATURE_OF = np.array([FEATURE[name.partition("@")[0]] for name in PARAMETERS])


def to_vector(weights: Mapping[str, float]) -> Floats:
    """Unknown names are ignored: a stored step may name a feature that has gone."""
    vector = np.zeros(len(PARAMETERS))
    for name, value in weights.items():
        if name in PARAMETER:
            vector[PARAMETER[name]] = value
    return vector


def needs_draft(name: str) -> bool:
    return name.startswith("Draft.") or name.endswith(WITH_DRAFT)


def is_enabled(name: str, settings: Settings) -> bool:
    """Whether the part of learning that a parameter belongs to is switched on."""
    feature, _, condition = name.partition("@")
    scope, _, kind = feature.rpartition(".")
    if condition.isdigit() and not settings.size_bins and feature != "WordPenalty":
        return False
    if scope in ("Document", "Translator", "Domain") and not settings.scopes:
        return False
    if scope in ("Workspace", "Document") and kind not in COUNT_FEATURES:
        return settings.adaptive_lm
    return settings.matches or scope != "Match"


class Conditions:
    """The parameters that count for one sentence."""

    def __init__(self, sizes: Sequence[int], has_draft: bool, settings: Settings) -> None:
        self.has_draft = has_draft
        bins = tuple(bisect_right(BINS, size) for size in sizes)
        self._active = _active(bins, has_draft, settings)

    def weights(self, parameters: Floats) -> NDArray[np.float32]:
        return np.bincount(_FEATURE_OF, parameters * self._active).astype(np.float32)

    def expand(self, features: NDArray[np.float32]) -> NDArray[np.float32]:
        """Rows of features as rows of what each parameter multiplies."""
        return features[..., _FEATURE_OF] * self._active


@cache
def _active(bins: tuple[int, ...], has_draft: bool, settings: Settings) -> NDArray[np.bool_]:
    in_bins = {
        name
        for scope, bin in zip(SCOPES, bins, strict=True)
        if bin
        for name in _binned(scope, BINS[bin - 1])
    }
    return np.array(
        [
            is_enabled(name, settings)
            and (has_draft if needs_draft(name) else "@" not in name or name in in_bins)
            for name in PARAMETERS
        ]
    )
