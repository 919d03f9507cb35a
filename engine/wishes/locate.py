"""Finds the words of a translation that stand for some words of its source."""

from collections.abc import Callable
from functools import cached_property, partial
from itertools import takewhile

from redraft.engine.aligner import Links
from redraft.engine.wishes.wording import Wording
from redraft.grammar.rules import Span
from redraft.text.preparing.source import Source
from redraft.text.words.forms import is_content_word


class Locator:
    """By the sure links, and only for want of those by the guesses."""

    def __init__(self, source: Source, wording: Wording, align: Callable[[str], Links]) -> None:
        self._source, self._wording, self._align = source, wording, align

    @cached_property
    def links(self) -> Links:
        return self._align(self._wording.text)

    def find(self, span: Span, *, guess: bool) -> list[int]:
        """The positions, in order. With `guess`, doubtful ones are better than none."""
        linked = [(i, j) for i, j in self.links.sure if span[0] <= i < span[1]]
        wanted = {
            i for i in range(*span) if is_content_word(self._source.forms[i], self._source.lang)
        }
        is_covered = wanted <= {i for i, _ in linked}
        found = self._words({j for _, j in linked}) if is_covered else []
        if not found and guess:
            found = self._words(self._guessed(span))
            found = [j for j in found if self._wording.is_content(j) or not wanted]
        if not found and guess:  # An aligner gives a compound to only one of its source words.
            split, words = self._wording.morphology.split, self._wording.words
            near = self._content(self._guessed((span[0] - 1, span[1] + 1)))
            found = [j for j in near if split(words[j])][-1:]
        return found

    def sharers(self, span: Span, j: int) -> tuple[int, int]:
        """How many source words before and after the span the compound at `j` also stands for."""
        sides = range(span[0] - 1, -1, -1), range(span[1], len(self._source.forms))
        before, after = (len(list(takewhile(partial(self._shares, j), side))) for side in sides)
        return before, after

    def _shares(self, j: int, i: int) -> bool:
        if not is_content_word(self._source.forms[i], self._source.lang):
            return False
        if found := self.find((i, i + 1), guess=False):
            return j in found
        # A word that has no other place must not be lost with the compound.
        return self._content(self._guessed((i, i + 1))) in ([], [j])

    def _guessed(self, span: Span) -> set[int]:
        return {j for i, j in self.links.guessed if span[0] <= i < span[1]}

    def _content(self, positions: set[int]) -> list[int]:
        return sorted(filter(self._wording.is_content, positions))

    def _words(self, positions: set[int]) -> list[int]:
        """Without the articles and punctuation that an aligner links to the same source word."""
        return self._content(positions) or sorted(filter(self._wording.is_word, positions))
