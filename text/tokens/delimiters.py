"""Marks that work as a pair of tags does: Markdown's emphasis and links, and escaped quotes.

Whether a mark opens or closes depends on what flanks it, as in CommonMark. The rules are
stricter here, since a text need not be Markdown: `2*3*4`, `a[i](x)` and `*.txt` have no pairs.
"""

from collections import Counter

import regex

from redraft.text.tokens.escapes import spelled
from redraft.text.tokens.patterns import UNSPACED
from redraft.text.tokens.token import Kind, Token

_SYMMETRIC = frozenset(["*", "**", "***", "_", "__", "___", "~~"])
_QUOTES = frozenset(["'", '"'])
# By the plain spelling of the mark that closes them.
_OPENERS = {"]": "[", ">": "<", "”": "“", "»": "«"}
_NOT_EMPHASISED = regex.compile(r"[,;)]|\.(?!\d)|:(?![a-z])")
_WORD_CHARACTER = regex.compile(rf"[\w--[_{UNSPACED}]]", regex.VERSION1)


def pair_delimiters(text: str, tokens: list[Token]) -> None:
    """Makes each pair of marks an OPEN and a CLOSE. Pairs never cross."""
    stack: list[tuple[str, int]] = []
    waiting: Counter[str] = Counter()
    for index, token in enumerate(tokens):
        if not _is_mark(token):
            continue
        name = pair_name(token.surface)
        if waiting[name] and stack[-1][1] != index - 1 and _can_close(text, token):
            while (opener := stack.pop())[0] != name:
                waiting[opener[0]] -= 1
            waiting[name] -= 1
            if token.surface != "]":  # Brackets with no target after them are no link.
                tokens[opener[1]] = tokens[opener[1]]._replace(kind=Kind.OPEN)
                tokens[index] = token._replace(kind=Kind.CLOSE)
        elif _can_open(text, token):
            stack.append((name, index))
            waiting[name] += 1
    for index, token in enumerate(tokens):
        if _is_possessive(text, token):
            tokens[index] = token._replace(kind=Kind.PUNCTUATION)


def pair_name(mark: str) -> str:
    """What the two marks of a pair have in common."""
    plain = "]" if mark[0] == "]" else spelled(mark.lstrip("!^") or mark)
    return _OPENERS.get(plain, plain)


def _is_mark(token: Token) -> bool:
    if token.kind is Kind.PUNCTUATION:
        return token.surface in _SYMMETRIC or token.surface in ("[", "]")
    if token.kind is not Kind.PLACEHOLDER:
        return token.kind is Kind.TAG and token.surface.startswith(("](", "][", "![", "^["))
    return (name := pair_name(token.surface)) in _QUOTES or name in _OPENERS.values()


def _can_open(text: str, token: Token) -> bool:
    before, after = text[token.start - 1 : token.start], text[token.end : token.end + 1]
    if token.surface[0] == "]" or spelled(token.surface) in _OPENERS or not after.strip():
        return False
    if token.surface in _SYMMETRIC and _NOT_EMPHASISED.match(text, token.end):
        return False
    return token.surface in ("**", "![", "^[") or not _WORD_CHARACTER.match(before)


def _can_close(text: str, token: Token) -> bool:
    before, after = text[token.start - 1], text[token.end : token.end + 1]
    if token.surface[0] == "]":
        return True
    if pair_name(token.surface) in _OPENERS.values():
        return spelled(token.surface) in _OPENERS and not before.isspace()
    return not before.isspace() and (token.surface == "**" or not _WORD_CHARACTER.match(after))


def _is_possessive(text: str, token: Token) -> bool:
    """Whether it is the escaped apostrophe of `users''`."""
    is_apostrophe = token.kind is Kind.PLACEHOLDER and spelled(token.surface) in ("'", "’")
    return is_apostrophe and text[token.start - 1 : token.start].isalpha()
