"""What a word is in its place and which verb it goes with, as far as the word order shows."""

from itertools import takewhile

from redraft.engine.wishes.verbs import verb_readings
from redraft.engine.wishes.wording import Wording
from redraft.language.facts import language
from redraft.language.features import OPEN_PARTS, Part


def is_governed(wording: Wording, j: int) -> bool:
    """Whether a preposition stands before it, or is contracted into it."""
    lexicon = wording.lexicon
    preposition = lexicon.spelled_out(wording.lower(j))[0] or wording.lower(j - 1)
    return lexicon.governs(preposition) is not None


def parts_at(wording: Wording, j: int) -> list[Part]:
    """The parts of speech that a content word may have where it stands, the likeliest first."""
    has_article = bool(wording.readings(j - 1, "det"))
    is_infinitive = wording.lexicon.is_infinitive(wording.lower(j))
    if wording.is_marked_noun(j):
        return ["noun", "verb"] if is_infinitive else ["noun"]
    if verb_readings(wording, j)[0] and not wording.lexicon.readings(wording.words[j]):
        return ["verb"]  # It has a pronoun or another small word joined to it.
    if is_infinitive and not language(wording.lang).capital_nouns:
        return ["verb", "noun"] if has_article else ["verb"]
    parts = [part for part in OPEN_PARTS if wording.may_be(j, part) or wording.readings(j, part)]
    follows_noun = wording.may_be(j - 1, "noun") and not wording.may_be(j - 1, "verb")
    if follows_noun and wording.is_adjective(j) and not wording.may_be(j - 1, "adj"):
        return ["adj", *parts]
    parts.sort(key=lambda part: not wording.may_be(j, part))
    return ["noun", *parts] if has_article and ("noun" in parts or not parts) else parts


def is_name_or_noun(wording: Wording, j: int) -> bool:
    """Whether its capital says so. After a mark, a capital may begin a quotation."""
    is_quoted = not wording.is_word(j - 1) and not language(wording.lang).capital_nouns
    return wording.has_capital(j) and not is_quoted


def may_be_verb(wording: Wording, j: int) -> bool:
    """Whether its place allows that. An article before it does not, unless it is a pronoun too."""
    if is_name_or_noun(wording, j):
        return False
    if wording.may_be(j, "noun") or wording.may_be(j, "adj"):
        return not (wording.readings(j - 1, "det") or is_governed(wording, j))
    return bool(wording.readings(j - 1, "pron")) or not wording.readings(j - 1, "det")


def is_finite_verb(wording: Wording, j: int) -> bool:
    readings = wording.readings(j, "verb") if wording.may_be(j, "verb") else []
    return any(reading.features.is_finite for reading in readings)


def places_of_verb(wording: Wording, j: int) -> list[int]:
    """Where the verb of a subject at position `j` may stand, the likeliest first."""
    tables, clause = wording.lexicon.tables, wording.clause(j)
    conjunctions = [n for n in clause if wording.is_among(n, tables.conjunctions)]
    start = max([clause.start, *(n + 1 for n in conjunctions if n < j)])
    later = range(j + 1, clause.stop)
    if wording.is_hyphen(j - 1):
        places = [j - 2]
    elif wording.is_hyphen(j + 2) and wording.is_word(j + 3) and not wording.is_content(j + 3):
        places = []  # The verb has its subject after it.
    elif tables.verb_last and j == start:
        places = [j + 1]
    elif tables.verb_last:
        # An auxiliary at the very end serves all the verbs that are joined before it.
        ends = [n - 1 for n in (*conjunctions, clause.stop) if n > j + 1]
        ends.sort(key=lambda n: n != clause[-1] or wording.is_content(n))
        places = [j - 1, *ends, *later]
    elif tables.free_order:
        places = [*later, *range(j - 1, start - 1, -1)]
    else:
        places = _within_reach(wording, j)
    return [n for n in places if n in clause and not wording.has_capital(n)]


def has_other_subject(wording: Wording, j: int) -> bool:
    """Whether a pronoun such as "I" stands just before it, or before the verb that does."""
    tables = wording.lexicon.tables
    for n in takewhile(wording.is_word, range(j - 1, j - 4, -1)):
        if wording.is_among(n, tables.subjects):
            return True
        is_passed = not wording.is_content(n) or is_finite_verb(wording, n)
        if wording.is_among(n, tables.conjunctions) or not is_passed:
            break
    return False


def host_of(wording: Wording, j: int) -> int | None:
    """The finite verb that an unstressed pronoun belongs to: the next, or else the last before."""
    verbs = [n for n in wording.clause(j) if is_finite_verb(wording, n)]
    following = [] if verb_readings(wording, j)[1] else _within_reach(wording, j)
    earlier = (n for n in reversed(verbs) if n < j and not wording.may_be(n, "noun"))
    return next((n for n in following if n in verbs), next(earlier, None))


def is_stressed(wording: Wording, j: int) -> bool:
    """Whether a pronoun stands on its own, and does not lean on the verb after it."""
    if wording.lexicon.tables.verb_last or wording.lexicon.tables.free_order:
        return is_governed(wording, j)
    if wording.is_hyphen(j - 1) or wording.is_hyphen(j + 1):
        return True
    reach = _within_reach(wording, j)
    reach = reach[:1] + list(takewhile(lambda n: not is_governed(wording, n), reach[1:]))
    verbs = [it for n in reach for it in wording.readings(n, "verb")]
    return not any(not (is_governed(wording, j) and it.features.is_finite) for it in verbs)


def is_second_verb(wording: Wording, first: int, j: int) -> bool:
    """Whether it is joined to the verb at `first` by a conjunction, with no subject of its own."""
    tables = wording.lexicon.tables
    joints = [n for n in range(first, j) if wording.is_among(n, tables.conjunctions)]
    if not joints or first not in wording.clause(j):
        return False
    if wording.is_among(joints[-1] + 1, tables.subjects):
        return False
    if tables.verb_last and joints[-1] == first + 1:
        return j == wording.clause(j)[-1]
    return j in _within_reach(wording, joints[-1]) and not has_other_subject(wording, j)


def opens_clause(wording: Wording, j: int) -> bool:
    """Whether no more than a small word comes before it, as before a command."""
    earlier = range(wording.clause(j).start, j)
    is_joined = wording.is_among(j - 1, wording.lexicon.tables.conjunctions)
    return is_joined or (len(earlier) <= 1 and not has_other_subject(wording, j))


def _within_reach(wording: Wording, j: int) -> list[int]:
    """The next few words, up to the first that is no pronoun, negation or auxiliary."""
    later = [n for n in range(j + 1, j + 5) if n in wording.clause(j)]
    stops = (n for n in later if wording.is_content(n))
    return list(range(j + 1, next(stops, max(later, default=j)) + 1))
