"""Finds a sentence's idioms, whose words do not mean what they mean alone."""

from functools import lru_cache
from itertools import product

from redraft.language.facts import language
from redraft.text.preparing.source import Source


def find_idioms(sentence: Source) -> list[tuple[int, int]]:
    """Their half-open token ranges."""
    idioms, forms = _by_first_form(sentence.lang), sentence.forms
    return [
        (start, start + len(idiom))
        for start, first in enumerate(forms)
        for idiom in idioms.get(first, ())
        if forms[start : start + len(idiom)] == idiom
    ]


@lru_cache(64)
def _by_first_form(lang: str) -> dict[str, list[list[str]]]:
    found: dict[str, list[list[str]]] = {}
    for idiom in language(lang).idioms:
        for words in product(*(word.split("|") for word in idiom.split())):
            forms = Source(" ".join(words), lang).forms
            found.setdefault(forms[0], []).append(forms)
    return found
