"""Finds the words of a translation that stand for some words of its source."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from itertools import takewhile
from typing import NamedTuple

from redraft.engine.wishes.judge import Judge
from redraft.engine.wishes.wording import Wording
from redraft.grammar.aligned_pair import align
from redraft.grammar.compounds import compound_links
from redraft.grammar.rules import Link, Span
from redraft.memory.workspace import Workspace
from redraft.native._native import Vocabulary
from redraft.text.preparing.pair import Pair
from redraft.text.preparing.source import Source
from redraft.text.words.forms import is_content_word

_KNOWN = 0.01  # A translation this probable is no accident.
_BLANK = "{0}"  # A placeholder, which a neural model reads as a name that it does not know.
_RELIES, _MAY_RELY = 2.5, 0.3  # In nats.
_AS_WELL = 0.6  # A second word relies on the source words if it does so by this share of the first.


class Links(NamedTuple):
    """Between a source and a translation, by the lexicon."""

    known: Sequence[Link]  # Those between words that have been seen to translate each other.
    guessed: Sequence[Link]


def find_links(forms: Pair, source_lang: str, workspace: Workspace) -> Links:
    lexicon, vocabulary = workspace.lexicon, Vocabulary(workspace.vocabulary)
    pair = align(forms, lexicon, vocabulary)
    content = {i for i, form in enumerate(forms.source) if is_content_word(form, source_lang)}
    joined = list(compound_links(pair, forms.target, content, lexicon, vocabulary))
    compounds = {j for _, j in joined}

    def is_known(i: int, j: int) -> bool:
        least = max(1, _KNOWN * lexicon.source_count(pair.source[i]))
        return (
            j in compounds
            or forms.source[i] == forms.target[j].casefold()
            or lexicon.count(pair.source[i], pair.target[j]) > least
        )

    links = sorted([*pair.links, *joined])
    return Links([link for link in links if is_known(*link)], links)


class Locator:
    """By the lexicon where that knows the words, and otherwise by the neural model, if any."""

    def __init__(
        self,
        source: Source,
        wording: Wording,
        align: Callable[[str], Links],
        judge_for: Callable[[str], Judge] | None,
    ) -> None:
        """`judge_for` gives the neural model's judge of translations of any source text."""
        self._source, self._wording = source, wording
        self._align, self._judge_for = align, judge_for

    @cached_property
    def links(self) -> Links:
        return self._align(self._wording.text)

    def find(self, span: Span, *, guess: bool) -> list[int]:
        """The positions, in order. With `guess`, doubtful ones are better than none."""
        linked = [(i, j) for i, j in self.links.known if span[0] <= i < span[1]]
        wanted = {
            i for i in range(*span) if is_content_word(self._source.forms[i], self._source.lang)
        }
        is_covered = wanted <= {i for i, _ in linked}
        found = self._words({j for _, j in linked}) if is_covered else []
        if not found and self._judge_for:
            fits = self._wording.is_content if wanted else self._wording.is_word
            positions = list(filter(fits, range(len(self._wording.words))))
            drops = reliance(self._source, span, self._wording, self._judge_for, positions)
            least = max(_MAY_RELY if guess else _RELIES, _AS_WELL * max(drops.values(), default=0))
            relying = sorted((j for j in drops if drops[j] >= least), key=lambda j: -drops[j])
            found = self._words(set(relying[: span[1] - span[0]]))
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
        # With no model to ask, a word that has no other place must not be lost with the compound.
        return not self._judge_for and self._content(self._guessed((i, i + 1))) in ([], [j])

    def _guessed(self, span: Span) -> set[int]:
        return {j for i, j in self.links.guessed if span[0] <= i < span[1]}

    def _content(self, positions: set[int]) -> list[int]:
        return sorted(filter(self._wording.is_content, positions))

    def _words(self, positions: set[int]) -> list[int]:
        """Without the articles and punctuation that an aligner links to the same source word."""
        return self._content(positions) or sorted(filter(self._wording.is_word, positions))


def reliance(
    source: Source,
    span: Span,
    wording: Wording,
    judge_for: Callable[[str], Judge],
    positions: Sequence[int],
) -> dict[int, float]:
    """How much less likely the word at each position is when a span of the source is blanked."""
    start, end = source.spans[span[0]][0], source.spans[span[1] - 1][1]
    texts = [wording.text[:offset].rstrip() for j in positions for offset in wording.spans[j]]
    ours, theirs = (
        judge_for(text).score(texts)
        for text in (source.text, source.text[:start] + _BLANK + source.text[end:])
    )
    drops = [one - other for one, other in zip(ours, theirs, strict=True)]
    return {j: drops[2 * n + 1] - drops[2 * n] for n, j in enumerate(positions)}
