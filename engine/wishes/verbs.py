"""The ways to put a verb or an adjective in the place of another, in the same form."""

from collections.abc import Iterator

from redraft.engine.wishes.judge import Option
from redraft.engine.wishes.wording import Wording
from redraft.language.features import features
from redraft.language.lexicon import Lexicon, Reading
from redraft.language.spelling import hosts, with_enclitics

_RARER = 0.5  # In nats: the cost of each later reading of the old word.


def verb_readings(wording: Wording, j: int) -> tuple[list[Reading], str]:
    """Those of a word as a verb, and the pronouns that are joined to it."""
    lexicon, word = wording.lexicon, wording.lower(j)
    if found := lexicon.read_as(word, "verb"):
        return found, ""
    for host, pronouns in hosts(word, wording.lang):
        found = [r for r in lexicon.read_as(host, "verb") if r.features & {"inf", "ger", "imp"}]
        if found:
            return found, pronouns
    infinitive = _without_marker(wording, word)
    return [Reading(infinitive, "verb", features("inf"))] if infinitive else [], ""


def like_forms(wording: Wording, j: int, lemma: str) -> Iterator[tuple[str, Reading]]:
    """The forms of a verb or an adjective that answer to the word at `j`, with its readings."""
    lexicon = wording.lexicon
    readings, pronouns = verb_readings(wording, j)
    is_verb = any(it.lemma == lemma for it in lexicon.read_as(lemma, "verb"))
    is_verb = is_verb or not lexicon.readings(lemma)  # A new word may be a verb all the same.
    for old in readings if is_verb else ():
        for form in lexicon.inflect(Reading(lemma, "verb", old.features), old.features)[:1]:
            yield with_enclitics(form, pronouns, wording.lang), old
    for old in lexicon.read_as(wording.lower(j), "adj"):
        if new := _adjective(lexicon, lemma, old, is_verb):
            yield from ((form, old) for form in lexicon.inflect(new, old.features)[:1])


def conjugate(wording: Wording, j: int, lemma: str) -> Iterator[Option]:
    """A verb that comes apart leaves its particle at the end of the clause."""
    words, tables, end = wording.morphology, wording.lexicon.tables, _clause_end(wording, j)
    later = wording.words[j + 1 : end + 1]
    was_apart = not wording.has_capital(j) and words.owns_particle(wording.words[j], later)
    particle = (words.separate(lemma) or ("", ""))[0]
    marker = tables.infinitive_marker
    has_marker = bool(marker) and wording.lower(j - 1) == marker
    needs_marker = has_marker or bool(_without_marker(wording, wording.lower(j)))
    is_early = was_apart or (wording.may_be(j, "verb") and _comes_early(wording, j, end))
    small = (n for n in wording.clause(j) if n != j and not wording.is_content(n))
    has_auxiliary = any(wording.readings(n, "verb") for n in small)
    for n, (form, old) in enumerate(like_forms(wording, j, lemma)):
        is_inflected = old.part == "verb" and old.features.is_finite
        changes = {j: form} | ({end: ""} if was_apart else {})
        if needs_marker:
            joint = "" if particle and tables.joins_marker else " "
            changes[j] = joint.join([particle, marker, form.removeprefix(particle)]).strip()
            changes |= {j - 1: ""} if has_marker else {}
        elif particle and is_inflected and is_early:
            changes[j] = form.removeprefix(particle)
            last = "" if was_apart else changes.get(end, wording.words[end])
            changes[end] = f"{last} {particle}".strip()
        elif is_early and (particle or was_apart) and not is_inflected:
            continue
        rank = min(n, 2) + 4 * (is_inflected and has_auxiliary) + 8 * old.doubt
        yield Option(changes, _RARER * rank)


def _adjective(lexicon: Lexicon, lemma: str, old: Reading, is_verb: bool) -> Reading | None:
    """A verb answers to a participle with its own."""
    if not is_verb:
        return next(iter(lexicon.read_as(lemma, "adj")), None)
    forms = lexicon.inflect(Reading(lemma, "verb", old.features), features("part"))
    return Reading(forms[0], "adj", old.features) if forms and lexicon.verbs_of(old.lemma) else None


def _without_marker(wording: Wording, word: str) -> str:
    """The infinitive in a word such as `anzulegen`. Empty if it is none."""
    tables = wording.lexicon.tables
    if not tables.joins_marker or (at := word.find(tables.infinitive_marker, 2)) < 0:
        return ""
    parts = word[:at], word[at + len(tables.infinitive_marker) :]
    return "".join(parts) if wording.morphology.separate("".join(parts)) == parts else ""


def _clause_end(wording: Wording, j: int) -> int:
    """The last word before the next mark, or before a conjunction that brings another verb."""
    conjunctions, clause = wording.lexicon.tables.conjunctions, wording.clause(j)
    for n in range(j + 1, clause.stop):
        if wording.is_among(n, conjunctions) and wording.may_be(n + 1, "verb"):
            return n - 1
    return clause[-1]


def _comes_early(wording: Wording, j: int, end: int) -> bool:
    """Whether a verb stands first or second in its clause, and not among those at the end."""
    if wording.words[j][0].isupper():  # It is a command or a question only before its subject.
        is_infinitive = any("inf" in it.features for it in wording.readings(j, "verb"))
        return j in wording.starts and (not is_infinitive or bool(wording.readings(j + 1, "pron")))
    return not all(wording.may_be(n, "verb") for n in range(j + 1, end + 1))
