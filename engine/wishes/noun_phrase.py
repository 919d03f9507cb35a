"""Reads a noun's case, number and gender off the words that stand around it.

Someone has written the old phrase, so it tells what the new one must be. A model could only guess.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from redraft.engine.wishes.wording import Wording
from redraft.language.facts import language
from redraft.language.features import (
    ANY,
    CASE,
    DECLENSION,
    GENDER,
    NUMBER,
    Category,
    Features,
    features,
)
from redraft.language.lexicon import Reading, likeliest
from redraft.language.tables import listed

_REACH = 7  # In words, on either side.
_ATTRIBUTIVE = features("strong.mixed.weak")
_QUOTES = frozenset('„“”"»«‚‘')
_UNGOVERNED = 6  # In nats: the cost of a case that the preposition does not take.


class NounPhrase(NamedTuple):
    features: Features  # With one case, one number and one gender.
    modifiers: Mapping[int, Reading]  # Its determiners and adjectives, by their positions.
    start: int
    preposition: Category | None  # The cases of the one that it follows.


def head_of(wording: Wording, positions: Sequence[int]) -> int:
    """The word that gives a phrase its gender, and takes its endings."""
    first = next(filter(wording.is_content, positions), positions[0])
    run = [first]
    while (n := run[-1] + 1) in positions and (wording.is_content(n) or wording.is_hyphen(n)):
        run.append(n)
    run = [n for n in run if n == run[-1] or not wording.is_hyphen(n + 1)]
    if language(wording.lang).compounds:
        return run[-1]
    heads = [n for n in run if wording.may_be(n, "noun") or wording.may_be(n, "verb")]
    if wording.lexicon.tables.adjectives_follow:
        return next(iter(heads), run[0])
    return next((n for n in heads if not wording.readings(n, "adj")), run[-1])


def noun_phrases(
    wording: Wording, place: range, head: int, *, is_trusted: bool
) -> list[NounPhrase]:
    """The readings of the phrase at `place` that account for the most words around it.

    Unless the head `is_trusted`, it may have been put there in any form.
    """
    own = [reading.features for reading in likeliest(wording.readings(head, "noun")) if is_trusted]
    # The lexicon may have the wrong gender, or lack the word. Then its neighbours know better.
    guesses = [each.without(GENDER) for each in own] or [ANY]
    best: list[NounPhrase] = []
    for readings in own, guesses:
        possible = (it.taking(it & wording.lexicon.cases, CASE) for it in readings)
        each = (one for it in possible for one in it.each(NUMBER, CASE, GENDER))
        found = [_read(wording, place, one) for one in dict.fromkeys(each)]
        most = max((len(phrase.modifiers) for phrase in found), default=0)
        if not best or most > len(best[0].modifiers):
            best = [phrase for phrase in found if len(phrase.modifiers) == most]
    return best


def case_cost(wording: Wording, phrase: NounPhrase) -> float:
    """How unlikely its case is in its place, in nats."""
    [case], before = phrase.features & CASE, phrase.start - 1
    if phrase.preposition is not None:
        return _UNGOVERNED * (case not in phrase.preposition)
    clause, copulas = wording.clause(phrase.start), listed(wording.lexicon.tables.copulas)
    verbs = {n: it.lemma for n in clause for it in wording.readings(n, "verb")[:1]}
    if before in clause and wording.may_be(before, "noun") and before not in verbs:
        return {"gen": 0, "acc": 1.5, "nom": 2}.get(case, 3)
    # In an instruction, the object comes before an infinitive that ends the clause.
    ends_bare = wording.lexicon.is_infinitive(wording.lower(clause[-1]))
    is_first = all(n > before for n in verbs) and not (ends_bare and phrase.start == clause.start)
    # A verb that opens the clause and shows this gender has its subject after it.
    opening = [it.features for it in wording.readings(before, "verb") if before == clause.start]
    is_inverted = any(it.shows(GENDER) and it.agrees(phrase.features) for it in opening)
    if is_first or is_inverted or not set(copulas).isdisjoint(verbs.values()):
        return {"nom": 0, "acc": 1}.get(case, 2.5)
    follows_verb = before in verbs and not wording.lexicon.tables.verb_last
    return {"nom": 1 + 2 * follows_verb, "acc": 0}.get(case, 2.5)


def _read(wording: Wording, place: range, own: Features) -> NounPhrase:
    start = place.start
    while wording.is_hyphen(start - 1):
        start -= 2
    modifiers = dict(_modifiers(wording, range(start - 1, max(start - _REACH, 0) - 1, -1), own))
    start = min([start, *modifiers])
    if wording.lexicon.tables.adjectives_follow:
        later = range(place.stop, min(place.stop + _REACH, len(wording.words)))
        modifiers |= _modifiers(wording, later, own)
    before = start - 1 - (wording.lower(start - 1) in _QUOTES)
    preposition = wording.lexicon.spelled_out(wording.lower(start))[0] or wording.lower(before)
    return NounPhrase(own, modifiers, start, wording.lexicon.governs(preposition))


def _modifiers(wording: Wording, positions: range, own: Features) -> Iterator[tuple[int, Reading]]:
    """The words that agree, going away from the noun until the phrase ends."""
    tables, goes_back = wording.lexicon.tables, positions.step < 0
    own = own.taking(_ATTRIBUTIVE, DECLENSION)
    last: Reading | None = None
    has_gap = False  # Whether a word has been passed over, so that only a modifier may come next.
    for n in positions:
        if wording.words[n] in _QUOTES or (goes_back and wording.words[n].isdigit()):
            continue
        found = wording.readings(n, "det") if goes_back else []
        if goes_back and not found and "pl" in own and wording.is_numeral(n):
            continue  # One that shows a gender is among the determiners.
        is_closed = last is not None and last.part == "det" and not has_gap
        if not found and not is_closed and _is_adjective(wording, n, goes_back):
            found = wording.readings(n, "adj")
        if reading := next((it for it in found if it.features.agrees(own)), None):
            yield n, reading
            last, has_gap = reading, False
            if wording.lower(n) in tables.contractions:
                return
        elif has_gap or not _may_interrupt(wording, n, last, goes_back):
            return
        else:
            has_gap = True


def _is_adjective(wording: Wording, n: int, goes_back: bool) -> bool:
    """A participle before a noun may be its verb, as in `ha creado espacio`."""
    lexicon, readings = wording.lexicon, wording.readings(n, "adj")
    if not (readings and wording.is_adjective(n)):
        return False
    is_verbal = wording.may_be(n, "verb") or any(lexicon.verbs_of(it.lemma) for it in readings)
    if not goes_back:  # A verb that shows a gender may be spelled as its participle is.
        is_predicate = any(it.features.shows(GENDER) for it in wording.readings(n, "verb"))
        return not (is_predicate or wording.has_capital(n))
    if lexicon.tables.adjectives_follow:
        is_label = wording.has_capital(n + 1)  # As in `el campo Tipo`.
        return not is_label and (not is_verbal or bool(wording.readings(n - 1, "det")))
    # After a noun and a comma, it may begin that noun's attribute.
    is_later = wording.lower(n - 1) == "," and wording.may_be(n - 2, "noun")
    return not (is_later and lexicon.tables.free_order)


def _may_interrupt(wording: Wording, n: int, last: Reading | None, goes_back: bool) -> bool:
    """Whether it may be a conjunction between two adjectives, or an adverb before one."""
    if wording.is_among(n, wording.lexicon.tables.conjunctions):
        return last is not None
    if not wording.is_word(n) or wording.lexicon.governs(wording.lower(n)) is not None:
        return False
    is_adverb = not (wording.may_be(n, "noun") or wording.readings(n, "verb", "det", "pron", "rel"))
    return is_adverb and (not goes_back or (last is not None and last.part == "adj"))
