"""Cuts a text into the pieces that are translated one at a time."""

from collections.abc import Callable
from functools import partial

from redraft.engine.translation import Span
from redraft.text.sentences import split_clauses, split_lines, split_sentences

# Making a piece's grammar holds the workspace's lock, so a run-on sentence is cut.
MAX_TOKENS = 150

Splitter = Callable[[str, str], list[Span]]
_COARSE_TO_FINE: tuple[Splitter, ...] = (
    split_lines,
    split_sentences,
    partial(split_clauses, limit=MAX_TOKENS),
)


def cut(text: str, lang: str, is_confirmed: Callable[[str], bool]) -> list[Span]:
    """The whole text if it is confirmed, else each line that is, else its sentences.

    Only whitespace lies between the spans.
    """

    def refine(split: Splitter, start: int, end: int) -> list[Span]:
        part = text[start:end]
        if is_confirmed(part):
            return [(start, end)]
        return [(start + a, start + b) for a, b in split(part, lang)]

    spans = [(0, len(text))]
    for split in _COARSE_TO_FINE:
        spans = [finer for span in spans for finer in refine(split, *span)]
    return spans
