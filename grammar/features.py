"""The features of the search, by name. docs/learning.md says what each one means."""

from collections.abc import Mapping

from redraft.native._native import FEATURE_NAMES

FEATURES = (
    *FEATURE_NAMES,
    "PassThrough",
    "PassThroughName",
    "Newest",
    "Rejected",
    "Once",
    "Unanimous",
    "Changed",
    "Corrected",
    "Match.Words",
    "Match.Similarity",
    "Match.Close",
    "Draft.Words",
    "Draft.Gaps",
    "Draft.Trusted",
    "Prefix.Skipped",
)
FEATURE = {name: index for index, name in enumerate(FEATURES)}

# The slides' six, which come once for all data and once for each scope.
COUNT_FEATURES = FEATURES[:6]


def features(values: Mapping[str, float]) -> list[tuple[int, float]]:
    return [(FEATURE[name], value) for name, value in values.items() if value]
