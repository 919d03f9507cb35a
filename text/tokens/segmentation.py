"""Cutting a run of letters into words: clitics, and Chinese."""

from functools import lru_cache

import regex

from redraft.language.facts import language
from redraft.text.tokens.token import Kind

Pieces = list[tuple[str, Kind]]

_ELIDED = regex.compile(r"(?i)((?:\w|\w{0,5}qu|\w{1,3}ll|un|quest)['’])(?P<stem>.+)")
_JIEBA_RUN = 200  # Characters at a time, which keeps a run without punctuation linear.


def split_clitics(word: str, lang: str) -> Pieces:
    """The pieces, joined, are always the word: nothing is normalised here."""
    if not ((pattern := _clitics(lang)) and (match := pattern.fullmatch(word))):
        return [(word, Kind.WORD)]
    stem = pattern.groupindex["stem"]
    pieces = enumerate(match.groups(), 1)
    return [(piece, Kind.PREFIX if n < stem else Kind.WORD) for n, piece in pieces if piece]


@lru_cache(256)
def _clitics(lang: str) -> regex.Pattern[str] | None:
    facts = language(lang)
    return regex.compile(facts.clitics) if facts.clitics else _ELIDED if facts.elision else None


def split_han(run: str, lang: str) -> Pieces:
    """Dictionary words for Chinese, single characters for any other language."""
    if language(lang).segmenter != "jieba":
        return [(character, Kind.WORD) for character in run]
    import rjieba  # Its dictionary costs 30 MB, which other languages need not pay.

    # Without the HMM an unknown word falls into characters, which a small bitext has seen.
    return [
        (word, Kind.WORD)
        for start in range(0, len(run), _JIEBA_RUN)
        for word in rjieba.cut(run[start : start + _JIEBA_RUN], hmm=False)
    ]
