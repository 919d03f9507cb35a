"""Lets a familiar noun of the same gender stand in for a new one, while its neighbours are chosen.

A model that has seldom seen `Akku` cannot tell `mit dem Akku` from `mit der Akku`. But it can tell
`ein neuer Akku` from `eine neue Akku`, and it knows well that it is `mit dem Vertrag`.
"""

from collections.abc import Sequence
from typing import NamedTuple

from redraft.engine.wishes.judge import Judge
from redraft.text.morphology import morphology

_SURE = 1.0  # In nats: how far the likeliest gender must be ahead.
_SEEN = 2  # The weight of a translator's own words, beside the judge's opinion of the noun.
_VOWELS = "aeiouéèêàâîôh"


class StandIn(NamedTuple):
    openings: tuple[str, ...]  # Starts of sentences that a noun of its gender goes on from.
    singular: tuple[str, ...]
    plural: tuple[str, ...]


def _stand_in(openings: str, singular: str, plural: str) -> StandIn:
    return StandIn(tuple(openings.split(", ")), tuple(singular.split()), tuple(plural.split()))


_STAND_INS = {
    "de": (
        _stand_in("Ein neuer, Der", "Vertrag Vertrags", "Verträge Verträgen"),
        _stand_in("Eine neue, Die", "Datei", "Dateien"),
        _stand_in("Ein neues, Das", "Programm Programms", "Programme Programmen"),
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
_VERBS = {"de": " ist", "es": " es", "fr": " est"}
# Where a word's first sound changes the word before it.
_BEFORE_VOWELS = {
    "fr": (
        _stand_in("Un nouvel, Un, Cet", "objet", "objets"),
        _stand_in("Une nouvelle, Une, Cette", "image", "images"),
    ),
}


def find_stand_in(noun: str, seen_after: Sequence[str], lang: str, judge: Judge) -> StandIn | None:
    """None if the gender is in doubt. The judge must not have read a source that suggests one.

    `seen_after` holds words that translators have written before the noun's singular.
    """
    stand_ins = _STAND_INS.get(lang, ())
    if noun[0].lower() in _VOWELS:
        stand_ins = _BEFORE_VOWELS.get(lang, stand_ins)
    words = morphology(lang)
    noun = words.base(noun.rpartition("-")[2])
    if (
        (parts := words.split(noun))
        and len(parts[1]) > 3
        and parts[1].title() in words.lemmas(parts[1])
    ):
        noun = parts[1].title()  # A compound has the gender of its head, which is better known.
    noun += _VERBS[lang]  # Or it might be read as the start of a longer word.
    trials = [(opening, noun) for each in stand_ins for opening in each.openings]
    for each in stand_ins if seen_after else ():
        trials += [(start, f) for start in (*seen_after, each.openings[0]) for f in each.singular]
    scores = judge.score([text for start, word in trials for text in (f"{start} {word}", start)])
    gains = {trial: scores[2 * n] - scores[2 * n + 1] for n, trial in enumerate(trials)}

    def fit(each: StandIn) -> float:
        """How well the noun follows its gender's openings, and the stand-in follows the noun's."""
        own = sum(gains[opening, noun] for opening in each.openings)
        return own + _SEEN * sum(
            max(gains[start, form] for form in each.singular)
            - gains[each.openings[0], each.singular[0]]
            for start in seen_after
        )

    best, second, *_ = sorted(stand_ins, key=fit, reverse=True)
    return best if fit(best) - fit(second) > _SURE else None


def has_genders(lang: str) -> bool:
    return lang in _STAND_INS
