"""Formal and informal address, as a language's tables describe it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from enum import IntEnum
from functools import cache
from typing import NamedTuple

import regex

from redraft.language.features import (
    ANY,
    DECLENSION,
    NUMBER,
    PERSON,
    Features,
    features,
)
from redraft.language.lexicon import Reading, lexicon
from redraft.language.names import name_of
from redraft.language.spelling import plain_forms
from redraft.language.tables import AddressTable, Role, described, listed, tables
from redraft.language.tags import primary

_WORD = regex.compile(r"\p{L}+'?")


class Address(IntEnum):
    """Its value is its place in each pair of the tables."""

    FORMAL = 0
    INFORMAL = 1

    @property
    def other(self) -> "Address":
        return Address(1 - self)


class Pronoun(NamedTuple):
    word: str
    role: Role
    noun: Features = ANY  # Those of a possessive's noun, or of the object beside a reflexive.


@cache
def manners(lang: str) -> "Manners | None":
    """None if the language has no table of address."""
    return Manners(primary(lang), table) if (table := tables(lang).address) else None


def address_refusal(lang: str) -> str:
    """Why a form of address cannot be asked for in a language. Empty if it can."""
    if manners(lang):
        return ""
    known = ", ".join(each for each in described() if tables(each).address)
    return f"the form of address cannot be set for {name_of(lang)}, only for these: {known}"


class Manners:
    def __init__(self, lang: str, table: AddressTable) -> None:
        self._lang, self.table = lang, table
        self._persons = [features(each) for each in table.persons]
        # By the address that is wanted, and the word of the other one.
        self._counterparts: dict[tuple[Address, str], list[Pronoun]] = defaultdict(list)
        for role, pairs in table.pronouns.items():
            for formal, informal, *noun in (pair.split(":") for pair in listed(pairs)):
                own = features("".join(noun))
                self._counterparts[Address.INFORMAL, formal].append(Pronoun(informal, role, own))
                self._counterparts[Address.FORMAL, informal].append(Pronoun(formal, role))

    def subject(self, address: Address) -> str:
        return self.pair("subject")[address]

    def pair(self, role: Role) -> list[str]:
        """The usual formal and informal pronoun for a role."""
        return listed(self.table.pronouns[role])[0].split(":")

    def counterparts(self, word: str, wanted: Address) -> list[Pronoun]:
        """What may replace a word of the other address. A capital in the table counts."""
        lower = word.lower().replace("’", "'")
        spellings = dict.fromkeys(
            [word, *plain_forms(lower, self._lang)[: 1 + lower.endswith("'")]]
        )
        return [it for each in spellings for it in self._counterparts.get((wanted, each), ())]

    def is_ambiguous(self, word: str, is_first: bool = False) -> bool:
        """Whether it may mean someone else. A capital rules that out, unless it is a sentence's."""
        words = listed(self.table.ambiguous)
        return (word.lower() in words and (is_first or word.islower())) or (
            is_first and word in words
        )

    def finite(
        self, readings: Iterable[Reading], address: Address, *, is_inverted: bool = False
    ) -> list[Reading]:
        """The readings of a verb whose subject, before or after it, could be the reader."""
        person, readings = self._person(address, is_inverted), list(readings)
        if self.table.drops_subject and any("inf" in it.features for it in readings):
            return []  # With no subject to show otherwise, it is the infinitive.
        return [it for it in readings if it.features.is_finite and it.features.agrees(person)]

    def are_marked(self, readings: Sequence[Reading], address: Address) -> bool:
        """Whether a verb with these readings can only be said to the reader, and only so."""
        is_second = all(it.features & PERSON == {"2"} for it in readings)
        return is_second and not self.finite(readings, address.other)

    def verbs(
        self,
        readings: Iterable[Reading],
        wanted: Address,
        *,
        is_command: bool,
        is_inverted: bool = False,
        is_negated: bool = False,
    ) -> list[str]:
        """What may replace a verb of the other address. It `is_inverted` before its subject."""
        forms, person = [], self._person(wanted, is_inverted)
        is_prohibition = is_command and is_negated and self.table.prohibition
        for old in self.finite(readings, wanted.other, is_inverted=is_inverted):
            new = old.features.taking(person, PERSON, NUMBER)
            if is_prohibition and wanted is Address.INFORMAL:
                new = features(self.table.prohibition)
            if ("imp" in old.features) == is_command or (is_prohibition and "subj" in old.features):
                forms += lexicon(self._lang).inflect(old, new)[:1]
        return list(dict.fromkeys(forms))

    def predicates(self, readings: Iterable[Reading], wanted: Address) -> list[str]:
        """What may replace an adjective that is a predicate, and has the other address's number."""
        ours, theirs = (self._persons[it] & NUMBER for it in (wanted, wanted.other))
        return [
            form
            for old in readings
            if old.features & DECLENSION == {"pred"} and old.features & NUMBER == theirs != ours
            for form in lexicon(self._lang).inflect(old, old.features.taking(ours, NUMBER))[:1]
        ]

    def _person(self, address: Address, is_inverted: bool) -> Features:
        is_special = is_inverted and address is Address.INFORMAL and self.table.inverted
        return features(self.table.inverted) if is_special else self._persons[address]

    def marker(self, word: str, is_first: bool, source: Iterable[str], lang: str) -> Address | None:
        """The address that a word shows, in the translation of some lower-case words of `lang`."""
        for address in Address:
            if any(it.role != "reflexive" for it in self.counterparts(word, address.other)):
                if self.is_ambiguous(word, is_first):
                    table, words = tables(lang).source, set(source)
                    is_article = lexicon(self._lang).read_as(word, "pron") and word.islower()
                    has_you = not words.isdisjoint(listed(f"{table.you} {table.your}"))
                    if is_article or not has_you or not words.isdisjoint(listed(table.others)):
                        return None
                return address
        return None

    def shown_by(self, source: str, lang: str, target: str, mt: str | None) -> Address | None:
        """The address of a post-edit of a source in `lang`, if it has just one."""
        found = self._markers_in(source, lang, target)
        if not found and mt and mt != target:
            # A command may have no pronoun, but the edit that changed its address shows.
            before, after = (set(_WORD.findall(text.lower())) for text in (mt, target))
            possible = list(Address)
            if self.table.commands_have_subject:  # Without it, the verb was an infinitive.
                possible = [Address.INFORMAL] if self._markers_in(source, lang, mt) else []
            for wanted in possible:
                readings = (lexicon(self._lang).read_as(word, "verb") for word in before - after)
                commands = (self.verbs(each, wanted, is_command=True) for each in readings)
                if any((after - before).intersection(forms) for forms in commands):
                    found.add(wanted)
        return found.pop() if len(found) == 1 else None

    def _markers_in(self, source: str, lang: str, target: str) -> set[Address]:
        sources = _WORD.findall(source.lower().replace("'", " "))
        words = enumerate(_WORD.findall(target))
        found = (self.marker(word, n == 0, sources, lang) for n, word in words)
        return {address for address in found if address is not None}
