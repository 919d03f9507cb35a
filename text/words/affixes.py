"""Finding a word inside the affixes that a dictionary of forms does not list."""

from functools import lru_cache
from unicodedata import normalize

import regex

from redraft.language.facts import language
from redraft.language.morphology import morphology
from redraft.language.spelling import hosts
from redraft.text.tokens.patterns import UNSPACED

_WORD = regex.compile(r"\p{L}+")
_MOST_PREFIXES = 3


def has_with_affixes(phrase: str, text: str, lang: str) -> bool:
    """Whether a text has each word of a phrase, as `파일을` has `파일`, and `Elimínelo` `eliminar`.

    It is lenient: a longer word that starts alike may pass.
    """
    facts, folded = language(lang), normalize("NFD", text.casefold())
    if facts.dictionary_ending:
        return all(_stem(word, lang).search(folded) for word in phrase.casefold().split())
    if not facts.enclitics:
        return False
    words, same = _WORD.findall(text.lower()), morphology(lang).same_lemma
    words += [host for word in words for host, _ in hosts(word, lang)]
    return all(any(same(word, part) for word in words) for part in phrase.lower().split())


@lru_cache(4096)
def _stem(word: str, lang: str) -> regex.Pattern[str]:
    facts, word = language(lang), normalize("NFD", word)
    stem = regex.sub(f"(?<=.)(?:{normalize('NFD', facts.dictionary_ending)})$", "", word)
    if regex.match(f"[{UNSPACED}]", word):  # An ending follows, and not the rest of a compound.
        return regex.compile(regex.escape(stem) + r"\p{Hiragana}" * (stem != word))
    prefixes = "|".join(sorted(facts.prefixes))
    return regex.compile(rf"(?<!\p{{L}})(?:{prefixes}){{0,{_MOST_PREFIXES}}}{regex.escape(stem)}")
