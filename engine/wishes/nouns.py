"""The ways to put a noun in the place of another, with the determiner and adjectives to suit."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from redraft.engine.wishes.find import Wish
from redraft.engine.wishes.judge import Judges, Option
from redraft.engine.wishes.noun_phrase import NounPhrase, case_cost, head_of
from redraft.engine.wishes.wording import Wording
from redraft.language.facts import language
from redraft.language.features import (
    ANIMACY,
    ANY,
    DECLENSION,
    GENDER,
    NUMBER,
    Features,
    features,
)
from redraft.language.lexicon import Reading, lexicon, likeliest
from redraft.language.morphology import cased_like
from redraft.language.paradigms import Cell
from redraft.language.spelling import plain_forms

_OTHER_NUMBER = 5  # In nats: the cost of another number than the source has, or the wish.
_CITED = features("nom.strong")  # How a glossary lists a phrase.


class Declined(NamedTuple):
    option: Option
    old: NounPhrase
    new: Features


class Noun:
    """A wished phrase, of which the head and its adjectives inflect."""

    def __init__(self, wish: Wish, lang: str, judges: Judges) -> None:
        self._wish, self._phrase = wish, (phrase := Wording(wish.target, lang))
        self._head = head_of(phrase, phrase.positions)
        word, lexicon = phrase.words[self._head], phrase.lexicon
        word = word.capitalize() if language(lang).capital_nouns else word.lower()
        readings, known = likeliest(lexicon.read_as(word, "noun")), wish.features.only(GENDER)
        readings = [it for it in readings if "nom" in it.features or not wish.is_term]
        # A word that may be a lemma is taken for one.
        lemma = min((it.lemma for it in readings), key=word.__ne__, default=word)
        is_plural = lemma != word and not any("sg" in it.features for it in readings)
        self.number = (features("pl") if is_plural and wish.is_term else wish.features).only(NUMBER)
        cells = () if wish.verbatim else lexicon.paradigm(lemma, "noun", known).cells
        self.gender = self._gender(lemma, cells[0].features if cells else known, judges)
        is_name = not phrase.words[self._head][1:].islower()  # Or an acronym.
        self._cells = cells if cells and not is_name else (Cell(phrase.words[self._head], ANY),)

    def declined(self, wanted: Features, attributive: Features) -> str | None:
        phrase, head = self._phrase, self._head
        form = next((form for form, own in self._cells if own.agrees(wanted)), None)
        if form is None or self._wish.verbatim:
            return form and phrase.text
        changes = {head: cased_like(phrase.words[head], form)}
        for step in -1, 1:
            n = head + step
            while found := [r for r in phrase.readings(n, "adj") if self._is_own(r)]:
                forms = phrase.lexicon.inflect(found[0], attributive)
                changes[n] = cased_like(phrase.words[n], next(iter(forms), phrase.words[n]))
                n += step
        return phrase.edited(changes)

    def _is_own(self, adjective: Reading) -> bool:
        """Whether it agrees with the head, and is not that of a later noun."""
        return adjective.features.agrees(self.gender.unified(_CITED if self._wish.is_term else ANY))

    def _gender(self, lemma: str, listed: Features, judges: Judges) -> Features:
        """Where the lexicon leaves it open, a model reads the noun after each article."""
        known, probes = listed.only(GENDER, ANIMACY), self._phrase.lexicon.tables.probes
        genders = [gender for gender in probes if features(gender).agrees(known)]
        if not (genders and judges) or self._wish.verbatim:
            return known
        scores = judges.compare([probes[gender].format(lemma) for gender in genders], source=lemma)
        return known.unified(features(genders[scores.index(max(scores))]))


def decline(
    wording: Wording, place: range, phrases: list[NounPhrase], noun: Noun, is_plural: bool
) -> Iterator[Declined]:
    """For each reading of the old phrase. `is_plural` is said of the source's word."""
    for old in phrases:
        cost = case_cost(wording, old) + _OTHER_NUMBER * (("pl" in old.features) != is_plural)
        # A gender that is still open stays as it was.
        gender = min(noun.gender.each(GENDER), key=lambda it: not it & GENDER <= old.features)
        kept = old.features.taking(gender, GENDER, ANIMACY)
        tries = [kept] if kept.agrees(noun.number) else [kept.taking(noun.number, NUMBER), kept]
        for n, new in enumerate(tries):
            if changes := _changes(wording, place, old, new, noun):
                yield Declined(Option(changes, cost + n * 2 * _OTHER_NUMBER), old, new)


def _changes(
    wording: Wording, place: range, old: NounPhrase, new: Features, noun: Noun
) -> Mapping[int, str] | None:
    """None if a word lacks the form, as an indefinite article may lack a plural."""
    determiners = [it.features for _, it in sorted(old.modifiers.items()) if it.part == "det"]
    # In some languages it is the noun's own ending that makes it definite.
    own = new if new.shows(DECLENSION) else features("strong")
    attributive = new.taking(next(iter(determiners), own), DECLENSION)
    if not (text := noun.declined(new, attributive)):
        return None
    changes = dict.fromkeys(place, "") | {place.start: text}
    for j, reading in old.modifiers.items():
        wanted = new.without(DECLENSION) if reading.part == "det" else attributive
        if not (forms := wording.lexicon.inflect(reading, wanted)):
            return None
        preposition, word = wording.lexicon.spelled_out(wording.lower(j))
        if wording.lexicon.read_as(wording.lower(j), "det"):  # As `des` is an article of its own.
            preposition, word = "", wording.lower(j)
        # An article that stays may still have to be spelled for its new neighbour.
        if word not in forms or preposition or len(plain_forms(word, wording.lang)) > 1:
            changes[j] = cased_like(wording.words[j][0], f"{preposition} {forms[0]}".strip())
    return changes


def gender_after(words: Iterable[str], lang: str) -> Features:
    """What the words that people have written before a singular noun say of its gender."""
    known = ANY
    for word in words:
        readings = lexicon(lang).read_as(lexicon(lang).spelled_out(word)[1], "det")
        values = {value for it in readings if "sg" in it.features for value in it.features}
        if known.agrees(possible := ANY.taking(values, GENDER)):
            known = known.unified(possible)
    return known
