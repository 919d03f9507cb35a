"""The features of the search, by name. docs/learning.md says what each one means."""

from collections.abc import Mapping

from redraft.native._native import FEATURE_NAMES

FEATURES = (
    *FEATURE_NAMES,
    "PassThrough",
    "PassThroughName",
    "Match.Words",
    "Match.Similarity",
    "Match.Close",
    "Draft.Words",
    "Draft.Gaps",
    "Draft.Trusted",
    "Prefix.Skipped",
)
FEATURE = {name: index for index, name in enumerate(FEATURES)}

# Denkowski's six count features, which come once for all data and once for each scope.
COUNT_FEATURES = tuple(n.removeprefix("Domain.") for n in FEATURES if n.startswith("Domain."))
# The adaptive language models, in the order in which the decoder takes them.
CACHES = tuple(n.removesuffix(".Unigrams") for n in FEATURES if n.endswith(".Unigrams"))


def features(values: Mapping[str, float]) -> list[tuple[int, float]]:
    return [(FEATURE[name], value) for name, value in values.items() if value]
