"""chrF (Popović 2015): an F-score over character n-grams, with sacreBLEU's defaults."""

from functools import lru_cache

import numpy as np
import sacrebleu

from redraft.tuning.metric import Floats, ratio
from redraft.tuning.metrics.ngrams import Ngrams

_ORDER = 6
_BETA = 2


class Chrf:
    """Statistics: for each order, the n-grams of the hypothesis, of the reference and of both."""

    name = "chrF"

    def __init__(self) -> None:
        self._reference = lru_cache(maxsize=1)(_ngrams)
        self.standard = sacrebleu.CHRF(references=[[""]])
        self.signature = str(self.standard.get_signature())

    def statistics(self, hypothesis: str, reference: str) -> Floats:
        ours, theirs = _ngrams(hypothesis), self._reference(reference)
        orders = np.array([ours.totals, theirs.totals, ours.matches(theirs)], np.float64).T
        orders[orders[:, 1] == 0] = 0  # An order longer than the reference does not count.
        return orders.ravel()

    def score(self, statistics: Floats) -> Floats:
        ours, theirs, matches = (statistics[..., column::3] for column in range(3))
        orders = ((ours > 0) & (theirs > 0)).sum(axis=-1)
        precision = ratio(ratio(matches, ours).sum(axis=-1), orders)
        recall = ratio(ratio(matches, theirs).sum(axis=-1), orders)
        return 100 * ratio((1 + _BETA**2) * precision * recall, _BETA**2 * precision + recall)

    def sentence_score(self, statistics: Floats) -> Floats:
        return self.score(statistics)


def _ngrams(text: str) -> Ngrams:
    return Ngrams("".join(text.split()), _ORDER)
