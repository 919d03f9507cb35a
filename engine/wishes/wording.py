"""A translation as words in a text, and which wishes it meets."""

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache

from redraft.engine.wishes.find import Wish
from redraft.text.preparing.source import Source
from redraft.text.tokens.token import Kind
from redraft.text.words.case import first_word, later_starts
from redraft.text.words.forms import is_content_word
from redraft.text.words.morphology import CONTRACTIONS, morphology

_JOINING = frozenset(["von", "für", "zur", "zum", "de", "d'", "à", "di", "of", "for"])
_REACH = 2  # The most words that may come between the words of a term.


class Wording:
    """A position counts its tokens, without paired tags. An offset counts its characters."""

    def __init__(self, text: str, lang: str) -> None:
        self.text, self.morphology = text, morphology(lang)
        self._source = source = Source(text, lang)
        self.lang, self.spans = source.lang, source.spans
        self._folded = text.casefold()
        self.words = [token.surface for token in source.tokens]

    def is_word(self, j: int) -> bool:
        tokens = self._source.tokens
        return (
            0 <= j < len(tokens)
            and tokens[j].kind <= Kind.PREFIX
            and tokens[j].surface[0].isalpha()
        )

    def is_hyphen(self, j: int) -> bool:
        """Whether it joins two words."""
        is_between = self.is_word(j - 1) and self.is_word(j + 1)
        return is_between and self.text[self.spans[j - 1][1] : self.spans[j + 1][0]] == "-"

    def is_content(self, j: int) -> bool:
        return self.is_word(j) and is_content_word(self.words[j], self.lang)

    def is_determiner(self, j: int) -> bool:
        """Whether it is a function word that inflects, or that may hold an article."""
        word = self.words[j].lower()
        is_small = self.is_word(j) and not self.is_content(j)
        is_contracted = word in CONTRACTIONS.get(self.lang, ())
        return is_small and (is_contracted or bool(self.morphology.endings(word)))

    def is_joining(self, j: int) -> bool:
        """Whether it is a word such as `der` or `de`, which joins the nouns of a term."""
        return self.words[j].lower() in _JOINING or self.is_determiner(j)

    def is_noun(self, j: int) -> bool:
        """Whether it has a capital that is not the sentence's: a name, or in German any noun."""
        return self.words[j][0].isupper() and j not in self.starts

    @cached_property
    def starts(self) -> set[int]:
        """The positions that begin a sentence."""
        copies = self._source.copies
        return {j for j in (first_word(copies), *later_starts(copies)) if j is not None}

    def is_plain_between(self, first: int, last: int) -> bool:
        """Whether no tag lies between two positions."""
        gaps = (self.text[self.spans[j][1] : self.spans[j + 1][0]] for j in range(first, last))
        return not "".join(gaps).strip()

    def clause(self, j: int) -> range:
        """The positions around `j` up to the nearest punctuation."""
        stops = [n for n, word in enumerate(self.words) if word in ",;:.!?–—()"]
        first = max((n + 1 for n in stops if n < j), default=0)
        return range(first, min((n for n in stops if n > j), default=len(self.words)))

    def places(self, wish: Wish) -> list[list[int]]:
        """For each time that the wish is met, the positions of the words that meet it."""
        found = (
            place
            for target in (wish.target, *wish.variants)
            for place in self.occurrences(target, verbatim=wish.verbatim)
        )
        return sorted({place[0]: place for place in found}.values())

    def occurrences(
        self, phrase: str, *, verbatim: bool = False, unbroken: bool = False
    ) -> Iterator[list[int]]:
        """In any form, within a compound, or as a verb that has come apart."""
        parts = _words_of(phrase, self.lang)
        is_particle_verb = bool(parts) and self.morphology.separate(parts[0].lower())
        if not parts or not (is_particle_verb or self._may_hold(parts[0])):
            return
        reach = 0 if verbatim or unbroken else _REACH
        separable = self.morphology.separate(phrase.lower()) if len(parts) == 1 else None
        for j, word in enumerate(self.words):
            if place := self._follow(parts, j, verbatim, reach):
                yield place
            elif separable and self.morphology.same_lemma(word.lower(), separable[1]):
                later = (n for n in range(j + 1, len(self.words)) if self.words[n] == separable[0])
                yield from [[j, n] for n in later][-1:]

    def _may_hold(self, word: str) -> bool:
        """A quick test, since a glossary may forbid thousands of words."""
        stems = (form.casefold()[: max(len(form) - 2, 3)] for form in self.morphology.forms(word))
        return any(stem in self._folded for stem in stems)

    def _follow(self, parts: Sequence[str], j: int, verbatim: bool, reach: int) -> list[int]:
        place: list[int] = []
        for part in parts:
            near = range(place[-1] + 1, place[-1] + 2 + reach) if place else [j]
            fitting = (n for n in near if n < len(self.words) and self._fits(n, part, verbatim))
            if (found := next(fitting, None)) is None:
                return []
            place.append(found)
        return place

    def _fits(self, j: int, part: str, verbatim: bool) -> bool:
        if verbatim or not self.is_word(j):
            return self.words[j].casefold() == part.casefold()
        return self.morphology.contains(self.words[j], part)


@lru_cache(1 << 14)
def _words_of(phrase: str, lang: str) -> tuple[str, ...]:
    return tuple(token.surface for token in Source(phrase, lang).tokens)
