"""Whether a draft is in the language that was asked for. Words of the source may be names."""

from collections.abc import Sequence
from functools import lru_cache

import regex

from redraft.language.facts import all_languages, language
from redraft.language.tags import primary, script_of
from redraft.text.preparing.source import Source
from redraft.text.tokens.token import Kind
from redraft.text.words.morphology import morphology

_WORD = regex.compile(r"[\p{L}\p{M}]+")
_SCRIPTS = {"hans": "Han", "hant": "Han", "jpan": "Han Hira Kana", "kore": "Hang Han"}
_SEVERAL_SCRIPTS = ("az", "bs", "kk", "ku", "mn", "pa", "sr", "uz")  # If their code names none.


def words_of(text: Source) -> list[str]:
    """Without tags, numbers and addresses."""
    return _WORD.findall(" ".join(t.surface for t in text.tokens if t.kind is Kind.WORD))


def is_foreign(source: Source, draft: Source) -> bool:
    written = words_of(draft)
    given = {word.casefold() for word in (*words_of(source), *_WORD.findall(source.text))}
    if new := [word for word in written if word.casefold() not in given]:
        return _is_in_another_script(new, draft.lang) or _is_third_language(
            new, primary(draft.lang)
        )
    return _is_untranslated(written, primary(source.lang), primary(draft.lang))


def _is_untranslated(words: Sequence[str], source_lang: str, target_lang: str) -> bool:
    """A name or a loanword may stay as it is. Two everyday words of the source language may not."""
    lemmas = morphology(source_lang).lemmas
    everyday = {word.lower() for word in words if any(map(str.islower, lemmas(word)))}
    function_words = everyday & language(source_lang).closed_class
    return source_lang != target_lang and (
        _unknown([*everyday], target_lang) > 1 or (len(words) > 2 and bool(function_words))
    )


def _is_in_another_script(words: Sequence[str], lang: str) -> bool:
    letters = _letters(lang)
    return bool(letters and 2 * sum(bool(letters.search(word)) for word in words) < len(words))


def _is_third_language(words: Sequence[str], lang: str) -> bool:
    """By function words and the dictionary, which alone is too thin in many languages."""
    own = language(lang).closed_class
    folded = [word.casefold() for word in words if word.islower() or len(word) > 1]
    native = sum(word in own for word in folded)
    foreign = max(
        sum(w in other.closed_class and w not in own for w in folded) for other in all_languages()
    )
    if not own:
        return foreign > 1 and 2 * _unknown(words, lang) > len(words)
    unknown = _unknown(words, lang)
    return (
        foreign > max(1, 2 * native)
        or (foreign > native and 3 * unknown >= len(words))
        or unknown > max(2, len(words) / 2)
    )


def _unknown(words: Sequence[str], lang: str) -> int:
    dictionary = morphology(lang)
    return sum(not dictionary.knows(word) for word in words) if dictionary.has_dictionary else 0


@lru_cache(256)
def _letters(lang: str) -> regex.Pattern[str] | None:
    script = "" if lang.lower() in _SEVERAL_SCRIPTS else script_of(lang)
    try:
        return regex.compile("|".join(rf"\p{{{s}}}" for s in _SCRIPTS.get(script, script).split()))
    except regex.error:  # Unicode has no script of that name.
        return None
