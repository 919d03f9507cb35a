"""How neighbouring words change each other's spelling, as in `l'objet`, `zum` and `guárdelo`."""

from collections.abc import Iterator
from functools import cache
from unicodedata import normalize

import regex

from redraft.language.facts import language
from redraft.language.tables import tables

_ACUTE = "\N{COMBINING ACUTE ACCENT}"
_MOST_ENCLITICS = 2
# The vowel that carries a syllable's stress: an open one, or else the last of a run.
_NUCLEUS = regex.compile(r"[iu]?([aeo])[iu]?|[iu]?([iu])")


def plain_forms(word: str, lang: str) -> list[str]:
    """A word in lower case, and those that take its spelling before certain sounds."""
    return [word, *_plain_by_variant(lang).get(word, ())]


def before(word: str, following: str, lang: str) -> str:
    """How a word in lower case and in its plain form is spelled before another."""
    for liaison in tables(lang).liaisons:
        if word in liaison.forms and regex.match(liaison.before, following.lower()):
            return liaison.forms[word]
    return word


def respelled(word: str, old: str, new: str, lang: str) -> str:
    """How a word that stood before `old` is spelled before `new`."""
    variants = (form for form in plain_forms(word, lang)[1:] if before(form, old, lang) == word)
    return before(next(variants, word), new, lang)


def contracted(preposition: str, article: str, lang: str) -> str | None:
    pairs = tables(lang).contractions.items()
    return next((short for short, long in pairs if long == f"{preposition} {article}"), None)


def hosts(word: str, lang: str) -> Iterator[tuple[str, str]]:
    """The ways to read a word in lower case as a verb and the pronouns that are joined to it."""
    found = [(word, "")]
    for _ in range(_MOST_ENCLITICS):
        found = [
            (host.removesuffix(pronoun), pronoun + rest)
            for host, rest in found
            for pronoun in sorted(language(lang).enclitics)
            if host.endswith(pronoun) and len(host) > len(pronoun) + 1
        ]
        for host, rest in found:
            host = normalize("NFC", normalize("NFD", host).replace(_ACUTE, ""))
            for ending, shortened in tables(lang).before_enclitics.items():
                if host.endswith(shortened):
                    yield host.removesuffix(shortened) + ending, rest
            yield host, rest


def with_enclitics(verb: str, pronouns: str, lang: str) -> str:
    """The verb keeps its stress, which needs an accent if it ends up before the last but one."""
    if not pronouns:
        return verb
    for ending, shortened in tables(lang).before_enclitics.items():
        verb = verb.removesuffix(ending) + shortened if verb.endswith(ending) else verb
    syllables = list(_NUCLEUS.finditer(verb))
    if tables(lang).marks_stress and syllables and _ACUTE not in normalize("NFD", verb):
        from_end = 2 if len(syllables) > 1 and verb[-1] in "aeions" else 1
        if from_end + len(_NUCLEUS.findall(pronouns)) > 2:
            at = max(syllables[-from_end].end(1), syllables[-from_end].end(2))
            verb = normalize("NFC", verb[:at] + _ACUTE + verb[at:])
    return verb + pronouns


@cache
def _plain_by_variant(lang: str) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for liaison in tables(lang).liaisons:
        for plain, variant in liaison.forms.items():
            found.setdefault(variant, []).append(plain)
    return found
