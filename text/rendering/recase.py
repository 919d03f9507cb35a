"""Giving a translation the capitals that its source calls for."""

from collections import Counter
from collections.abc import Sequence

from redraft.language.facts import language
from redraft.text.preparing.source import Source
from redraft.text.tokens.token import WORDS, Kind, Word
from redraft.text.words.case import (
    capitalize,
    first_word,
    is_capitalized,
    later_starts,
    opens_quote,
)


def restore_case(words: Sequence[Word], source: Source) -> None:
    forms = [word.form for word in words]
    source_starts = {first_word(source.copies), *later_starts(source.copies)}
    # A lone word in capitals that became several words was an acronym, now spelled out.
    fertility = Counter(i for word in words for i in word.links if i in source.shouted)
    shouted = {i for i in source.shouted if fertility[i] == 1 or {i - 1, i + 1} & source.shouted}
    capitalized = {it.surface.lower() for it in source.tokens if not it.surface.islower()}
    for word in words:
        if word.origin is None and (source.all_capitals or shouted or word.text in capitalized):
            word.text = _follow_links(word, source, source_starts, shouted)

    starts = set(later_starts(forms))
    if not source.starts_lower and (first := first_word(forms)) is not None:
        starts.add(first)
    # What follows a colon, a quote or ICU syntax opens as it does in the source.
    for index, word in enumerate(words[:-1]):
        opened = None if word.form.isalpha() else _opened_word(word, source)
        if opened and opened.islower() and index:
            starts.discard(index + 1)
        elif opened and not language(source.lang).capital_nouns and is_capitalized(opened):
            starts.add(index + 1)
    for index in starts:
        if words[index].origin is None:
            words[index].text = capitalize(words[index].text)


def _follow_links(
    word: Word, source: Source, source_starts: set[int | None], shouted: set[int]
) -> str:
    linked = [i for i in word.links if source.tokens[i].kind in WORDS]
    if source.all_capitals or (linked and shouted.issuperset(linked)):
        return word.text.upper()
    if word.text.islower():
        for index in linked:
            original = source.tokens[index].surface
            if original.lower() == word.text and _is_name(original, index in source_starts, source):
                return original
    return word.text


def _is_name(word: str, opens_sentence: bool, source: Source) -> bool:
    if not is_capitalized(word):
        return True  # Its capitals, as in `iPhone`, owe nothing to its place.
    # Short words are often the same in two languages, and have capitals only in headings.
    is_short = len(word) in (2, 3) or word in ("A", "I")
    return not (opens_sentence or is_short or language(source.lang).capital_nouns)


def _opened_word(word: Word, source: Source) -> str | None:
    """If this is a colon, an opening quote or ICU syntax, the source word that follows its twin."""
    if word.origin is not None:
        twins = [word.origin] if source.tokens[word.origin].kind is Kind.SYNTAX else []
    elif word.text == ":":
        twins = [i for i in word.links if source.forms[i] == ":"]
    else:
        twins = [i for i in word.links if opens_quote(word.form) and opens_quote(source.copies[i])]
    for twin in twins:
        for token in source.tokens[twin + 1 : twin + 2]:
            if token.kind in WORDS and token.surface != "I":
                return token.surface
    return None
