"""Letters and apostrophes that a format has escaped: `caf&eacute;`, `doesn''t`, `doesn\\'t`.

A token keeps its escapes in its surface. Its forms have none, so the model sees the plain word.
"""

import html
from collections.abc import Iterator, Sequence
from unicodedata import normalize

import regex

from redraft.language.word_caches import word_cache
from redraft.text.tokens.patterns import ESCAPE, UNSPACED
from redraft.text.tokens.segmentation import split_clitics
from redraft.text.tokens.token import WORDS, Kind, Token, Word

_APOSTROPHES = ("'", "’")
_ESCAPE = regex.compile(ESCAPE, regex.VERBOSE)
_CHARACTER = regex.compile(rf"{ESCAPE} | .", regex.VERBOSE)
_WORD_PART = regex.compile(rf"[[\p{{L}}\p{{M}}\u00ad'’]--[{UNSPACED}]]+", regex.VERSION1)


@word_cache
def spelled(surface: str) -> str:
    """A word or a mark as it reads: composed, and with no escapes."""
    if may_have_escapes(surface):
        surface = _ESCAPE.sub(lambda escape: _unescape(escape[0]), surface)
    return normalize("NFC", surface)


def may_have_escapes(text: str) -> bool:
    return "&" in text or "\\" in text or "''" in text


def join_escaped_words(tokens: Sequence[Token], lang: str) -> list[Token]:
    """Mends the words that the scanner has cut at an escape."""
    joined: list[Token] = []
    run: list[Token] = []
    for token in tokens:
        is_part = token.kind in WORDS or _is_escape(token)
        is_part = is_part and bool(_WORD_PART.fullmatch(spelled(token.surface)))
        if token.space or not is_part:
            joined += _join(run, lang)
            run = []
        (run if is_part else joined).append(token)
    return [*joined, *_join(run, lang)]


def escaped_apostrophe(tokens: Sequence[Token]) -> str | None:
    """How a text writes an apostrophe, if it escapes every one in its words."""
    surfaces = [t.surface for t in tokens if t.kind < Kind.NUMBER or _is_quote(t)]
    if any("'" in _ESCAPE.sub("", surface) for surface in surfaces if len(surface) > 1):
        return None
    escapes = (escape for surface in surfaces for escape in _ESCAPE.findall(surface))
    return next((escape for escape in escapes if spelled(escape) == "'"), None)


def restore_escapes(words: Sequence[Word], tokens: Sequence[Token], apostrophe: str | None) -> None:
    """A word that was passed through is written as it came. In others, apostrophes are escaped."""
    for word in words:
        if word.origin is None:
            surfaces = (tokens[i].surface for i in word.links if _ESCAPE.search(tokens[i].surface))
            escaped = word.text.replace("'", apostrophe or "'")
            word.text = next((s for s in surfaces if spelled(s) == word.text), escaped)


def _unescape(escape: str) -> str:
    if escape[0] == "&":
        return html.unescape(escape)
    return chr(int(escape[2:], 16)) if escape[1] == "u" else escape[1]


def _is_escape(token: Token) -> bool:
    return token.kind is Kind.PLACEHOLDER and bool(_ESCAPE.fullmatch(token.surface))


def _is_quote(token: Token) -> bool:
    return token.kind is Kind.OPEN and bool(_ESCAPE.fullmatch(token.surface))


def _join(run: list[Token], lang: str) -> Iterator[Token]:
    """Apostrophes at the ends of a run may be quotes, so they stay apart."""
    letters = [n for n, token in enumerate(run) if spelled(token.surface) not in _APOSTROPHES]
    first, end = (letters[0], letters[-1] + 1) if letters else (0, 0)
    if not any(map(_is_escape, run[first:end])):
        yield from run
        return
    yield from run[:first]
    written = _CHARACTER.findall("".join(token.surface for token in run[first:end]))
    word = "".join(_unescape(c)[0] if len(c) > 1 else c for c in written)
    space, position, done = run[first].space, run[first].start, 0
    for piece, kind in split_clitics(word, lang):
        surface = "".join(written[done : done + len(piece)])
        yield Token(surface, space, position, kind)
        space, position, done = "", position + len(surface), done + len(piece)
    yield from run[end:]
