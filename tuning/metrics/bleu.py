"""BLEU (Papineni et al. 2002), with sacreBLEU's tokenisation and smoothing."""

from functools import lru_cache

import numpy as np
import sacrebleu

from redraft.language.facts import language
from redraft.tuning.metric import HYPOTHESIS_LENGTH, REFERENCE_LENGTH, Floats, ratio
from redraft.tuning.metrics.ngrams import Ngrams

_ORDER = 4
_MATCHES, _TOTALS = slice(2, 2 + _ORDER), slice(2 + _ORDER, None)


class Bleu:
    """Statistics: both lengths in words, then the matching and the total n-grams of each order."""

    def __init__(self, *, lowercase: bool = False, lang: str = "") -> None:
        self._lowercase = lowercase
        self._unspaced = not language(lang).spaces
        self.standard = standard = sacrebleu.BLEU(
            lowercase, tokenize=language(lang).bleu_tokenizer, references=[[""]]
        )
        self._tokenize = standard.tokenizer
        self._reference = lru_cache(maxsize=1)(self._ngrams)
        self.name = "BLEU (lowercased)" if lowercase else "BLEU"
        self.signature = str(standard.get_signature())

    def statistics(self, hypothesis: str, reference: str) -> Floats:
        ours, theirs = self._ngrams(hypothesis), self._reference(reference)
        lengths = [ours.totals[0], theirs.totals[0]]
        return np.array(lengths + ours.matches(theirs) + ours.totals, np.float64)

    def score(self, statistics: Floats) -> Floats:
        matches = statistics[..., _MATCHES]
        # The first order with no match counts as half a match, the next as a quarter.
        smoothed = np.maximum(matches, 0.5 ** np.cumsum(matches < 1, axis=-1))
        return _combine(statistics, ratio(smoothed, statistics[..., _TOTALS]), 0)

    def sentence_score(self, statistics: Floats) -> Floats:
        """BLEU+1 (Lin and Och 2004).

        Adding one to the precisions favours short output. Adding one to the reference length too
        offsets that (Nakov, Guzmán and Vogel 2012).
        """
        added = np.arange(_ORDER) > 0
        precisions = ratio(statistics[..., _MATCHES] + added, statistics[..., _TOTALS] + added)
        return _combine(statistics, precisions, 1)

    def _ngrams(self, text: str) -> Ngrams:
        text = (text.lower() if self._lowercase else text).rstrip()
        # No rule of 13a looks across a space, and the tokeniser caches what it has seen: word by
        # word, a k-best list is nearly free.
        pieces = [text] if self._unspaced else text.split(" ")
        return Ngrams(" ".join(map(self._tokenize, pieces)).split(), _ORDER)


def _combine(statistics: Floats, precisions: Floats, added_length: int) -> Floats:
    shortness = ratio(
        statistics[..., REFERENCE_LENGTH] + added_length, statistics[..., HYPOTHESIS_LENGTH]
    )
    brevity_penalty = np.exp(np.minimum(0, 1 - shortness))
    bleu = 100 * brevity_penalty * precisions.prod(axis=-1) ** (1 / _ORDER)
    return np.where(statistics[..., _MATCHES.start] > 0, bleu, 0.0)
