"""Finds the words of a translation that stand for some words of its source."""

from collections.abc import Collection
from functools import partial
from itertools import takewhile

import numpy as np

from redraft.engine.aligner import Aligner
from redraft.engine.wishes.find import Wish
from redraft.engine.wishes.wording import Wording
from redraft.grammar.rules import Span
from redraft.text.words.forms import content_positions

# A word is weighed by its cosine with the source word, less its best with any other. So a rare
# word that nothing else accounts for wins over a near one that is taken.
_LINKED, _SAME_PART = 0.2, 0.1  # What an aligner's link adds, and the wished part of speech.
_GUESS, _SURE = -0.1, 0.35  # The weight that a word needs.
_NEAR = 0.3  # As a share of the sentence.
_BY_COUNTS = 0.5  # With no encoder, the cosine that a sure link stands for.


class Locator:
    def __init__(self, aligner: Aligner, wording: Wording, taken: Collection[int]) -> None:
        """The words at the `taken` positions are never found."""
        self._wording, source = wording, aligner.source
        self._content = content_positions(source.forms, source.lang)
        self._free = [j for j in wording.positions if wording.is_content(j) and j not in taken]
        self._links = aligner.links(wording.text)
        cosines = aligner.cosines(aligner.forms(wording.text))
        self._has_encoder = cosines is not None and cosines.shape[1] == len(wording.words)
        if cosines is None or not self._has_encoder:
            cosines = np.zeros((len(source.forms), len(wording.words)), np.float32)
            for i, j in (link for link in self._links.sure if link[1] < len(wording.words)):
                cosines[i, j] = _BY_COUNTS
        self._cosines = cosines

    def find(self, wish: Wish, *, guess: bool) -> list[int]:
        """The positions, in order. With `guess`, doubtful ones are better than none."""
        wording, span = self._wording, range(*wish.span)
        parts = (
            {wish.part} if wish.part else wording.lexicon.likeliest_parts(wish.target) or {"noun"}
        )
        parts = {"noun"} if "noun" in parts and wish.target[0].isupper() else parts
        alike = [j for j in self._free if any(wording.may_be(j, part) for part in parts)]

        def weight(i: int, j: int) -> float:
            same = partial(wording.morphology.same_lemma, wording.words[j])
            bonus = _SAME_PART * (j in alike) + _SURE * any(map(same, wish.rejected))
            return self._weight(i, j, span) + bonus

        sources = self._content.intersection(span) or span
        best = {i: max(self._free, key=partial(weight, i)) for i in sources if self._free}
        least = _GUESS if guess and self._has_encoder else _SURE
        found = {j for i, j in best.items() if weight(i, j) > least}
        if guess and not found and not self._has_encoder:
            return self._only_one_left(span, alike, parts)
        # One source word may have several in a row, as `login` has in `nom d'utilisateur`.
        sure = {j for i, j in self._links.sure if i in span and j in self._free}
        return sorted(found | sure if found & sure else found)

    def _only_one_left(self, span: range, alike: list[int], parts: Collection[str]) -> list[int]:
        """A place near the source word's is no evidence, unless no other word could be meant."""
        wording, size = self._wording, len(self._wording.words)
        taken = {j for i, j in self._links.sure if i in self._content and i not in span}
        taken -= {j for j in taken if wording.morphology.split(wording.words[j])}
        taken |= {j for j in wording.starts if wording.may_be(j, "verb") and "verb" not in parts}
        left = [j for j in alike if j not in taken]
        is_near = left and abs(left[0] / size - span.start / len(self._cosines)) < _NEAR
        return left if len(left) == 1 and is_near else []

    def sharers(self, span: Span, j: int) -> tuple[int, int]:
        """How many source words before and after the span the compound at `j` also stands for."""
        sides = range(span[0] - 1, -1, -1), range(span[1], len(self._cosines))
        before, after = (len(list(takewhile(partial(self._shares, j), side))) for side in sides)
        return before, after

    def _shares(self, j: int, i: int) -> bool:
        """A word that has no other place must not be lost with the compound."""
        if i not in self._content or (self._has_encoder and self._cosines[i, j] < _SURE):
            return False
        weights = {n: self._weight(i, n, [i]) for n in self._free if n != j}
        linked = {n for k, n in self._links.sure if k == i}
        return j in linked or max(weights.values(), default=0) < _LINKED

    def _weight(self, i: int, j: int, own: Collection[int]) -> float:
        claim = self._cosines[sorted(self._content.difference(own)), j].max(initial=0)
        if self._wording.morphology.split(self._wording.words[j]):
            claim /= 2  # A compound rightly stands for another word as well.
        is_linked = (i, j) in self._links.guessed and not self._is_anothers(j, own)
        return float(self._cosines[i, j] - claim + _LINKED * is_linked)

    def _is_anothers(self, j: int, own: Collection[int]) -> bool:
        """Whether it and another source word are nearer to each other than to any third.

        The aligner expects the same order on both sides, and so may cross two nouns of a phrase.
        """
        i = max(self._content, key=lambda i: self._cosines[i, j], default=None)
        is_plain = not self._wording.morphology.split(self._wording.words[j])
        return is_plain and i is not None and i not in own and self._cosines[i].argmax() == j
