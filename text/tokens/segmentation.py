"""Cutting a run of letters into words: at clitics, and where no spaces show them."""

from functools import lru_cache

import regex

from redraft.language.facts import language
from redraft.language.segmenters import segmenter_of
from redraft.text.tokens.token import Kind

Pieces = list[tuple[str, Kind]]

_ELIDED = regex.compile(r"(?i)((?:\w|\w{0,5}qu|\w{1,3}ll|un|quest)['’])(?P<stem>.+)")


def split_clitics(word: str, lang: str) -> Pieces:
    """The pieces, joined, are always the word: nothing is normalised here."""
    if (segmenter := segmenter_of(lang)) and not segmenter.letters:
        return [(piece, Kind.WORD) for piece in segmenter.words(word)]
    if not ((pattern := _clitics(lang)) and (match := pattern.fullmatch(word))):
        return [(word, Kind.WORD)]
    stem = pattern.groupindex["stem"]
    pieces = enumerate(match.groups(), 1)
    return [(piece, Kind.PREFIX if n < stem else Kind.WORD) for n, piece in pieces if piece]


@lru_cache(256)
def _clitics(lang: str) -> regex.Pattern[str] | None:
    facts = language(lang)
    return regex.compile(facts.clitics) if facts.clitics else _ELIDED if facts.elision else None


def split_run(run: str, lang: str) -> Pieces:
    """Letters with no spaces between their words. Without a segmenter, each is a word."""
    segmenter = segmenter_of(lang)
    words = segmenter.words(run) if segmenter and segmenter.letters else run
    return [(word, Kind.WORD) for word in words]
