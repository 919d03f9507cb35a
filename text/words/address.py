"""Formal and informal address, as `address.toml` describes it for each language."""

import tomllib
from collections.abc import Iterable, Sequence
from enum import IntEnum
from functools import cache
from pathlib import Path
from typing import Any

import regex
from rapidfuzz.distance import Levenshtein

from redraft.language.facts import in_any_language
from redraft.language.tags import primary
from redraft.text.words.morphology import cased_like, morphology

_WORD = regex.compile(r"\p{L}+'?")
# With one of these in the source, an ambiguous pronoun may well mean someone else.
_THIRD_PERSON = frozenset(["he", "she", "it", "they", "him", "her", "his", "its", "them", "their"])
_MOST_VERBS = 3
_MOODS = "statement", "command"


class Address(IntEnum):
    """Its value is its column in the data."""

    FORMAL = 0
    INFORMAL = 1

    @property
    def other(self) -> "Address":
        return Address(1 - self)


@cache
def manners(lang: str) -> "Manners | None":
    """None if the language has no table."""
    tables = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
    return Manners(primary(lang), table) if (table := tables.get(primary(lang))) else None


class Manners:
    def __init__(self, lang: str, table: dict[str, Any]) -> None:
        self._lang, self._ambiguous = lang, frozenset(table.get("ambiguous", ()))
        self._pronouns, self._reflexives = table["pronouns"], table.get("reflexives", ())
        self._verbs = {
            is_command: [regex.compile(pattern) for pattern in table[mood]]
            for is_command, mood in enumerate(_MOODS)
        }
        self._tenses, self._regular = table.get("tenses", ()), table.get("regular")
        self._conjugation = table.get("conjugation", {})
        self._markers = [frozenset(side) for side in zip(*self._pronouns, strict=True)]
        self._folded = {word.lower() for pair in self._pronouns for word in pair}
        self.subjects: Sequence[str] = table["subjects"]
        self.commands_have_subject: bool = table.get("commands_have_subject", False)
        self.marks_verbs: bool = table.get("marks_verbs", False)
        # Where the formal words are the ones with capitals, only a sentence's first is in doubt.
        self._by_capital = self.subjects[Address.FORMAL].istitle()

    def marker(self, word: str, is_first: bool, source: Iterable[str]) -> Address | None:
        """The address that a word shows, in the translation of some case-folded source words."""
        if word.lower() in self._markers[Address.INFORMAL]:
            return Address.INFORMAL
        word = word if self._by_capital else word.lower()
        if word not in self._markers[Address.FORMAL]:
            return None
        if word in self._ambiguous and (is_first or not self._by_capital):
            source = set(source)
            has_rival = not self._by_capital and not _THIRD_PERSON.isdisjoint(source)
            if has_rival or in_any_language("second_person").isdisjoint(source):
                return None
        return Address.FORMAL

    def shown_by(self, source: str, target: str, mt: str | None) -> Address | None:
        """The address of a post-edit, if it has just one."""
        found = self._markers_in(source, target)
        if not found and mt and mt != target:
            # A command may have no pronoun, but the edit that changed its address shows.
            before, after = (set(_WORD.findall(text.lower())) for text in (mt, target))
            is_formal = self._markers_in(source, mt) == {Address.FORMAL}
            possible = {
                Address.INFORMAL: is_formal or self.marks_verbs,
                Address.FORMAL: not self.commands_have_subject,
            }
            for wanted in filter(possible.__getitem__, possible):
                commands = (self.verbs(word, wanted, command=True) for word in before - after)
                if any((after - before).intersection(forms) for forms in commands):
                    found.add(wanted)
        return found.pop() if len(found) == 1 else None

    def pronouns(self, word: str, wanted: Address) -> list[str]:
        """What may take the place of a word of the other address."""
        return _counterparts(self._pronouns, word, wanted)

    def reflexives(self, word: str, wanted: Address) -> list[str]:
        return _counterparts(self._reflexives, word, wanted)

    def verbs(self, word: str, wanted: Address, *, command: bool = False) -> list[str]:
        """What may take the place of a verb of the other address, nearest first."""
        patterns, lower, words = self._verbs[command], word.lower(), morphology(self._lang)
        if not patterns[wanted.other].fullmatch(lower):
            return []
        if self._conjugation:
            return [cased_like(word, form) for form in self._by_rule(lower, wanted, command)]
        if not words.is_verb(lower):
            return []
        forms = [f for f in words.forms(lower)[1:] if f.islower() and patterns[wanted].fullmatch(f)]
        for tense in self._tenses:
            if not regex.fullmatch(tense[wanted.other], lower):
                forms = [form for form in forms if not regex.fullmatch(tense[wanted], form)]
        if self._regular and words.base(lower).endswith(self._regular["lemma"]):
            endings = self._regular["command" if command else "statement"]
            regular = lower.removesuffix(endings[wanted.other]) + endings[wanted]
            forms += [regular] if words.lemmas(regular) and regular not in forms else []
        forms.sort(key=lambda form: (Levenshtein.distance(form, lower), form))
        return [cased_like(word, form) for form in forms[:_MOST_VERBS]]

    def _by_rule(self, word: str, wanted: Address, command: bool) -> list[str]:
        if wanted is Address.INFORMAL:
            return [form] if (form := self._informal(word, command)) else []
        # The dictionary may file a form under a noun, so the regular infinitives are tried too.
        words = morphology(self._lang)
        stems = (word[: len(word) - cut] for cut in range(4))
        forms = [*words.forms(word), *(s + n for s in stems for n in ("en", "n"))]
        formal = filter(self._verbs[command][wanted].fullmatch, filter(str.islower, forms))
        fitting = (form for form in formal if self._informal(form, command) in (word, word + "e"))
        return sorted(filter(words.lemmas, fitting), key=lambda form: words.base(form) != form)[:1]

    def _informal(self, verb: str, command: bool) -> str | None:
        """None unless it is a verb: only a verb has a statement's form, under an infinitive."""
        words, statement = morphology(self._lang), self._conjugate(verb, False)
        lemmas = (words.lemmas(statement) or words.lemmas(verb)) if statement else ()
        if not any(regex.fullmatch(self._conjugation["infinitive"], lemma) for lemma in lemmas):
            return None
        return self._conjugate(verb, True) if command else statement

    def _conjugate(self, verb: str, command: bool) -> str | None:
        words = morphology(self._lang)
        for pattern, replacement, *strong in self._conjugation[_MOODS[command]]:
            form, count = regex.subn(pattern, replacement, verb)
            if count and (form in words.forms(verb) if strong else words.lemmas(form)):
                return form
        return None

    def _markers_in(self, source: str, target: str) -> set[Address]:
        words = enumerate(_WORD.findall(target))
        marked = [(n, word) for n, word in words if word.lower() in self._folded]
        sources = _WORD.findall(source.lower().replace("'", " ")) if marked else []
        found = (self.marker(word, n == 0, sources) for n, word in marked)
        return {address for address in found if address is not None}


def _counterparts(pairs: Iterable[Sequence[str]], word: str, wanted: Address) -> list[str]:
    return [pair[wanted] for pair in pairs if pair[wanted.other].lower() == word.lower()]
