"""Reversible tokenising: `detokenize(tokenize(text, lang)) == text` for any string."""

import re
from collections.abc import Iterable
from functools import cache

import regex

from redraft.language.facts import language
from redraft.language.segmenters import segmenter_of
from redraft.language.tags import primary
from redraft.language.word_caches import word_cache
from redraft.text.tokens.delimiters import pair_delimiters
from redraft.text.tokens.escapes import escaped_apostrophe, join_escaped_words, may_have_escapes
from redraft.text.tokens.messages import find_syntax
from redraft.text.tokens.patterns import DATE_PATTERN, compile_scanner
from redraft.text.tokens.segmentation import split_clitics, split_run
from redraft.text.tokens.token import INVISIBLE, Kind, Region, Token
from redraft.text.tokens.verbatim import find_verbatim

__all__ = ["Kind", "Token", "detokenize", "find_apostrophe", "tokenize"]

_KINDS: dict[str | None, Kind] = {kind.name: kind for kind in Kind if kind is not Kind.WORD}
_KINDS |= {"PLAIN": Kind.WORD, "SYLLABLES": Kind.WORD, "STOP": Kind.PUNCTUATION}
# What lets a token or a pair run across a space, and any whitespace but single spaces.
_NEEDS_CONTEXT = regex.compile(rf"[<{{`*_~\]\\&{INVISIBLE}]|[^\S ]|\d \d|''|\$t")
_DATE_PATTERN = regex.compile(DATE_PATTERN, regex.VERBOSE)
_MAY_PAIR = regex.compile(r"[*_]|~~|\][(\[]")
_PLAIN_CHUNK = re.compile(r"([A-Za-zÀ-ÖØ-öø-ÿ]++|[0-9]++)([.,]?)")
_LONGEST_CHUNK = 64  # Characters. Longer ones seldom recur.
_new = tuple.__new__  # Twice as quick as calling a named tuple.


def tokenize(text: str, lang: str) -> list[Token]:
    """Trailing whitespace, if there is any, is the space of a last token of kind END."""
    lang = primary(lang)
    if len(text) < _LONGEST_CHUNK and _DATE_PATTERN.fullmatch(text):
        return [Token(text, "", 0, Kind.CODE)]
    chunks = text.split(" ")
    if "" in chunks or max(map(len, chunks)) > _LONGEST_CHUNK or _NEEDS_CONTEXT.search(text):
        return scan_text(text, lang)
    # In most prose each word can be cut alone, and has been before.
    tokens = []
    space, position = "", 0
    for chunk in chunks:
        for surface, _, start, kind in _scan_chunk(chunk, lang):
            tokens.append(_new(Token, (surface, space, position + start, kind)))
            space = ""
        space, position = " ", position + len(chunk) + 1
    return tokens


def scan_text(text: str, lang: str) -> list[Token]:
    """`tokenize` without its short cut. `lang` is a primary subtag."""
    tokens: list[Token] = []
    position = 0
    for start, end, kind in _regions(text):
        _scan(text, position, start, lang, tokens)
        tokens.append(Token(text[start:end], tokens.pop().space, start, kind))
        position = end
    _scan(text, position, len(text), lang, tokens)
    if not tokens[-1].space:
        tokens.pop()
    if has_escapes := may_have_escapes(text):
        tokens = join_escaped_words(tokens, lang)
    if has_escapes or _MAY_PAIR.search(text):
        pair_delimiters(text, tokens)
    return tokens


def detokenize(tokens: Iterable[Token]) -> str:
    return "".join(token.space + token.surface for token in tokens)


def find_apostrophe(text: str, lang: str) -> str | None:
    """How the text writes an apostrophe, if it escapes them."""
    return escaped_apostrophe(tokenize(text, lang)) if may_have_escapes(text) else None


def _regions(text: str) -> list[Region]:
    """What takes a parser to find, because it nests."""
    regions = find_verbatim(text) if "<" in text or "\n" in text else []
    if "{" not in text:
        return regions
    visible = list(text)
    for start, end, _ in regions:
        visible[start:end] = "\0" * (end - start)
    return sorted(regions + find_syntax("".join(visible)))


@word_cache
def _scan_chunk(chunk: str, lang: str) -> tuple[Token, ...]:
    # Starting the scanner costs far more than cutting a word or a whole number from its comma.
    if plain := _PLAIN_CHUNK.fullmatch(chunk):
        first = Token(plain[1], "", 0, Kind.NUMBER if chunk[0].isdigit() else Kind.WORD)
        return (
            (first, Token(plain[2], "", plain.end(1), Kind.PUNCTUATION)) if plain[2] else (first,)
        )
    return tuple(scan_text(chunk, lang))


@cache
def _scanner(space_groups_digits: bool, segmented: str) -> regex.Pattern[str]:
    return compile_scanner(space_groups_digits=space_groups_digits, segmented=segmented)


def _scan(text: str, position: int, stop: int, lang: str, tokens: list[Token]) -> None:
    """Append the tokens of `text[position:stop]`, and always an END."""
    segmenter = segmenter_of(lang)
    scanner = _scanner(not language(lang).decimal_point, segmenter.letters if segmenter else "")
    # By default it lets go of the GIL for each token, and then waits for another request's Python.
    for match in scanner.finditer(text, position, stop, concurrent=False):
        group = match.lastgroup or ""
        space, surface = match.group(1, group)
        position += len(space)
        if kind := _KINDS.get(group):
            tokens.append(Token(surface, space, position, kind))
            if not surface:
                return
            position += len(surface)
            continue
        for piece, kind in (split_run if group == "UNCUT" else split_clitics)(surface, lang):
            tokens.append(Token(piece, space, position, kind))
            position += len(piece)
            space = ""
