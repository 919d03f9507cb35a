"""The spaces between the words of a translation."""

import itertools
from collections.abc import Sequence

from redraft.language.facts import language
from redraft.language.word_caches import word_cache
from redraft.text.preparing.source import Source
from redraft.text.rendering.layout import plain_space
from redraft.text.tokens.token import LAYOUT, Kind, Word
from redraft.text.words.forms import JOINER, default_space, is_unspaced, split_form

_AFTER_ADDRESS = frozenset(".,;:!?)]>\"'“”‘’«»…")
_LEADING_SIGNS, _TRAILING_SIGNS = frozenset("+−±⌘⌥⇧"), frozenset("®™℠")
# Escapes, entities and a template's blocks stand for spaces and markup, not for words.
_LAYOUT_PLACEHOLDERS = ("\\", "&", "{%", "{{#", "{{/", "{{else")


def spaces_between(words: Sequence[Word], source: Source, between_scripts: str) -> list[str]:
    spaces = []
    touches_address, copies = False, set(source.copies)
    for left, right in itertools.pairwise(words):
        is_plain = _is_ordinary(left.form) and _is_ordinary(right.form) and not touches_address
        if is_plain and right.form not in copies:  # By far the commonest case.
            spaces.append(" ")
            continue
        space = _copied_space(left, right, source)
        has_sign = left.text in _LEADING_SIGNS or right.text in _TRAILING_SIGNS
        if (source.shortcuts and _joins_keys(left, right, source)) or (
            has_sign and _hugs(left, right, source)
        ):
            space = ""
        elif space is None:
            space = _space(left, right, source, between_scripts)
            # Whatever is joined to a URL becomes part of it, closing punctuation apart.
            if touches_address or _kind(left, source) is Kind.ADDRESS:
                if right.text not in _AFTER_ADDRESS and not "\u3000" < right.text[:1] < "\u3040":
                    space = space or " "
            elif _kind(right, source) is Kind.ADDRESS and left.text[-1:].isalnum():
                space = space or " "
        touches_address = not space and (touches_address or _kind(left, source) is Kind.ADDRESS)
        spaces.append(space)
    return spaces


@word_cache
def _is_ordinary(form: str) -> bool:
    """Whether it is of letters alone, in a script that has spaces."""
    return form.isalpha() and max(form) < "\u0e00"


def _kind(word: Word, source: Source) -> Kind | None:
    return None if word.origin is None else source.tokens[word.origin].kind


def _joins_keys(left: Word, right: Word, source: Source) -> bool:
    """Whether one of the two is the `+` of a keyboard shortcut."""
    links = (i for word in (left, right) if word.text == "+" for i in word.links)
    return any(start <= i < end for i in links for start, end in source.shortcuts)


def _hugs(left: Word, right: Word, source: Source) -> bool:
    """Whether one is a sign that the source joins to its word, as in `Acme®`, `+49` and `⌘S`."""
    tokens = source.tokens
    if right.text in _TRAILING_SIGNS:
        return any(
            i and tokens[i].surface == right.text and not tokens[i].space for i in right.links
        )
    return any(
        i - 1 in left.links and not tokens[i].space and (i == 1 or tokens[i - 1].space)
        for i in right.sources
    )


def _copied_space(left: Word, right: Word, source: Source) -> str | None:
    """The source's own space, if both words were passed through side by side."""
    for index in right.sources:
        follows = index - 1 in left.sources
        if follows and [left.form, right.form] == source.copies[index - 1 : index + 1]:
            return plain_space(source.tokens[index].space)
    return None


def _space(left: Word, right: Word, source: Source, between_scripts: str) -> str:
    if not left.text or not right.text:
        return " " if right.text else ""
    marks = split_form(left.form)[2] + split_form(right.form)[0]
    if marks:
        return marks.replace(JOINER, "")[:1] or " " * _would_fuse(left, right, source)
    if left.origin is not None and _keeps_space(source, left.origin, left.origin + 1, right):
        space = _layout_space(source, left.origin, left.origin + 1, right)
        if space is not None:
            return space
    if right.origin is not None and _keeps_space(source, right.origin, right.origin - 1, left):
        space = _layout_space(source, right.origin, right.origin - 1, left)
        if space is not None:
            return space
    return default_space(left.text, right.text, between_scripts)


def _would_fuse(left: Word, right: Word, source: Source) -> bool:
    """Whether a rule joins a word to a protected span that had a space on that side."""
    for span, side, letter in ((left, 1, right.text[0]), (right, 0, left.text[-1])):
        if _kind(span, source) in (Kind.PLACEHOLDER, Kind.CODE) and letter.isalnum():
            at = (span.origin or 0) + side
            return not 0 < at < len(source.tokens) or bool(source.tokens[at].space)
    return False


def _keeps_space(source: Source, index: int, beside: int, neighbour: Word) -> bool:
    """Markup always does. Another placeholder stays joined to its own word, as in `%dmin`."""
    token = source.tokens[index]
    if token.kind is not Kind.PLACEHOLDER:
        return token.kind in LAYOUT
    if token.surface.startswith(_LAYOUT_PLACEHOLDERS):
        return True
    is_spaced = not is_unspaced(neighbour.text) and language(source.lang).spaces
    return is_spaced and beside in neighbour.links


def _layout_space(source: Source, index: int, beside: int, neighbour: Word) -> str | None:
    """The space that a tag or an emoji had on one side, if it suits its new neighbour."""
    if not 0 <= beside < len(source.tokens):
        return None
    was_punctuation = source.tokens[beside].kind is Kind.PUNCTUATION
    is_syntax = source.tokens[index].kind is Kind.SYNTAX
    if was_punctuation and not is_syntax and any(map(str.isalnum, neighbour.text)):
        return None
    return plain_space(source.tokens[max(index, beside)].space)
