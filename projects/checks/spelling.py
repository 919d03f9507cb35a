"""Spelling, by the Hunspell dictionary that is installed for a language, if there is one.

Enchant finds and reads the dictionaries. It is a library of the system, and optional as they are.
"""

from collections.abc import Iterator
from functools import cache, lru_cache
from threading import Lock
from typing import Any
from unicodedata import normalize

import regex

from redraft.formats.documents.core.locales import Locales
from redraft.language.tags import subtags
from redraft.projects.checks.finding import Fault
from redraft.projects.checks.pair import WORD, Pair
from redraft.text.words.forms import is_unspaced

_CODE = regex.compile(r"[\d_@\\=&~%$#]|\w[.:]\w|(?<!\w)/")
_LONGEST = 60  # Letters. Hunspell is slow to refuse a longer word.
_enchant = Lock()  # It is not thread-safe, and lets go of the GIL.


class Speller:
    def __init__(self, dictionary: Any) -> None:
        self._dictionary = dictionary
        self.knows = lru_cache(1 << 17)(self._knows)

    def _knows(self, word: str) -> bool:
        word = normalize("NFC", word).replace("’", "'").replace("\u00ad", "")
        with _enchant:
            return bool(self._dictionary.check(word))


@cache
def speller_for(lang: str) -> Speller | None:
    """With the dictionary of the language's region, or else of its usual one, or else of any."""
    try:
        import enchant
    except ImportError:  # The system lacks the library.
        return None
    preferred = [subtags(lang)[:1], subtags(Locales(lang, lang).regional), subtags(lang)]

    def fit(name: str) -> int:
        return preferred.index(subtags(name)) if subtags(name) in preferred else -1

    with _enchant:
        names = [name for name in enchant.list_languages() if subtags(name)[0] == subtags(lang)[0]]
        return Speller(enchant.Dict(max(sorted(names), key=fit))) if names else None


def check_spelling(pair: Pair, speller: Speller, terms: str) -> Iterator[Fault]:
    """What the source or its `terms` have is a name or jargon, as is a word like `iPod`."""
    prose = pair.target.prose
    unknown = [
        word for word in pair.target.words if len(word) <= _LONGEST and not speller.knows(word)
    ]
    given = {*map(_stem, WORD.findall(f"{pair.source.text} {terms}"))} if unknown else ()
    for word in dict.fromkeys(unknown):
        is_plain = len(word) > 1 and word[1:] == word[1:].lower() and not is_unspaced(word[0])
        if not is_plain or _stem(word) in given:
            continue
        # A dictionary may list an abbreviation with its dot, and a compound's start with a hyphen.
        if any(word + mark in prose and speller.knows(word + mark) for mark in ".-"):
            continue
        if not all(_CODE.search(chunk) for chunk in prose.split() if word in chunk):
            yield Fault("spelling", f"The dictionary does not have “{word}”.", word)


def _stem(word: str) -> str:
    """A name may take an ending in either language."""
    return word.casefold().removesuffix("s").rstrip("'’")
