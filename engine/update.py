"""The online weight update: one small step towards the hypotheses nearest to a post-edit.

The step follows the covariance of each feature with sentence BLEU over the k-best list, which is
the gradient of expected BLEU. Its length is bounded, so a wrong post-edit does little harm.
"""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import chain

import numpy as np

from redraft.engine.parameters import WITH_DRAFT
from redraft.engine.passage import Passage
from redraft.grammar.features import FEATURE

K_BEST = 20
MAX_PIECES = 4  # The post-edit of a longer text takes no step.
_RATE = 0.01
_MAX_STEP = 0.01

# Only features that fire in most sentences move: rare ones would move by chance.
_PLAIN = (
    "CoherentP",
    "Count",
    "SampleCount",
    "PostEditSupport",
    "MaxLexEgivenF",
    "MaxLexFgivenE",
    "Glue",
    "PassThrough",
    "WordPenalty",
    "LanguageModel",
    "Workspace.LanguageModel",
    "Document.LanguageModel",
    "Match.LanguageModel",
    "Newest",
)
_DRAFT = ("Draft.Unigrams", "Draft.Bigrams", "Draft.Trigrams")


def weight_step(passage: Passage, target: Sequence[str]) -> dict[str, float]:
    """By parameter name. `target` is the post-edit, in forms."""
    lists = [piece.kbest for piece in passage.pieces if piece.kbest and not piece.confirmed]
    reference = _ngrams(target)
    best = [kbest.forms(0) for kbest in lists]
    step: Counter[str] = Counter()
    for n, kbest in enumerate(lists):
        before, after = [*chain(*best[:n])], [*chain(*best[n + 1 :])]
        derivations = kbest.derivations[:K_BEST]  # However many the client asked for.
        ranks = range(len(derivations))
        gains = np.array(
            [_gain(before + kbest.forms(r) + after, reference, len(target)) for r in ranks]
        )
        names = _PLAIN + _DRAFT if kbest.draft else _PLAIN
        values = np.array([d.features for d in derivations])[:, [FEATURE[f] for f in names]]
        values -= values.mean(axis=0)
        slopes = (gains - gains.mean()) @ values / len(gains) / (values.var(axis=0) + 0.25)
        for name, slope in zip(names, slopes, strict=True):
            step[name + WITH_DRAFT if kbest.draft and name in _PLAIN else name] += _RATE * slope
    length = math.hypot(*step.values())
    scale = min(1, _MAX_STEP / length) if length else 0
    return {name: rounded for name, value in step.items() if (rounded := round(scale * value, 6))}


def overlap(hypothesis: Sequence[str], reference: Sequence[str]) -> float:
    """The F-score of their n-grams, from 0 to 1."""
    ours, theirs = _ngrams(hypothesis), _ngrams(reference)
    return 2 * (ours & theirs).total() / max(1, ours.total() + theirs.total())


def _ngrams(forms: Sequence[str]) -> Counter[tuple[str, ...]]:
    counts: Counter[tuple[str, ...]] = Counter()
    for order in range(1, 5):
        counts.update(zip(*(forms[n:] for n in range(order)), strict=False))
    return counts


def _gain(hypothesis: Sequence[str], reference: Counter[tuple[str, ...]], length: int) -> float:
    """BLEU in its linear form (Tromble et al. 2008): matches, less a price for a wrong length."""
    ngrams = _ngrams(hypothesis)
    matches = sum(min(ngrams[g], reference[g]) * (0.5 * len(g)) for g in ngrams.keys() & reference)
    return matches - 0.5 * abs(len(hypothesis) - length) - 0.3 * len(hypothesis)
