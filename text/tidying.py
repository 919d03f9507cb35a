"""Mending what the search leaves where two rules meet."""

from collections.abc import Sequence
from itertools import accumulate

from redraft.text.forms import JOINER
from redraft.text.languages import CLOSED_CLASS, HYPHENATED_COMPOUNDS
from redraft.text.source import Source
from redraft.text.spacing import Word
from redraft.text.tokens import Kind

_COMMA = JOINER + ","
_HYPHEN = f"{JOINER}-{JOINER}"
_KEEP_THEIR_SPACES = (Kind.PLACEHOLDER, Kind.ADDRESS)
_CLOSING = frozenset(JOINER + mark for mark in ",.:;!?)")


def sort_into_branches(words: list[Word], source: Source) -> list[Word]:
    """Put ICU syntax in its order, and each word in the branch that its source word is in."""
    is_syntax = [token.kind is Kind.SYNTAX for token in source.tokens]
    if not any(is_syntax):
        return words
    # Stretches of text get the even numbers, and the syntax between them the odd ones.
    places = [2 * n - own for n, own in zip(accumulate(is_syntax), is_syntax, strict=True)]
    keys, stretch = [], 0
    for word in words:
        linked = word.links if word.origin is None else [word.origin]
        place = places[linked[0]] if linked else stretch
        stretch = place + place % 2
        keys.append(stretch if word.origin is None else place)
    return [words[n] for n in sorted(range(len(words)), key=keys.__getitem__)]


def drop_stray_punctuation(words: Sequence[Word], source: Source, lang: str) -> list[Word]:
    """Commas that part nothing and hyphens that join nothing, unless the source has them too."""
    kept: list[Word] = []
    for index, word in enumerate(words):
        after = words[index + 1 : index + 3]
        if word.form == _COMMA:
            is_stray = not kept or _ends_clause(after, source)
        else:
            is_stray = word.form == _HYPHEN and _joins_nothing(kept[-2:], after, source, lang)
        if not is_stray or _is_copied(word, kept[-1:], after[:1], source):
            kept.append(word)
    return kept


def _ends_clause(after: Sequence[Word], source: Source) -> bool:
    if not after:
        return source.forms[-1:] != [","]
    return after[0].form in _CLOSING


def _joins_nothing(
    before: Sequence[Word], after: Sequence[Word], source: Source, lang: str
) -> bool:
    if not before or not after or after[0].form in _CLOSING:
        return True
    if _stood_apart(before[-1], 1, source) or _stood_apart(after[0], -1, source):
        return True
    if lang not in HYPHENATED_COMPOUNDS or _HYPHEN in (before[0].form, after[-1].form):
        return False  # Schritt-für-Schritt
    if not after[0].text[:1].isalnum():
        return False  # ein-/ausblenden
    return not CLOSED_CLASS.get(lang, frozenset()).isdisjoint((before[-1].text, after[0].text))


def _stood_apart(word: Word, side: int, source: Source) -> bool:
    """Whether this is a placeholder or an address that had no hyphen on that side."""
    if word.origin is None or source.tokens[word.origin].kind not in _KEEP_THEIR_SPACES:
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
