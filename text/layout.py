"""Puts back what the source has between its words: direction marks and wrapped lines' breaks."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate

import regex

from redraft.text.forms import is_unspaced
from redraft.text.source import Source
from redraft.text.tokenizer import tokenize
from redraft.text.tokens import DIRECTION_MARKS, Token, Word

_CLOSING_MARKS = "\u202c\u2069"
_MARK = regex.compile(f"[{DIRECTION_MARKS}]")
_LAYOUT = regex.compile(f"[\n{DIRECTION_MARKS}]")


def plain_space(space: str) -> str:
    """A space of the source without what `restore_layout` puts back."""
    return " " if "\n" in space else _MARK.sub("", space)


def restore_layout(gaps: list[str], words: Sequence[Word], source: Source) -> None:
    """`gaps` is what stands before, between and after the words."""
    if not words or not source.tokens or not _LAYOUT.search(source.bare):
        return
    first, last = source.tokens[0].start, source.tokens[-1].start
    spaced = [t for t in tokenize(source.bare, source.lang) if first < t.start <= last]
    _restore_breaks(gaps, words, [t for t in spaced if "\n" in t.space], source)
    _restore_marks(gaps, words, spaced, source)


def _restore_breaks(
    gaps: list[str], words: Sequence[Word], line_starts: Sequence[Token], source: Source
) -> None:
    """As many lines as the source has, each with about the same share of the text."""
    offsets = list(accumulate(len(w.text) + len(g) for w, g in zip(words, gaps[1:], strict=True)))
    free = [j for j in range(1, len(words)) if _may_break(gaps[j], words[j].text)]
    start, length = source.tokens[0].start, source.tokens[-1].end - source.tokens[0].start
    for n, token in enumerate(line_starts):
        wanted = (token.start - start) / length * offsets[-1]
        room = free[: max(1, len(free) - (len(line_starts) - n - 1))]
        if not room:
            return
        at = min(room, key=lambda j: abs(offsets[j - 1] - wanted))
        space = _MARK.sub("", token.space)
        # Tags may stand on either side of the space, and have spaces of their own.
        gaps[at] = regex.sub(r"<[^<>]*>(*SKIP)(*FAIL)| |\Z", space, gaps[at], count=1)
        free = free[free.index(at) + 1 :]


def _may_break(gap: str, word: str) -> bool:
    return " " in regex.sub(r"<[^<>]*>|\]\(.*\)|&lt;.*&gt;", "", gap) or is_unspaced(word[:1])


def _restore_marks(
    gaps: list[str], words: Sequence[Word], spaced: Sequence[Token], source: Source
) -> None:
    """A mark goes with the word that it touches. Marks keep their order, and so their nesting."""
    starts = [token.start for token in source.tokens]
    targets: dict[int, list[int]] = {}
    for j, word in enumerate(words):
        for i in word.links if word.origin is None else [word.origin]:
            targets.setdefault(i, []).append(j)
    marks, places = [], []
    for token in spaced:
        for mark in _MARK.finditer(token.space):
            index = bisect_left(starts, token.start)
            trails = mark[0] in _CLOSING_MARKS or " " in token.space[mark.end() :]
            guess = [index * len(words) // len(starts) - trails]
            linked = targets.get(index - trails, guess)
            marks.append(mark[0])
            places.append((linked[-1] + 1, False) if trails else (linked[0], True))
    ordered = list(zip(sorted(places), marks, strict=True))
    for (at, leads), mark_text in ordered:
        gaps[at] += mark_text * leads
    for (at, leads), mark_text in reversed(ordered):
        gaps[at] = mark_text * (not leads) + gaps[at]
