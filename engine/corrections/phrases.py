"""What a translation has for each stretch of its source, as far as the sure links show."""

from collections.abc import Collection, Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from redraft.grammar.rules import Link, Span
from redraft.language.morphology import cased_like, morphology
from redraft.language.word_caches import word_cache
from redraft.text.words.forms import CLASS_FORMS, is_content_word, join_forms, split_form

Lemmas = tuple[str, ...]

_LONGEST_SOURCE, _LONGEST_TARGET = 4, 5  # In words.
_CLAUSE_ENDS = frozenset(",;:.!?–—()")


class Neighbour(NamedTuple):
    """The word or mark beside a phrase. At the edge of a sentence it is empty."""

    word: str = ""
    lemma: str = ""
    sources: frozenset[int] = frozenset()  # The source words that it is linked to.

    def is_like(self, other: "Neighbour") -> bool:
        """Whether it plays the part that the other does in another translation of its source."""
        return self.lemma == other.lemma or not self.sources.isdisjoint(other.sources)


class Phrase(NamedTuple):
    """It begins and ends with a content word."""

    span: Span
    forms: tuple[str, ...]
    lemmas: Lemmas  # A verb that has come apart has its particle back here.
    before: Neighbour
    after: Neighbour
    # Whether a source word beside its own has no link, so that it may stand for that word too.
    is_shared: bool = False
    is_apart: bool = False  # Whether it is such a verb.

    @property
    def text(self) -> str:
        return join_forms(self.forms)

    @property
    def frame(self) -> tuple[str, str]:
        return self.before.word, self.after.word

    def is_form_of(self, other: "Phrase", lang: str) -> bool:
        """A dictionary may list a participle or a plural as a word of its own."""
        is_single = len(self.forms) == len(other.forms) == 1 and not (
            self.is_apart or other.is_apart
        )
        return self.lemmas == other.lemmas or (
            is_single and morphology(lang).same_lemma(self.text, other.text)
        )

    def holds(self, lemmas: Lemmas) -> bool:
        return any(self.lemmas[n : n + len(lemmas)] == lemmas for n in range(len(self.lemmas)))


class Phrases:
    """Of one translation. A sentence has hundreds made and asks each little, so none is indexed."""

    def __init__(
        self, forms: Sequence[str], links: Sequence[Link], content: set[int], lang: str
    ) -> None:
        """`content` holds the positions of the source's content words."""
        self._forms, self._links, self._content, self._lang = forms, links, content, lang
        self._content_links = [link for link in links if link[0] in content]

    def of(self, span: Span) -> Phrase | None:
        """None if the words have no translation of their own: a pronoun, or half of a compound."""
        if not (linked := self.linked(span)):
            return None
        start, end = linked[0], linked[-1] + 1
        if end - start > _LONGEST_TARGET or not self._taken(span).isdisjoint(range(start, end)):
            return None
        if any(form in CLASS_FORMS for form in self._forms[start:end]):
            return None
        words, unlinked = range(*span), self._content - {i for i, _ in self._content_links}
        if not unlinked.isdisjoint(words):
            # A word with no link may be half of a compound, if only content words stand together.
            may_be_compound = end - start == 1 and self._content.issuperset(words)
            if not (may_be_compound and morphology(self._lang).split(self._forms[start])):
                return None
        return self._phrase(start, end, not unlinked.isdisjoint((span[0] - 1, span[1])))

    def word(self, j: int) -> Phrase:
        return self._phrase(j, j + 1)

    def linked(self, span: Span) -> list[int]:
        """The positions of the content words that are linked to a span of the source."""
        found = {j for i, j in self._content_links if span[0] <= i < span[1]}
        return sorted(j for j in found if is_content_word(self._forms[j], self._lang))

    def find(self, lemmas: Lemmas, span: Span) -> Phrase | None:
        """The one place that has these words, unless they translate others than the span's."""
        size, lang, taken = len(lemmas), self._lang, self._taken(span)
        starts = [
            start
            for start in range(len(self._forms) - size + 1)
            if start not in taken  # This comes first, since a rare word's lemma is slow to find.
            and lemma(self._forms[start], lang) == lemmas[0]
            and taken.isdisjoint(range(start, start + size))
            and tuple(lemma(form, lang) for form in self._forms[start : start + size]) == lemmas
        ]
        return self._phrase(starts[0], starts[0] + size) if len(starts) == 1 else None

    def _taken(self, span: Span) -> set[int]:
        """The positions that translate content words outside a span of the source."""
        return {j for i, j in self._content_links if not span[0] <= i < span[1]}

    def _phrase(self, start: int, end: int, is_shared: bool = False) -> Phrase:
        forms = tuple(self._forms[start:end])
        lemmas = tuple(lemma(form, self._lang) for form in forms)
        beside = self._neighbour(start - 1), self._neighbour(end)
        whole = self._whole_verb(lemmas, end)
        return Phrase((start, end), forms, whole, *beside, is_shared, whole != lemmas)

    def _neighbour(self, j: int) -> Neighbour:
        if not 0 <= j < len(self._forms):
            return Neighbour()
        form, sources = self._forms[j], frozenset([i for i, n in self._links if n == j])
        return Neighbour(split_form(form)[1].lower(), lemma(form, self._lang), sources)

    def _whole_verb(self, lemmas: Lemmas, end: int) -> Lemmas:
        verb = split_form(self._forms[end - 1])[1]
        if len(lemmas) > 1 or not (verb[0].islower() or end == 1):
            return lemmas
        words = (split_form(form)[1] for form in self._forms[end:])
        later = list(takewhile(lambda word: word not in _CLAUSE_ENDS, words))
        is_apart = morphology(self._lang).owns_particle(verb, later)
        return (later[-1] + lemmas[0],) if is_apart else lemmas


def source_spans(content: Collection[int]) -> Iterator[Span]:
    """The stretches that begin and end with a content word, each before the longer ones."""
    for start in sorted(content):
        ends = range(start + 1, start + _LONGEST_SOURCE + 1)
        yield from ((start, end) for end in ends if end - 1 in content)


@word_cache
def lemma(form: str, lang: str) -> str:
    """One key for all forms of a word, though a dictionary may list some of them on their own."""
    words, word = morphology(lang), split_form(form)[1]
    parts = None if words.lemmas(word) else words.split(word)
    modifier, word = (parts[0], cased_like(word, parts[1])) if parts else ("", word)
    for _ in range(2):
        word = next(iter(words.lemmas(word)), None) or words.base(word)
    return (modifier + word).casefold()
