"""A translation as words in a text, and which wishes it meets."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

from redraft.engine.wishes.find import Wish
from redraft.language import spelling
from redraft.language.facts import language
from redraft.language.features import Part
from redraft.language.lexicon import Reading, lexicon
from redraft.language.morphology import cased_like, morphology
from redraft.language.tables import listed
from redraft.text.lazy import cached_property
from redraft.text.numbers.spelled import cardinals
from redraft.text.preparing.source import Source
from redraft.text.preparing.terms import bare
from redraft.text.tokens.token import Kind
from redraft.text.words.affixes import has_with_affixes
from redraft.text.words.case import first_word, later_starts
from redraft.text.words.forms import fold, is_content_word

_APOSTROPHES = ("'", "’")
_REACH = 2  # The most words that may come between the words of a term.


class Wording:
    """A position counts its tokens, without paired tags. An offset counts its characters."""

    def __init__(self, text: str, lang: str) -> None:
        self.text, self.morphology, self.lexicon = text, morphology(lang), lexicon(lang)
        self._source = source = Source.of(text, lang)
        self.lang, self.spans = source.lang, source.spans
        self._folded = text.casefold()
        self.words = [token.surface for token in source.tokens]
        self.positions = range(len(self.words))

    def is_word(self, j: int) -> bool:
        tokens = self._source.tokens
        return j in self.positions and tokens[j].kind <= Kind.PREFIX and self.words[j][0].isalpha()

    def is_hyphen(self, j: int) -> bool:
        """Whether it joins two words."""
        is_between = self.is_word(j - 1) and self.is_word(j + 1)
        return is_between and self.text[self.spans[j - 1][1] : self.spans[j + 1][0]] == "-"

    def is_numeral(self, j: int) -> bool:
        """In digits or as a word."""
        return self.lower(j).isdigit() or fold(self.lower(j)) in cardinals(self.lang)

    def is_content(self, j: int) -> bool:
        return self.is_word(j) and is_content_word(self.words[j], self.lang)

    def lower(self, j: int) -> str:
        """As the tables spell it. Beyond either end of the text it is empty."""
        return self.words[j].lower().replace("’", "'") if 0 <= j < len(self.words) else ""

    def is_among(self, j: int, words: str) -> bool:
        """Whether it is in one of the language's lists."""
        return self.lower(j) in listed(words)

    def has_capital(self, j: int) -> bool:
        """One that is not the sentence's. So has a name, and in some languages any noun."""
        return self.is_word(j) and self.words[j][0].isupper() and j not in self.starts

    def readings(self, j: int, *parts: Part) -> list[Reading]:
        """A contraction is read as its article."""
        if not self.is_word(j):
            return []
        found = self.lexicon.read_as(self.words[j], *parts)
        found = found or self.lexicon.read_as(self.lexicon.spelled_out(self.words[j])[1], *parts)
        found = [it for it in found if it.part != "adj" or not self._is_preposition(j)]
        return [it for it in found if it.part == "noun" or not self.is_marked_noun(j)]

    def _is_preposition(self, j: int) -> bool:
        """Some are adjectives too, as `bajo` is, but only after an article or with no object."""
        lexicon, following = self.lexicon, self.lower(j + 1)
        if lexicon.governs(self.lower(j)) is None or self.readings(j - 1, "det"):
            return False
        is_link = self.is_among(j + 1, lexicon.tables.conjunctions)
        return following[:1].isalnum() and not is_link and lexicon.governs(following) is None

    def is_marked_noun(self, j: int) -> bool:
        """Whether its capital shows it to be one."""
        return language(self.lang).capital_nouns and self.is_content(j) and self.has_capital(j)

    def may_be(self, j: int, part: Part) -> bool:
        """Whether that is among its likeliest parts of speech. A word with none may be a noun."""
        if not self.is_word(j) or self.is_marked_noun(j):
            return self.is_word(j) and part == "noun"
        parts = self.lexicon.likeliest_parts(self.words[j])
        is_unknown = not parts and self.is_content(j) and not self.morphology.knows(self.words[j])
        return part in parts or (is_unknown and part == "noun")

    def is_adjective(self, j: int) -> bool:
        """Whether it may be one or a participle, and the dictionary does not rather have a noun."""
        adjectives, nouns = self.readings(j, "adj"), self.readings(j, "noun")
        if any(self.lexicon.verbs_of(reading.lemma) for reading in adjectives):
            return True
        if self.lexicon.tables.adjectives_follow and adjectives and nouns:
            is_listed = self.is_among(j - 1, self.lexicon.tables.conjunctions)
            return adjectives[0].doubt <= nouns[0].doubt if is_listed else self.may_be(j, "adj")
        return bool(adjectives)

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

    def edited(self, changes: Mapping[int, str]) -> str:
        """The text with other words at some positions, and their neighbours spelled to suit.

        A change may be several words, or none. The capital of a sentence stays in its place.
        """
        words, text = dict(changes), self.text
        touched = {n for at in changes for n in (at, at - 1) if self.is_word(n)}
        for j in sorted(touched, reverse=True):
            self._spell(j, words)
        for j, word in sorted(words.items(), reverse=True):
            before, after = text[: self.spans[j][0]], text[self.spans[j][1] :]
            if self.words[j].endswith(_APOSTROPHES) and self.is_word(j + 1):
                after = " " + after.lstrip(" ")
            if not word and before.endswith(" "):
                before = before[:-1]
            elif word.endswith(_APOSTROPHES) or not (word or j - 1 in words):
                after = after.removeprefix(" ")
            if j in self.starts and self.words[j][0].isupper():
                word, after = (_capital(word), after) if word else ("", _capital(after))
            is_shouted = self.text.isupper() and len(self.text) > 2
            text = before + (word.upper() if is_shouted else word) + after
        return text

    def _spell(self, j: int, words: dict[int, str]) -> None:
        """Fits the word at `j` to the next one, and contracts it with a preposition."""
        if not (old := words.get(j, self.words[j])):
            return
        later = (words.get(n, self.words[n]) for n in range(j + 1, min(j + 4, len(self.words))))
        following = next((word for word in later if word[:1].isalnum()), "")
        *opening, word = old.replace("’", "'").split(" ")
        if j in words:
            new = spelling.before(word.lower(), following, self.lang)
        else:
            new = spelling.respelled(word.lower(), self.lower(j + 1), following, self.lang)
        is_joint = j in words and not opening and j > 0 and self.is_plain_between(j - 1, j)
        preposition = words.get(j - 1, self.lower(j - 1)) if is_joint else " ".join(opening)
        preposition = spelling.plain_forms(preposition.lower(), self.lang)[-1]
        if short := spelling.contracted(preposition, new, self.lang):
            words |= {j - 1: short, j: ""} if is_joint else {j: short}
        elif new != word.lower():
            new = " ".join([*opening, cased_like(word[0], new)])
            words[j] = new.replace("'", "’") if "’" in self.text else new

    def has(self, term: str, *, verbatim: bool = False, unbroken: bool = False) -> bool:
        """Whether a term's target occurs, or is there within affixes, which give it no place."""
        found = self.occurrences(bare(term, self.lang), verbatim=verbatim, unbroken=unbroken)
        return any(found) or has_with_affixes(term, self.text, self.lang)

    def places(self, wish: Wish) -> list[list[int]]:
        """For each time that the wish is met, the positions of the words that meet it."""
        targets = wish.target, *wish.variants
        each = (self.occurrences(target, verbatim=wish.verbatim) for target in targets)
        return sorted({place[0]: place for found in each for place in found}.values())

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
        forms = word[:-1], *self.morphology.forms(word)
        stems = (form.casefold()[: max(len(form) - 2, 3)] for form in forms)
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
        word, same = self.words[j], self.morphology.same_lemma
        head = cased_like(word, (self.morphology.split(word) or ("", word))[1])
        if self.morphology.contains(word, part) or any(
            self.lexicon.share_lemma(it, part) for it in {word, head}
        ):
            return True
        return any(same(host, part) for host, _ in spelling.hosts(word.lower(), self.lang))


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]


@lru_cache(1 << 14)
def _words_of(phrase: str, lang: str) -> tuple[str, ...]:
    return tuple(token.surface for token in Source(phrase, lang).tokens)
