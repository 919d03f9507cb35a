"""The online weight update: one small step towards the hypotheses nearest to a post-edit.

The step follows the covariance of each feature with sentence BLEU over the k-best list, which is
the gradient of expected BLEU. Its length is bounded, so a wrong post-edit does little harm.
"""

import math
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from itertools import chain

import numpy as np

from redraft.engine.model.parameters import WITH_DRAFT
from redraft.engine.translate.passage import Passage
from redraft.grammar.features import FEATURE

K_BEST = 20
MAX_PIECES = 4  # The post-edit of a longer text takes no step.
_RATE = 0.01
_MAX_STEP = 0.01
_PER_MISFIT = 0.7  # The price of one word too many or too few.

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
    "ClassModel",
    "Workspace.LanguageModel",
    "Document.LanguageModel",
    "Match.LanguageModel",
)
# Beside a draft the list holds little but variants of it, and what ranks those does not say when
# to leave it.
_BESIDE_DRAFT = ("WordPenalty",)

_Ngrams = list[set[Hashable]]  # By order.


def weight_step(passage: Passage, target: Sequence[str]) -> dict[str, float]:
    """By parameter name. `target` is the post-edit, in forms."""
    lists = [piece.kbest for piece in passage.pieces if piece.kbest and not piece.confirmed]
    reference = _ngram_sets(target)
    best = [kbest.forms(0) for kbest in lists]
    step: Counter[str] = Counter()
    for n, kbest in enumerate(lists):
        before, after = [*chain(*best[:n])], [*chain(*best[n + 1 :])]
        derivations = kbest.derivations[:K_BEST]  # However many the client asked for.
        hypotheses = (before + kbest.forms(rank) + after for rank in range(len(derivations)))
        gains = np.array([_gain(forms, reference, len(target)) for forms in hypotheses])
        names = _BESIDE_DRAFT if kbest.draft else _PLAIN
        values = np.array([d.features for d in derivations])[:, [FEATURE[f] for f in names]]
        values -= values.mean(axis=0)
        slopes = (gains - gains.mean()) @ values / len(gains) / (values.var(axis=0) + 0.25)
        for name, slope in zip(names, slopes.tolist(), strict=True):
            step[name + WITH_DRAFT if kbest.draft else name] += _RATE * slope
    length = math.hypot(*step.values())
    scale = min(1, _MAX_STEP / length) if length else 0
    return {name: round(scale * value, 6) for name, value in step.items()} if scale else {}


def _ngrams(forms: Sequence[str]) -> list[Iterable[Hashable]]:
    """By order."""
    tails = forms, forms[1:], forms[2:], forms[3:]
    return [forms, *(zip(*tails[:order], strict=False) for order in (2, 3, 4))]


def _ngram_sets(forms: Sequence[str]) -> _Ngrams:
    return list(map(set, _ngrams(forms)))


def _shared(forms: Sequence[str], reference: _Ngrams) -> Iterable[int]:
    return map(len, map(set.intersection, reference, _ngrams(forms)))


def _gain(hypothesis: Sequence[str], reference: _Ngrams, length: int) -> float:
    """BLEU in its linear form (Tromble et al. 2008): matches, less a price for a wrong length."""
    matches = sum(n / 2 * count for n, count in enumerate(_shared(hypothesis, reference), 1))
    return matches - _PER_MISFIT * abs(len(hypothesis) - length)
