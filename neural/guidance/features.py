"""The names of a token's features, in the order in which the native `Guide` gives them."""

_CONTEXTS = (0, 1, 2, 3, 5)
_SHARPNESSES = (5, 12, 30)
_CORPORA = ("PostEdits", "Bitext", "Grammar", "Usual", "Source")

_OF_CORPUS = (
    *(f"{name}{n}" for name in ("Best", "Share") for n in _CONTEXTS),
    *("Agreement", "Unused"),
)
_OF_NEIGHBOURS = (
    *("Nearest", "Best", "Recent", "Surprise", "LogVote"),
    *(f"{name}{n}" for name in ("Vote", "Residual", "Ratio") for n in _SHARPNESSES),
    *("Excess", "RareExcess", "RecentExcess"),
)

FEATURES = (
    *("LogProb", "Behind", "Entropy", "End", "EndEarly", "WordStart", "Repeats", "RepeatsBigram"),
    *(f"{corpus}.{name}" for corpus in _CORPORA for name in _OF_CORPUS),
    *(f"Neighbours.{name}" for name in _OF_NEIGHBOURS),
)
