"""Lets a familiar noun of the same gender stand in for a new one, while its neighbours are chosen.

A model that has seldom seen `Akku` cannot tell `mit dem Akku` from `mit der Akku`. But it can tell
`ein neuer Akku` from `eine neue Akku`, and it knows well that it is `mit dem Vertrag`.
"""

from collections.abc import Sequence
from statistics import mean
from typing import NamedTuple

from redraft.engine.wishes.judge import Judge
from redraft.text.words.morphology import morphology

# The weights of the n-gram models and of a translator's own words, beside the neural model.
_COUNTED, _SEEN = 2, 2
_UNSEEN = "Xq"  # After a word that they have never seen, n-gram models go by the next one alone.
_VOWELS = "aeiouéèêàâîôh"


class StandIn(NamedTuple):
    openings: tuple[str, ...]  # Starts of sentences that a noun of its gender goes on from.
    determiners: tuple[str, ...]
    singular: tuple[str, ...]
    plural: tuple[str, ...]
    english: tuple[str, ...]  # Its singular and plural.


def _stand_in(openings: str, *lists: str) -> StandIn:
    return StandIn(tuple(openings.split(", ")), *(tuple(words.split()) for words in lists))


_MASCULINE = "Ein neuer, Der", "den einen ein dem"
_STAND_INS = {
    "de": (
        _stand_in(*_MASCULINE, "Vertrag Vertrags", "Verträge Verträgen", "contract contracts"),
        _stand_in("Eine neue, Die", "die eine einer zur", "Datei", "Dateien", "file files"),
        _stand_in(
            "Ein neues, Das",
            "das dieses ein dem",
            "Programm Programms",
            "Programme Programmen",
            "program programs",
        ),
    ),
    "es": (
        _stand_in("Un nuevo, El", "el un del", "proyecto", "proyectos", "project projects"),
        _stand_in("Una nueva, La", "la una esta", "página", "páginas", "page pages"),
    ),
    "fr": (
        _stand_in("Un nouveau, Le, Ce", "le un du", "projet", "projets", "project projects"),
        _stand_in("Une nouvelle, La, Cette", "la une cette", "page", "pages", "page pages"),
    ),
}
_VERBS = {"de": " ist", "es": " es", "fr": " est"}
# Where a word's first sound changes the word before it.
_BEFORE_VOWELS = {
    "fr": (
        _stand_in("Un nouvel, Un, Cet", "un cet", "objet", "objets", "object objects"),
        _stand_in("Une nouvelle, Une, Cette", "une cette", "image", "images", "image images"),
    ),
}
# For the German masculines that take an ending in every case but one, as `Automat` does.
_WEAK = _stand_in(*_MASCULINE, "Kunde Kunden", "Kunden", "customer customers")


def find_stand_in(
    noun: str, seen_after: Sequence[str], lang: str, ngrams: Judge | None, neural: Judge | None
) -> StandIn | None:
    """None if nothing tells the gender. `neural` must not have read a source that suggests one.

    `seen_after` holds words that translators have written before the noun's singular.
    """
    stand_ins = _STAND_INS.get(lang, ())
    if noun[0].lower() in _VOWELS:
        stand_ins = _BEFORE_VOWELS.get(lang, stand_ins)
    if not stand_ins or not (ngrams or neural):
        return None
    nouns = _with_head(noun, lang)
    fits = dict.fromkeys(stand_ins, 0.0)
    if neural:
        # Without a verb, the noun might be read as the start of a longer word.
        ended = [word + _VERBS[lang] for word in nouns]
        starts = [*seen_after, *(opening for each in stand_ins for opening in each.openings)]
        trials = [(o, word) for each in stand_ins for o in each.openings for word in ended]
        if seen_after:
            trials += [(s, form) for each in stand_ins for s in starts for form in each.singular]
        gains = _gains(trials, neural)
        for each in stand_ins:
            fits[each] += mean(gains[o, word] for o in each.openings for word in ended)
            fits[each] += _SEEN * sum(
                max(gains[start, form] for form in each.singular)
                - gains[each.openings[0], each.singular[0]]
                for start in seen_after
            )
    if ngrams:
        for each in stand_ins:
            trials = [(f"{_UNSEEN} {d}", word) for d in each.determiners for word in nouns]
            fits[each] += _COUNTED * mean(_gains(trials, ngrams).values())
    best, second, *_ = sorted(stand_ins, key=fits.__getitem__, reverse=True)
    if fits[best] == fits[second]:
        return None
    return _WEAK if best.openings == _WEAK.openings and _is_weak(nouns[0]) else best


def _with_head(noun: str, lang: str) -> list[str]:
    """A compound has the gender of its head, which is better known. But a split may be wrong."""
    words = morphology(lang)
    noun = words.noun_base(noun.rpartition("-")[2])
    head = parts[1].title() if (parts := words.split(noun)) else ""
    return [noun, head] if len(head) > 3 and head in words.lemmas(head) else [noun]


def _gains(trials: Sequence[tuple[str, str]], judge: Judge) -> dict[tuple[str, str], float]:
    """How likely each trial's second part is to follow its first."""
    scores = judge.score([text for start, word in trials for text in (f"{start} {word}", start)])
    return {trial: scores[2 * n] - scores[2 * n + 1] for n, trial in enumerate(trials)}


def _is_weak(noun: str) -> bool:
    endings = {form.removeprefix(noun) for form in morphology("de").forms(noun)}
    has_n = "en" in endings or (noun.endswith("e") and "n" in endings)
    return has_n and endings.isdisjoint(("e", "es")) and not noun.endswith("or")
