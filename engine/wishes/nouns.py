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
    agree,
    each_value,
    features,
    only,
    with_values,
    without,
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
        readings = lexicon.read_as(word, "noun")
        # A word that may be a lemma is taken for one.
        lemma = next(
            (r.lemma for r in readings if r.lemma == word and r in likeliest(readings)), None
        )
        lemma = lemma or next((reading.lemma for reading in readings), word)
        is_plural = lemma != word and all(
            "sg" not in it.features for it in readings if it.lemma == lemma
        )
        self.number = features("pl") if is_plural and wish.is_term else wish.features
        self._cells = lexicon.paradigm(lemma, "noun", only(wish.features, GENDER)).cells
        self._cells = (() if wish.verbatim else self._cells) or (
            Cell(word, only(wish.features, GENDER)),
        )
        self.gender = self._likeliest_gender(lemma, judges)
        if wish.verbatim or not phrase.words[self._head][1:].islower():  # A name or an acronym.
            self._cells = (Cell(phrase.words[self._head], self.gender),)

    def declined(self, wanted: Features, attributive: Features) -> str | None:
        phrase, head = self._phrase, self._head
        form = next((form for form, own in self._cells if agree(own, wanted)), None)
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
        return agree(adjective.features, self.gender & (_CITED if self._wish.is_term else ANY))

    def _likeliest_gender(self, lemma: str, judges: Judges) -> Features:
        """Where the lexicon leaves it open, a model reads the noun after each article."""
        known = only(self._cells[0].features, GENDER, ANIMACY)
        probes = self._phrase.lexicon.tables.probes.items()
        texts = {features(g): text.format(lemma) for g, text in probes if agree(features(g), known)}
        if not judges or self._wish.verbatim:
            return known
        scores = dict(zip(texts, judges.compare(list(texts.values()), source=lemma), strict=True))
        return known & max(scores, key=scores.__getitem__, default=ANY)


def decline(
    wording: Wording, place: range, phrases: list[NounPhrase], noun: Noun, is_plural: bool
) -> Iterator[Declined]:
    """For each reading of the old phrase. `is_plural` is said of the source's word."""
    for old in phrases:
        cost = case_cost(wording, old) + _OTHER_NUMBER * (("pl" in old.features) != is_plural)
        # A gender that is still open stays as it was.
        genders = list(each_value(noun.gender, GENDER))
        gender = next((it for it in genders if it & GENDER <= old.features), genders[0])
        kept = with_values(old.features, gender, GENDER, ANIMACY)
        numbers = (
            []
            if agree(kept, only(noun.number, NUMBER))
            else [with_values(kept, noun.number, NUMBER)]
        )
        for n, new in enumerate([*numbers, kept]):
            if changes := _changes(wording, place, old, new, noun):
                yield Declined(Option(changes, cost + n * 2 * _OTHER_NUMBER), old, new)


def _changes(
    wording: Wording, place: range, old: NounPhrase, new: Features, noun: Noun
) -> Mapping[int, str] | None:
    """None if a word lacks the form, as an indefinite article may lack a plural."""
    determiners = [it.features for _, it in sorted(old.modifiers.items()) if it.part == "det"]
    # In some languages it is the noun's own ending that makes it definite.
    own = features("strong") if new >= DECLENSION else new
    attributive = with_values(new, next(iter(determiners), own), DECLENSION)
    if not (text := noun.declined(new, attributive)):
        return None
    changes = dict.fromkeys(place, "") | {place.start: text}
    for j, reading in old.modifiers.items():
        forms = wording.lexicon.inflect(
            reading, without(new, DECLENSION) if reading.part == "det" else attributive
        )
        if not forms:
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
        genders = [only(it.features, GENDER) for it in readings if "sg" in it.features]
        if genders and agree(known, possible := genders[0].union(*genders)):
            known &= possible
    return known
