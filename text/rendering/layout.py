"""Puts back what the source has between its words: direction marks and wrapped lines' breaks."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import accumulate

import regex

from redraft.text.preparing.source import Source
from redraft.text.tokens.token import DIRECTION_MARKS, Token, Word
from redraft.text.tokens.tokenizer import tokenize
from redraft.text.words.forms import is_unspaced

_OPENING_MARKS = "\u202a\u202b\u202d\u202e\u2066\u2067\u2068"
_CLOSING_MARKS = "\u202c\u2069"
_MARK = regex.compile(f"[{DIRECTION_MARKS}]")
# A space in a gap, but not one inside its tags.
_SPACE = regex.compile(r"(?:<[^<>]*+>|&lt;.*?&gt;|\][(\[].*?[)\]])(*SKIP)(*FAIL)| ")
_LAYOUT = regex.compile(f"[\n{DIRECTION_MARKS}]")


@dataclass(slots=True)
class _Mark:
    character: str
    tokens: range  # The source token that it touches, or those between it and its partner.
    leads: bool  # Whether it stands before them.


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
    free = [j for j in range(1, len(words)) if _SPACE.search(gaps[j]) or is_unspaced(words[j].text)]
    start, length = source.tokens[0].start, source.tokens[-1].end - source.tokens[0].start
    for n, token in enumerate(line_starts):
        wanted = (token.start - start) / length * offsets[-1]
        room = free[: max(1, len(free) - (len(line_starts) - n - 1))]
        if not room:
            return
        at = min(room, key=lambda j: abs(offsets[j - 1] - wanted))
        space = _MARK.sub("", token.space)
        found = _SPACE.search(gaps[at])
        left, right = found.span() if found else (0, 0)
        gaps[at] = gaps[at][:left] + space + gaps[at][right:]
        free = free[free.index(at) + 1 :]


def _restore_marks(
    gaps: list[str], words: Sequence[Word], spaced: Sequence[Token], source: Source
) -> None:
    """Each mark goes to its words' translation. Marks keep their order, and so their nesting."""
    marks = _read_marks(spaced, source)

    @cache
    def translation(tokens: range) -> list[int]:
        linked = [j for j, word in enumerate(words) if any(i in tokens for i in word.sources)]
        return linked or [tokens.start * len(words) // len(source.tokens)]

    places = [
        (translation(m.tokens)[0], True) if m.leads else (translation(m.tokens)[-1] + 1, False)
        for m in marks
    ]
    placed = list(zip(sorted(places), marks, strict=True))
    for (at, leads), mark in placed:
        gaps[at] += mark.character * leads
    for (at, leads), mark in reversed(placed):
        gaps[at] = mark.character * (not leads) + gaps[at]


def _read_marks(spaced: Sequence[Token], source: Source) -> list[_Mark]:
    starts = [token.start for token in source.tokens]
    marks: list[_Mark] = []
    unclosed: list[_Mark] = []
    for token in spaced:
        index = bisect_left(starts, token.start)
        for found in _MARK.finditer(token.space):
            leads = found[0] not in _CLOSING_MARKS and " " not in token.space[found.end() :]
            touched = range(index, index + 1) if leads else range(index - 1, index)
            marks.append(_Mark(found[0], touched, leads))
            if found[0] in _OPENING_MARKS:
                unclosed.append(marks[-1])
            elif found[0] in _CLOSING_MARKS and unclosed:
                opening = unclosed.pop()
                opening.tokens = marks[-1].tokens = range(opening.tokens.start, index)
    return marks
