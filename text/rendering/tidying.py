"""Mending what the search leaves where two rules meet."""

from collections.abc import Sequence
from itertools import accumulate

from redraft.language.facts import language
from redraft.text.preparing.quotes import quote_side
from redraft.text.preparing.source import Source
from redraft.text.tokens.token import Kind, Word
from redraft.text.words.forms import JOINER

_COMMA = JOINER + ","
_HYPHEN = f"{JOINER}-{JOINER}"
# By the side of the hyphen: `MP3-Player` is a compound, but `VAT-BE04` would be another code.
_KEEP_THEIR_SPACES = {
    -1: (Kind.PLACEHOLDER, Kind.ADDRESS, Kind.CODE),
    1: (Kind.PLACEHOLDER, Kind.ADDRESS),
}
_OPENING = frozenset(mark + JOINER for mark in "([")
_CLOSING = frozenset(JOINER + mark for mark in ",.:;!?)")


def sort_into_branches(words: list[Word], source: Source) -> list[Word]:
    """Put a message's syntax in its order, and each word in its source word's branch."""
    is_syntax = [token.kind is Kind.SYNTAX for token in source.tokens]
    if not any(is_syntax):
        return words
    # Stretches of text get the even numbers, and the syntax between them the odd ones.
    places = [2 * n - own for n, own in zip(accumulate(is_syntax), is_syntax, strict=True)]
    keys, stretch = [], 0
    for word in words:
        place = places[word.sources[0]] if word.sources else stretch
        stretch = place + place % 2
        keys.append(stretch if word.origin is None else place)
    return [words[n] for n in sorted(range(len(words)), key=keys.__getitem__)]


def drop_stray_punctuation(words: Sequence[Word], source: Source, lang: str) -> list[Word]:
    """Commas that part nothing and hyphens that join nothing, unless the source has them too."""
    kept: list[Word] = []
    for index, word in enumerate(words):
        after = words[index + 1 : index + 3]
        if word.form == _COMMA:
            is_stray = not kept or _opens(kept[-1]) or _ends_clause(after, source)
        else:
            is_stray = word.form == _HYPHEN and _joins_nothing(kept[-2:], after, source, lang)
        if not is_stray or _is_copied(word, kept[-1:], after[:1], source):
            kept.append(word)
    return kept


def _opens(word: Word) -> bool:
    return word.form in _OPENING or quote_side(word.form) == "open"


def _ends_clause(after: Sequence[Word], source: Source) -> bool:
    if not after:
        return source.forms[-1:] != [","]
    if quote_side(after[0].form) == "close":  # One style has it inside the quote, one outside.
        return after[-1].form == _COMMA
    return after[0].form in _CLOSING


def _joins_nothing(
    before: Sequence[Word], after: Sequence[Word], source: Source, lang: str
) -> bool:
    if not before or not after or _opens(before[-1]):
        return True
    if after[0].form in _CLOSING | _OPENING or quote_side(after[0].form) == "close":
        return True
    if _stood_apart(before[-1], 1, source) or _stood_apart(after[0], -1, source):
        return True
    if (
        not language(lang).hyphenated_compounds or not after[0].text[:1].isalnum()
    ):  # ein-/ausblenden
        return False
    if _came_together(before[-1], after[0], source):
        return False
    # A function word is part of a compound only between two hyphens: Schritt-für-Schritt.
    return any(
        near.text in language(lang).closed_class and far.form != _HYPHEN
        for near, far in ((before[-1], before[0]), (after[0], after[-1]))
    )


def _came_together(left: Word, right: Word, source: Source) -> bool:
    """Whether both translate one word, or keep the source's hyphen and ending: `Plug-in`."""
    return any(
        i in left.links or source.forms[i - 1 : i + 1] == [_HYPHEN, right.text] for i in right.links
    )


def _stood_apart(word: Word, side: int, source: Source) -> bool:
    """Whether this is a protected span that had no hyphen on that side."""
    if word.origin is None or source.tokens[word.origin].kind not in _KEEP_THEIR_SPACES[side]:
        return False
    beside = word.origin + side
    return not (0 <= beside < len(source.forms) and source.forms[beside] == _HYPHEN)


def _is_copied(word: Word, before: Sequence[Word], after: Sequence[Word], source: Source) -> bool:
    """Whether the source has the same mark between the same neighbours."""
    forms = [other.form for other in (*before, word, *after)]
    return any(
        source.copies[max(i - 1, 0) : i + 2] == forms and bool(before) == (i > 0)
        for i in word.links
    )
