"""Translation edit rate (Snover et al. 2006). Against a post-edit of the hypothesis, it is HTER."""

import numpy as np
import sacrebleu

from redraft.language.facts import language
from redraft.text.errors import InputError
from redraft.tuning.metric import REFERENCE_LENGTH, Floats, ratio
from redraft.tuning.metrics.edits import count_edits

MAX_WORDS = 1000  # Beyond this, sacreBLEU's search for shifts takes minutes a segment.


class Ter:
    """sacreBLEU's TER, negated. Statistics: both lengths in words, then the number of edits."""

    def __init__(self, *, name: str = "TER", lang: str = "") -> None:
        unspaced = not language(lang).spaces
        self._standard = sacrebleu.TER(
            normalized=unspaced, asian_support=unspaced, references=[[""]]
        )
        self.name = name
        self.signature = str(self._standard.get_signature())

    def statistics(self, hypothesis: str, reference: str) -> Floats:
        lengths = map(len, self._words(hypothesis, reference))
        return np.array([*lengths, self._edits(hypothesis, reference)], np.float64)

    def score(self, statistics: Floats) -> Floats:
        length, edits = statistics[..., REFERENCE_LENGTH], statistics[..., 2]
        return -100 * np.where(length > 0, ratio(edits, length), edits > 0)

    def sentence_score(self, statistics: Floats) -> Floats:
        return self.score(statistics)

    def _words(self, hypothesis: str, reference: str) -> tuple[list[str], list[str]]:
        """sacreBLEU tokenises a reference twice, which can matter when it normalises."""
        tokenize = self._standard.tokenizer
        return tokenize(hypothesis.rstrip()).split(), tokenize(tokenize(reference.rstrip())).split()

    def _edits(self, hypothesis: str, reference: str) -> float:
        if (words := max(map(len, self._words(hypothesis, reference)))) > MAX_WORDS:
            raise InputError(f"{words} words, but TER takes {MAX_WORDS}; put one segment on a line")
        return float(self._standard.sentence_score(hypothesis, [reference]).num_edits)


class QuickTer(Ter):
    """TER for tuning, where sacreBLEU's would take hours. `edits.py` says where they differ."""

    def _edits(self, hypothesis: str, reference: str) -> float:
        return sum(count_edits(*self._words(hypothesis, reference)))
