"""A language of 216 sentences, and a domain that words them differently."""

import itertools
import random

from redraft.neural.guidance.evidence import Evidence

_WHO = {"Anna": "Anna", "He": "Er", "She": "Sie", "Nobody": "Niemand", "Tom": "Tom", "One": "Man"}
_DOES = {
    "deletes": "löscht",
    "saves": "speichert",
    "prints": "druckt",
    "sees": "sieht",
    "finds": "findet",
    "needs": "braucht",
}
_WHAT = {
    "files": "Dateien",
    "records": "Akten",
    "pages": "Seiten",
    "sheets": "Tabellen",
    "pictures": "Bilder",
    "drawings": "Grafiken",
}
GENERAL = (_WHO, _DOES, _WHAT)
LEGAL = (_WHO, _DOES, _WHAT | {"files": "Akten", "sheets": "Seiten", "pictures": "Grafiken"})


def sentences(lexicon, count):
    choices = list(itertools.product(*(slot.items() for slot in lexicon)))
    random.Random(0).shuffle(choices)
    return [
        tuple(" ".join(side) + "." for side in zip(*words, strict=True))
        for words in choices[:count]
    ]


def unseen(lexicon):
    """The sentences that no model is trained on."""
    return sentences(lexicon, 216)[190:]


def draft(drafter, text, workspace="a", **evidence):
    """The drafter's first translation."""
    return next(drafter.drafts(text, workspace, Evidence(steers=True, **evidence))).text
