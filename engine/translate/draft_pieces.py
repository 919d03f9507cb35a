"""Shares the draft of a text among the text's pieces."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import pairwise

from redraft.engine.translate.passage import cut
from redraft.engine.translate.translation import Span
from redraft.text.sentences import split_lines


def share_draft(
    text: str, spans: Sequence[Span], draft: str, source_lang: str, target_lang: str
) -> list[tuple[Span, str]]:
    """Where the draft has fewer or more sentences, pieces are joined until the two fit."""
    lines, draft_lines = split_lines(text, source_lang), split_lines(draft, target_lang)
    parts = cut(draft, target_lang, lambda _: False)
    if not spans or not parts:
        return [(span, "") for span in spans]
    groups: list[tuple[Sequence[Span], Sequence[Span]]] = [(spans, parts)]
    if len(lines) == len(draft_lines) > 1 and len(spans) > 1:
        groups = [
            (_within(spans, line), _within(parts, draft_line))
            for line, draft_line in zip(lines, draft_lines, strict=True)
        ]
    return [
        ((ours[i][0], ours[next_i - 1][1]), draft[theirs[j][0] : theirs[next_j - 1][1]])
        for ours, theirs in groups
        for (i, j), (next_i, next_j) in pairwise(_beads(ours, theirs))
    ]


def _within(spans: Sequence[Span], line: Span) -> Sequence[Span]:
    return spans[bisect_left(spans, (line[0], 0)) : bisect_left(spans, (line[1], 0))]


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
