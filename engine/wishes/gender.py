"""Lets a familiar noun of the same gender stand in for a new one, while its neighbours are chosen.

A model that has seldom seen `Akku` cannot tell `mit dem Akku` from `mit der Akku`. But it can tell
`ein neuer Akku` from `eine neue Akku`, and it knows well that it is `mit dem Vertrag`.
"""

from typing import NamedTuple

from redraft.engine.wishes.judge import Judge

_SURE = 1.0  # In nats: how far the likeliest gender must be ahead.
_VOWELS = "aeiouéèêàâîôh"


class StandIn(NamedTuple):
    openings: tuple[str, ...]  # Starts of sentences that a noun of its gender goes on from.
    singular: tuple[str, ...]
    plural: tuple[str, ...]


def _stand_in(openings: str, singular: str, plural: str) -> StandIn:
    return StandIn(tuple(openings.split(", ")), tuple(singular.split()), tuple(plural.split()))


_STAND_INS = {
    "de": (
        _stand_in("Ein neuer, Der, Einen", "Vertrag Vertrags", "Verträge Verträgen"),
        _stand_in("Eine neue, Die, Der", "Datei", "Dateien"),
        _stand_in("Ein neues, Das, Dieses", "Programm Programms", "Programme Programmen"),
    ),
    "es": (
        _stand_in("Un nuevo, El, Este", "proyecto", "proyectos"),
        _stand_in("Una nueva, La, Esta", "página", "páginas"),
    ),
    "fr": (
        _stand_in("Un nouveau, Le, Ce", "projet", "projets"),
        _stand_in("Une nouvelle, La, Cette", "page", "pages"),
    ),
}
# Where a word's first sound changes the word before it.
_BEFORE_VOWELS = {
    "fr": (
        _stand_in("Un nouvel, Un, Cet", "objet", "objets"),
        _stand_in("Une nouvelle, Une, Cette", "image", "images"),
    ),
}


def find_stand_in(noun: str, lang: str, judge: Judge) -> StandIn | None:
    """None if the gender is in doubt. The judge must not have read a source that suggests one."""
    stand_ins = _STAND_INS.get(lang, ())
    if noun[0].lower() in _VOWELS:
        stand_ins = _BEFORE_VOWELS.get(lang, stand_ins)
    if not stand_ins:
        return None
    openings = [opening for each in stand_ins for opening in each.openings]
    scores = judge.score([*(f"{opening} {noun}" for opening in openings), *openings])
    gains = {opening: scores[n] - scores[n + len(openings)] for n, opening in enumerate(openings)}
    fits = {each: sum(map(gains.__getitem__, each.openings)) for each in stand_ins}
    best, second, *_ = sorted(fits, key=lambda each: -fits[each])
    return best if fits[best] - fits[second] > _SURE else None


def has_genders(lang: str) -> bool:
    return lang in _STAND_INS
