"""Changes the words beyond a noun's own phrase that agreed with the old noun.

The lexicon shows which words could have, and their places say how likely each is to. A model is
asked only whether the new noun makes the other form likelier than the old one did. What it thinks
of that form otherwise has nothing to do with the change, and is not ours to bring in.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from redraft.engine.wishes.clauses import is_governed
from redraft.engine.wishes.judge import Judges
from redraft.engine.wishes.noun_phrase import NounPhrase
from redraft.engine.wishes.nouns import Declined
from redraft.engine.wishes.wording import Wording
from redraft.language.features import (
    ANY,
    CASE,
    DECLENSION,
    GENDER,
    NUMBER,
    Features,
    features,
)
from redraft.language.lexicon import Reading
from redraft.language.morphology import cased_like
from redraft.language.tables import listed

_BEFORE, _AFTER, _BESIDE = 6, 16, 2  # In words. The last holds where no tables give features.
_ARTICLE = 4  # In letters: the longest of most articles.
_MOST_ASKED = 3  # So many words are put to the model.
# The log odds that a word agrees with the noun. The model is not asked about one that is sure.
_SURE, _LIKELY, _OPEN, _UNLIKELY = 3, 1.5, -0.5, -2
_BECAUSE = 2.5  # In nats: what a form must gain by the new noun, at even odds.
_THIRD_PERSON = features("3")


class Suspect(NamedTuple):
    position: int
    forms: Sequence[str]  # What it would become, the likeliest first.
    log_odds: float


class _Gap(NamedTuple):
    """What lies between a noun phrase and a word, by position."""

    rivals: list[int]  # Other nouns that the word may agree with.
    verbs: list[int]
    marks: list[int]
    has_subject: bool  # Whether that phrase may be a subject.


def agree_further(
    wording: Wording, changes: Mapping[int, str], suspects: Sequence[Suspect], judges: Judges
) -> dict[int, str]:
    """The `changes`, and those of the suspects that follow from them."""
    found, asked = dict(changes), 0
    for j, forms, log_odds in sorted(suspects, key=lambda suspect: -suspect.log_odds):
        best = forms[0] if log_odds > 0 else None
        if judges and (log_odds < _SURE or len(forms) > 1) and asked < _MOST_ASKED:
            asked += 1
            leads = _leads(wording, found, j, forms, judges)
            best = max(forms, key=lambda form: leads[form] - forms.index(form) * (log_odds > 0))
            if log_odds < _SURE and not _is_owed(wording, j, best, leads[best], log_odds, judges):
                best = None
        if best:
            found[j] = best
    return found


def _is_owed(
    wording: Wording, j: int, form: str, lead: float, log_odds: float, judges: Judges
) -> bool:
    """Whether a form reads well enough, and better than it did beside the old noun."""
    if log_odds <= 0 and log_odds + lead < 0:
        return False
    return log_odds + lead - _leads(wording, {}, j, [form], judges)[form] >= _BECAUSE


def by_nearness(wording: Wording, place: range) -> Iterator[Suspect]:
    """In a language with no tables, any neighbour that has other forms."""
    clause = wording.clause(place.start)
    for distance in range(1, _BESIDE + 1):
        for j in place.start - distance, place.stop - 1 + distance:
            is_plain = j in clause and wording.is_word(j) and not wording.has_capital(j)
            # A word that opens a clause is mostly its verb or its subject, unless it is an article.
            is_plain = is_plain and (j > clause.start or len(wording.words[j]) <= _ARTICLE)
            if is_plain and (forms := wording.lexicon.neighbours(wording.words[j])):
                yield Suspect(j, forms, _OPEN if j < place.start else _UNLIKELY)


def by_features(wording: Wording, place: range, noun: Declined) -> Iterator[Suspect]:
    old, new = (it.only(GENDER, NUMBER) for it in (noun.old.features, noun.new))
    if old == new:
        return
    yield from _partitive(wording, noun)
    first = max(noun.old.start - _BEFORE, wording.clause(place.start).start)
    # A word that is spelled as the old noun is that noun again, even if it could be a participle.
    replaced = {wording.lower(j) for j in place}
    for j in range(first, min(place.stop + _AFTER, len(wording.words))):
        found: dict[str, float] = {}
        is_noun = wording.lower(j) in replaced and wording.may_be(j, "noun")
        is_own = j in place or j in noun.old.modifiers
        for reading in () if is_own or is_noun else _agreeing(wording, j, old):
            forms = wording.lexicon.inflect(reading, reading.features.taking(new, GENDER, NUMBER))
            if (log_odds := _log_odds(wording, place, noun.old, j, reading)) is not None:
                # Only a relative pronoun has two forms to choose from, for its two cases.
                found |= dict.fromkeys(forms[: 1 + (reading.part == "rel")], log_odds)
        if found and wording.lower(j) not in found:
            forms = [cased_like(wording.words[j][0], form) for form in found]
            if _has_subject(wording, j):  # Then a pronoun is more likely its verb's object.
                forms.reverse()
            yield Suspect(j, forms, max(found.values()))


def _partitive(wording: Wording, noun: Declined) -> Iterator[Suspect]:
    """The `one` of `one of the files` has the gender of the noun, but not its number or case."""
    tables, old, j = wording.lexicon.tables, noun.old, noun.old.start - 1
    links = listed(tables.after_partitives)
    j -= wording.is_numeral(j)
    is_bare = "" in links and "gen" in old.features and old.preposition is None
    has_link = j > 0 and wording.lower(j) in links
    if "pl" not in old.features or not (has_link or is_bare or wording.lower(j + 1) in links):
        return
    j -= has_link
    before, after = (min("mfn".index(it) for it in f & GENDER) for f in (old.features, noun.new))
    sets = (each.split(":") for each in listed(tables.partitives))
    fitting = (it for it in sets if len(it) > max(before, after) and it[before] == wording.lower(j))
    if forms := [cased_like(wording.words[j][0], it[after]) for it in fitting]:
        # The object's form is listed first. At the start of a clause the subject's is likelier.
        step = -1 if j == wording.clause(j).start else 1
        yield Suspect(j, [*dict.fromkeys(forms[::step])], _SURE)


def _agreeing(wording: Wording, j: int, noun: Features) -> Iterator[Reading]:
    readings = wording.readings(j, "adj", "pron", "rel", "verb")
    for reading in sorted(readings, key=lambda it: it.part != "verb" or not it.features.is_finite):
        is_likely = wording.may_be(j, reading.part)
        if reading.part == "verb":
            is_likely = is_likely or not wording.may_be(j, "noun")
        elif reading.part == "adj":
            is_likely = wording.is_adjective(j) and not is_governed(wording, j)
        is_marked = not reading.features >= GENDER | NUMBER
        if is_likely and is_marked and reading.features.agrees(noun.unified(_THIRD_PERSON)):
            yield reading


def _log_odds(
    wording: Wording, place: range, old: NounPhrase, j: int, reading: Reading
) -> float | None:
    """None if the word cannot agree with the noun from where it stands."""
    is_later = j > place.start
    between = range(place.stop, j) if is_later else range(j + 1, old.start)
    commas = [n for n in between if wording.words[n] == ","]
    if commas[:1] == [place.stop] and commas[1:]:  # A clause of its own lies in between.
        between = range(commas[1] + 1, j)
    gap = _Gap(
        rivals=[n for n in between if _is_rival(wording, n, reading)],
        verbs=[n for n in between if wording.may_be(n, "verb") and not wording.may_be(n, "noun")],
        marks=[n for n in between if wording.words[n] in ",;:.!?()"],
        has_subject=old.preposition is None and "nom" in old.features,
    )
    if wording.has_capital(j) or len(gap.marks) > 1:
        return None
    if reading.part in ("rel", "pron"):
        return _of_pronoun(wording, place, j, reading, gap) if is_later else None
    auxiliaries = {reading.lemma for reading in wording.readings(j - 1, "verb")}
    is_perfect = not auxiliaries.isdisjoint(listed(wording.lexicon.tables.perfect))
    if is_perfect or _modifies_next(wording, j, reading) or wording.readings(j - 1, "det"):
        return None
    if not reading.features.agrees(old.features.only(CASE)):
        return None
    if not is_later:  # A predicate may come before its subject.
        is_marked = reading.features & DECLENSION == {"pred"} or reading.features.shows(GENDER)
        is_predicate = gap.has_subject and not gap.rivals and is_marked
        return None if not is_predicate else _OPEN if between else _LIKELY
    if reading.part != "verb" and not gap.verbs:  # It follows the noun's own attributes.
        if wording.may_be(j, "noun"):
            return _OPEN if wording.is_content(j - 1) and not gap.rivals else None
        return _UNLIKELY if gap.rivals else _LIKELY if gap.marks else _SURE
    if not gap.has_subject:
        return None if gap.rivals else _OPEN
    if gap.marks or any(n > min(gap.verbs, default=j) for n in gap.rivals):
        return _UNLIKELY if gap.rivals else _OPEN
    return _SURE if old.start == wording.clause(j).start else _LIKELY


def _of_pronoun(
    wording: Wording, place: range, j: int, reading: Reading, gap: _Gap
) -> float | None:
    modifies = _modifies_next(wording, j, reading)
    if reading.part == "rel":
        if not (j == place.stop or j - 1 in gap.marks or is_governed(wording, j)):
            return None
        return _OPEN if gap.rivals or modifies else _LIKELY
    # A possessive has the gender of its owner, and no case of its own.
    if reading.features >= CASE and len(wording.lexicon.cases) > 1 and modifies:
        return _LIKELY if gap.has_subject and not (gap.marks or gap.rivals) else None
    return None if modifies else _UNLIKELY if gap.rivals else _OPEN


def _is_rival(wording: Wording, n: int, word: Reading) -> bool:
    """Whether it is another noun, or a pronoun, that the word may agree with."""
    is_pronoun = wording.is_among(n, wording.lexicon.tables.subjects)
    return is_pronoun or _is_noun_with(wording, n, word.features)


def _modifies_next(wording: Wording, j: int, reading: Reading) -> bool:
    """Whether a determiner or an adjective goes with a noun that follows it."""
    if not wording.readings(j, "det", "adj") or reading.part == "verb":
        return False
    n = j + 1
    while wording.may_be(n, "adj") and wording.may_be(n + 1, "noun"):
        n += 1
    return _is_noun_with(wording, n, ANY if wording.readings(j, "det") else reading.features)


def _is_noun_with(wording: Wording, n: int, own: Features) -> bool:
    nouns = [it.features for it in wording.readings(n, "noun")] or [ANY]
    return wording.may_be(n, "noun") and any(it.agrees(own.only(GENDER, NUMBER)) for it in nouns)


def _has_subject(wording: Wording, j: int) -> bool:
    """Whether a pronoun or a noun phrase follows at once."""
    is_pronoun = wording.is_among(j + 1, wording.lexicon.tables.subjects)
    return is_pronoun or any("nom" in it.features for it in wording.readings(j + 1, "pron", "det"))


def _leads(
    wording: Wording, changes: Mapping[int, str], j: int, forms: Sequence[str], judges: Judges
) -> dict[str, float]:
    """How much better each form reads at position `j` than the word that stands there."""
    texts = [wording.edited({**changes, j: form}) for form in forms]
    *scores, kept = judges.compare([*texts, wording.edited(changes)])
    return {form: score - kept for form, score in zip(forms, scores, strict=True)}
