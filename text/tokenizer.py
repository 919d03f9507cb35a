"""Reversible tokenising: `detokenize(tokenize(text, lang)) == text` for any string."""

from collections.abc import Iterable
from functools import cache

import regex

from redraft.text.icu import find_syntax
from redraft.text.languages import DECIMAL_POINT, primary
from redraft.text.patterns import compile_scanner
from redraft.text.segmentation import split_clitics, split_han
from redraft.text.tokens import Kind, Token

__all__ = ["Kind", "Token", "detokenize", "tokenize"]

_KINDS: dict[str | None, Kind] = {kind.name: kind for kind in Kind if kind is not Kind.WORD}
_KINDS |= {"PLAIN": Kind.WORD, "SYLLABLES": Kind.WORD, "STOP": Kind.PUNCTUATION}


def tokenize(text: str, lang: str) -> list[Token]:
    """Trailing whitespace, if there is any, is the space of a last token of kind END."""
    lang = primary(lang)
    tokens: list[Token] = []
    position = 0
    for start, end, kind in find_syntax(text):
        _scan(text, position, start, lang, tokens)
        tokens.append(Token(text[start:end], tokens.pop().space, start, kind))
        position = end
    _scan(text, position, len(text), lang, tokens)
    if not tokens[-1].space:
        tokens.pop()
    return tokens


def detokenize(tokens: Iterable[Token]) -> str:
    return "".join(token.space + token.surface for token in tokens)


@cache
def _scanner(space_groups_digits: bool) -> regex.Pattern[str]:
    return compile_scanner(space_groups_digits=space_groups_digits)


def _scan(text: str, position: int, stop: int, lang: str, tokens: list[Token]) -> None:
    """Append the tokens of `text[position:stop]`, and always an END."""
    for match in _scanner(lang not in DECIMAL_POINT).finditer(text, position, stop):
        group = match.lastgroup or ""
        space, surface = match.group(1, group)
        position += len(space)
        if kind := _KINDS.get(group):
            tokens.append(Token(surface, space, position, kind))
            if not surface:
                return
            position += len(surface)
            continue
        for piece, kind in (split_han if group == "HAN" else split_clitics)(surface, lang):
            tokens.append(Token(piece, space, position, kind))
            position += len(piece)
            space = ""
