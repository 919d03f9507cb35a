"""A German noun phrase in a finished sentence, and how it reads with another noun.

A person has written its old form, so that tells its case. A model has to guess it.
"""

from redraft.engine.wishes.wording import Wording
from redraft.projects.revision import declension as endings
from redraft.projects.revision.declension import (
    ACCUSATIVE,
    CASES,
    DATIVE,
    DETERMINERS,
    GENDERS,
    GENITIVE,
    NOMINATIVE,
    PREPOSITIONS,
    Gender,
)
from redraft.text.words.morphology import CONTRACTIONS, cased_like

_CONTRACTED = {long: short for short, long in CONTRACTIONS["de"].items() if short != "ans"}
_ENDINGS = ("en", "em", "er", "es", "e")
_REACH = 4  # Words before the noun.
_QUOTES = "„“\"»«‚‘'"
_SUBJECTS = ("ich", "du", "er", "sie", "es", "wir", "ihr", "man")
_COPULAS = ("ist", "war", "wird", "wurde", "sein", "erscheint", "bleibt")


class NounPhrase:
    """The noun at position `j`, with its adjectives, its determiner and its preposition."""

    def __init__(self, wording: Wording, j: int) -> None:
        self._wording, self._j = wording, j
        self._words = words = [word.lower() for word in wording.words]
        self._adjectives: dict[int, str] = {}  # The ending at each position.
        self._at, self._determiner, self._preposition = j, "", ""
        for n in range(j - 1, max(j - _REACH, 0) - 1, -1):
            if words[n] in CONTRACTIONS["de"]:
                self._at = n
                self._preposition, self._determiner = CONTRACTIONS["de"][words[n]].split()
            elif words[n] in DETERMINERS:
                self._at, self._determiner = n, words[n]
                self._preposition = words[n - 1] if n and words[n - 1] in PREPOSITIONS else ""
            elif words[n] in PREPOSITIONS:
                self._preposition = words[n]
            elif ending := self._adjective_ending(n):
                self._adjectives[n] = ending
                continue
            elif words[n] in _QUOTES or self._is_adverb(n):
                continue
            break

    def genders(self) -> list[Gender]:
        """Those that its words allow, if it is singular."""
        return [gender for gender in GENDERS if self._cases(gender)]

    @property
    def is_singular(self) -> bool:
        """Whether its determiner rules out a plural."""
        word = self._determiner
        return word.startswith(("ein", "jed")) or word.endswith(("as", "em", "es"))

    @property
    def takes_dative(self) -> bool:
        """If it is plural."""
        if self._determiner:
            return self._determiner.endswith("en")
        return DATIVE in PREPOSITIONS.get(self._preposition, ())

    def reworded(self, old: Gender, noun: str, new: Gender) -> list[str]:
        """The whole text with another singular noun, for each case that it may be in."""
        return [self._in_case(case, old, noun, new) for case in self._cases(old)]

    def _adjective_ending(self, n: int) -> str:
        wording, word = self._wording, self._words[n]
        if wording.is_word(n) and not wording.is_noun(n) and wording.is_content(n):
            for ending in filter(word.endswith, _ENDINGS):
                # Unlike a verb or an adverb, an adjective has a form in -em.
                if wording.morphology.knows(word.removesuffix(ending) + "em"):
                    return ending
        return ""

    def _is_adverb(self, n: int) -> bool:
        is_lower = self._wording.is_word(n) and self._wording.words[n].islower()
        return is_lower and n + 1 in self._adjectives and self._words[n] != "als"

    def _cases(self, gender: Gender) -> list[int]:
        """The likeliest first."""
        stem, wording = DETERMINERS.get(self._determiner), self._wording
        first = min([self._at, *self._adjectives])
        follows_noun = first > 0 and wording.is_noun(first - 1)
        follows_noun = follows_noun and self._words[first - 1] not in _SUBJECTS
        clause = [self._words[n] for n in wording.clause(self._j)]
        is_subject = first in wording.starts or any(word in _COPULAS for word in clause)
        order = [*CASES[:2]] if is_subject else [ACCUSATIVE, NOMINATIVE]
        order += [GENITIVE, DATIVE] if follows_noun else [DATIVE, GENITIVE]
        return [
            case
            for case in PREPOSITIONS.get(self._preposition, order)
            if (not stem or endings.determiner(stem, gender, case) == self._determiner)
            and {*self._adjectives.values()} <= {endings.adjective_ending(stem, gender, case)}
        ]

    def _in_case(self, case: int, old: Gender, noun: str, new: Gender) -> str:
        wording, stem = self._wording, DETERMINERS.get(self._determiner)
        is_bare = not stem and not self._adjectives
        changes = {wording.spans[self._j]: noun if is_bare else endings.singular(noun, new, case)}
        for n, ending in self._adjectives.items():
            start = wording.words[n].removesuffix(ending)
            changes[wording.spans[n]] = start + endings.adjective_ending(stem, new, case)
        if stem and (article := endings.determiner(stem, new, case)) != self._determiner:
            first = self._at - (self._words[self._at] in DETERMINERS)
            phrase = f"{self._preposition} {article}"
            if first == self._at or (
                phrase in _CONTRACTED and wording.is_plain_between(first, self._at)
            ):
                article = _CONTRACTED.get(phrase, phrase)
            else:
                first = self._at
            span = wording.spans[first][0], wording.spans[self._at][1]
            changes[span] = cased_like(wording.words[first], article)
        text = wording.text
        for (start_at, end_at), words in sorted(
            (changes | self._relative(old, new)).items(), reverse=True
        ):
            text = text[:start_at] + words + text[end_at:]
        return text

    def _relative(self, old: Gender, new: Gender) -> dict[tuple[int, int], str]:
        """The change to a relative pronoun that follows. Before a noun it is an article."""
        words, comma = [*self._words, *[""] * 4], self._j + 1
        while self._wording.is_word(comma) and self._wording.words[comma].islower():
            comma += 1  # A verb may come between, but no other noun.
        n = comma + 1
        allowed = PREPOSITIONS.get(words[n])
        n += bool(allowed)
        has_subject = words[n + 1] in _SUBJECTS or DETERMINERS.get(words[n + 1]) == "ein"
        order = (ACCUSATIVE, DATIVE, GENITIVE) if has_subject else CASES
        cases = [case for case in allowed or order if endings.RELATIVE[old][case] == words[n]]
        if words[comma] != "," or not cases or not words[n + 1]:
            return {}
        if self._wording.is_noun(n + 1) and not has_subject and cases[0] != GENITIVE:
            return {}
        return {self._wording.spans[n]: endings.RELATIVE[new][cases[0]]}
