"""Cutting a run of letters into words: clitics, and Chinese."""

import regex

from redraft.language.facts import language
from redraft.text.tokens.token import Kind

Pieces = list[tuple[str, Kind]]

_ENGLISH = regex.compile(r"(?i)(.+?)(n['’]t|['’](?:s|d|m|ll|re|ve))")
_ELIDED = regex.compile(r"(?i)((?:\w|\w{0,5}qu|\w{1,3}ll|un|quest)['’])(.+)")
# A conjunction, then a preposition and the article. Without the article only wa- is cut off:
# the other letters begin too many stems.
_ARABIC = regex.compile(
    r"(?:([وف])?(?:([بك])?(ال)|(ل)(ل))(?=\p{L}\p{M}*\p{L})|(و)(?=\p{L}{3}))?"
    r"(\p{L}.*?)(?:(?<=\p{L}{3})(ها|هما|هم))?"
)
_JIEBA_RUN = 200  # Characters at a time, which keeps a run without punctuation linear.


def split_clitics(word: str, lang: str) -> Pieces:
    """The pieces, joined, are always the word: nothing is normalised here."""
    if lang == "en" and (match := _ENGLISH.fullmatch(word)):
        return [(match[1], Kind.WORD), (match[2], Kind.WORD)]
    if language(lang).elision and (match := _ELIDED.fullmatch(word)):
        return [(match[1], Kind.PREFIX), (match[2], Kind.WORD)]
    if lang == "ar" and (match := _ARABIC.fullmatch(word)):
        *prefixes, stem, suffix = match.groups()
        pieces = [(prefix, Kind.PREFIX) for prefix in prefixes if prefix]
        return pieces + [(piece, Kind.WORD) for piece in (stem, suffix) if piece]
    return [(word, Kind.WORD)]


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
