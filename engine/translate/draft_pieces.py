"""Shares the draft of a text among the text's pieces."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import regex

from redraft.memory.lesson import MAX_ALIGNED_TOKENS
from redraft.text.cutting.outline import Outline
from redraft.text.rendering.drafts import mend_draft
from redraft.text.tokens.token import Span
from redraft.text.tokens.tokenizer import tokenize

_MARKUP = regex.compile(r"\S|^ *\t")  # A tab parts blocks, unless it indents a line.
_MARKUP_OR_LINE = regex.compile(r"[^ \u00a0\u3000]")
_LIST_NUMBER = regex.compile(r"(?r)\d+[.)] +")  # Matched backwards, from a piece's start.
_TOO_LONG = "Part of the draft was too long for its source, and was left out."
_MISSHAPEN = "The draft lacks the source's blocks or branches, and was left out."


@dataclass(frozen=True, slots=True)
class Shares:
    pieces: list[tuple[Span, str]]  # Each piece, or run of pieces, with its draft or "".
    frames: list[str]  # The draft of each frame, or "".
    warnings: list[str]


def share_draft(outline: Outline, draft: str, lang: str) -> Shares:
    """Where the draft has fewer or more sentences, pieces are joined until the two fit."""
    undrafted, frames = [(span, "") for span in outline.spans], [""] * len(outline.frames)
    if not draft.strip() or not outline.spans:
        return Shares(undrafted, frames, [])
    theirs = Outline(mend_draft(draft, outline.text, outline.lang, lang), lang)
    blocks = _pair_blocks(Outline(outline.text, outline.lang), theirs)
    if blocks is None:
        return Shares(undrafted, frames, [_MISSHAPEN])

    jobs: list[tuple[Span, str]] = []
    warnings, done = [], 0
    for block, parts in blocks:
        first, last = (bisect_left(outline.spans, (at, 0)) for at in (block[0][0], block[-1][1]))
        ours = outline.spans[first:last]
        if not ours or (ours[0][0], ours[-1][1]) != (block[0][0], block[-1][1]):
            continue  # A confirmed piece reaches beyond the block.
        for (i, j), (next_i, next_j) in pairwise(_beads(ours, parts)):
            span = ours[i][0], ours[next_i - 1][1]
            given = theirs.text[parts[j][0] : parts[next_j - 1][1]]
            # German reads "2. " as an ordinal, where the source's language saw a list's marker.
            if marker := _LIST_NUMBER.match(outline.text, 0, span[0]):
                given = given.removeprefix(marker[0])
            sides = tokenize(outline.text[slice(*span)], outline.lang), tokenize(given, lang)
            if max(map(len, sides)) > MAX_ALIGNED_TOKENS:
                warnings = [_TOO_LONG]
                continue
            jobs += [*undrafted[done : first + i], (span, given)]
            done = first + next_i
    if len(theirs.frames) == len(outline.frames):
        frames = [
            other.text.replace(other.stand_in, frame.stand_in)
            for frame, other in zip(outline.frames, theirs.frames, strict=True)
        ]
    return Shares(jobs + undrafted[done:], frames, warnings)


def _pair_blocks(ours: Outline, theirs: Outline) -> list[tuple[list[Span], list[Span]]] | None:
    """Line with line, or else block with block. None if there are not as many of either."""
    if theirs.spans and len(ours.frames) == len(theirs.frames):
        for parting in (_MARKUP_OR_LINE, _MARKUP):
            left, right = _blocks(ours, parting), _blocks(theirs, parting)
            if len(left) == len(right):
                return list(zip(left, right, strict=True))
        if len(left) == 1:
            return [(ours.spans, theirs.spans)]
    return None


def _blocks(outline: Outline, parting: regex.Pattern[str]) -> list[list[Span]]:
    """The runs of pieces that have no `parting` between them."""
    blocks: list[list[Span]] = []
    for span in outline.spans:
        if not blocks or parting.search(outline.text[blocks[-1][-1][1] : span[0]]):
            blocks.append([])
        blocks[-1].append(span)
    return blocks


def _beads(ours: Sequence[Span], theirs: Sequence[Span]) -> list[tuple[int, int]]:
    """The indices at which both sides begin anew, by length, after Gale and Church (1993)."""
    if len(ours) == len(theirs):
        return [(n, n) for n in range(len(ours) + 1)]
    ratio = (theirs[-1][1] - theirs[0][0]) / (ours[-1][1] - ours[0][0])
    beads = [(0, 0)]

    def mismatch(end: tuple[int, int]) -> float:
        (i, j), (next_i, next_j) = beads[-1], end
        expected = ratio * (ours[next_i - 1][1] - ours[i][0])
        length = theirs[next_j - 1][1] - theirs[j][0]
        joins = next_i - i + next_j - j - 2
        return abs(length - expected) / (length + expected) + 0.15 * joins

    last = len(ours), len(theirs)
    while beads[-1] != last:
        i, j = beads[-1]
        ends = [(i + a, j + b) for a, b in ((1, 1), (2, 1), (1, 2))]
        ends = [end for end in ends if end == last or (end[0] < last[0] and end[1] < last[1])]
        beads.append(min(ends, key=mismatch, default=last))
    return beads
