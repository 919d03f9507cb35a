"""A small synthetic English-German bitext with agreement, reordering and numbers."""

import random
import re
from unittest import mock

from redraft.engine import train

NOUNS = {
    "file": ("Datei", "die"),
    "door": ("Tür", "die"),
    "table": ("Tabelle", "die"),
    "page": ("Seite", "die"),
    "list": ("Liste", "die"),
    "message": ("Nachricht", "die"),
    "window": ("Fenster", "das"),
    "picture": ("Bild", "das"),
    "document": ("Dokument", "das"),
    "house": ("Haus", "das"),
    "book": ("Buch", "das"),
    "account": ("Konto", "das"),
}
ADJECTIVES = {
    "new": "neu",
    "small": "klein",
    "red": "rot",
    "green": "grün",
    "blue": "blau",
    "old": "alt",
}
VERBS = {
    "open": "öffnen",
    "close": "schließen",
    "save": "speichern",
    "delete": "löschen",
    "print": "drucken",
    "copy": "kopieren",
}

_WORDS = {
    **{noun: [nomen] for noun, (nomen, _) in NOUNS.items()},
    **{adjective: [stem, f"{stem}e"] for adjective, stem in ADJECTIVES.items()},
    **{verb: [german] for verb, german in VERBS.items()},
    "the": ["die", "das"],
    "you": ["Sie"],
    "can": ["können"],
    "we": ["wir"],
    "must": ["müssen"],
    "now": ["jetzt"],
    "is": ["ist"],
    "and": ["und"],
    "are": ["sind"],
    "here": ["hier"],
    "has": ["hat"],
    "lines": ["Zeilen"],
    "today": ["heute"],
    ".": ["."],
}


def toy_pairs(count, seed=0):
    rng = random.Random(seed)

    def noun_phrase():
        noun, adjective = rng.choice(list(NOUNS)), rng.choice(list(ADJECTIVES))
        nomen, article = NOUNS[noun]
        if rng.random() < 0.5:
            return f"the {noun}", f"{article} {nomen}"
        return f"the {adjective} {noun}", f"{article} {ADJECTIVES[adjective]}e {nomen}"

    def pair():
        (np, nomen), (other, anderes) = noun_phrase(), noun_phrase()
        verb, adjective = rng.choice(list(VERBS)), rng.choice(list(ADJECTIVES))
        n = rng.randrange(2, 99)
        sides = rng.choice(
            [
                (f"{verb} {np}.", f"{VERBS[verb]} Sie {nomen}."),
                (f"you can {verb} {np}.", f"Sie können {nomen} {VERBS[verb]}."),
                (f"we must {verb} {np} now.", f"wir müssen {nomen} jetzt {VERBS[verb]}."),
                (f"{np} is {adjective}.", f"{nomen} ist {ADJECTIVES[adjective]}."),
                (f"{np} and {other} are here.", f"{nomen} und {anderes} sind hier."),
                (f"{np} has {n} lines.", f"{nomen} hat {n} Zeilen."),
                (f"today we {verb} {np}.", f"heute {VERBS[verb]} wir {nomen}."),
            ]
        )
        return tuple(side[0].upper() + side[1:] for side in sides)

    return [pair() for _ in range(count)]


def true_links(source, target):
    """Of a toy pair's words. The `Sie` of an imperative belongs to its verb."""
    words, free = (re.findall(r"\w+|\.", side.lower()) for side in (source, target))
    links = [(0, 1)] if words[0] in VERBS else []
    for i, word in enumerate(words):
        wanted = [form.lower() for form in _WORDS.get(word, [word])]
        j = next(j for j, form in enumerate(free) if form in wanted)
        links.append((i, j))
        free[j] = None
    return sorted(links)


def train_toy(folder):
    """With the true links in place of eflomal's, which differ from run to run."""
    pairs = toy_pairs(600)
    links = [true_links(*pair) for pair in pairs]
    with mock.patch("redraft.engine.model.training.align_bitext", return_value=links):
        train(pairs, "en", "de", folder)
