"""Breaking a subtitle into as few lines as fit, of about the same length."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import accumulate, pairwise
from unicodedata import category, east_asian_width

import budoux
import regex

from redraft.formats.documents.core.runs import Run
from redraft.language.facts import language

LINE_WIDTH = 42  # What the usual style guides allow. A Chinese character counts as two.

# Not after a vowel that is written before its consonant, nor within a stack of consonants.
_CLUSTER = regex.compile(
    r"(?<=\p{Line_Break=SA})(?<![\p{Logical_Order_Exception}\p{ccc=Virama}])"
    r"(?=\p{L})(?!\p{InSC=Vowel_Dependent})\p{Line_Break=SA}(?!\p{InSC=Pure_Killer})"
)
_NEVER_FIRST = "、。，．！？：；）」』】ー…"


def wrapped(runs: Sequence[Run], lang: str) -> Iterator[Run]:
    """Codes take no room, and the line breaks that the text has stay."""
    shown = "".join(content for content, _ in runs if isinstance(content, str)).replace("\r", "\n")
    breaks = {
        line.start() + at for line in re.finditer(".+", shown) for at in _breaks(line[0], lang)
    }
    offset = 0
    for content, pairs in runs:
        if isinstance(content, str):
            characters = enumerate(shown[offset : offset + len(content)], offset)
            offset += len(content)
            content = "".join("\n" + c.strip(" ") if at in breaks else c for at, c in characters)
        yield Run(content, pairs)


def _breaks(line: str, lang: str) -> list[int]:
    wide = [east_asian_width(character) in "WF" for character in line]
    widths = (0 if category(c) in ("Mn", "Cf") else 1 + w for c, w in zip(line, wide, strict=True))
    columns = [0, *accumulate(widths)]
    places = [
        at
        for at in range(1, len(line))
        if line[at] in " \u200b" or (wide[at] and wide[at - 1] and line[at] not in _NEVER_FIRST)
    ]
    # Where words have no spaces between them, a stretch may be longer than a line.
    for start, end in pairwise([0, *places, len(line)]):
        if columns[end] - columns[start] > LINE_WIDTH:
            places += (start + at for at in _word_starts(line[start:end], lang) if at > 1)
    places.sort()

    def fill(width: int) -> list[int]:
        breaks: list[int] = []
        start = 0
        for place, following in zip(places, [*places[1:], len(line)], strict=False):
            if columns[following] - columns[start] > width:
                breaks.append(place)
                start = place + (line[place] == " ")
        return breaks

    fewest = len(fill(LINE_WIDTH))
    return next(b for b in map(fill, range(LINE_WIDTH + 1)) if len(b) == fewest)


def _word_starts(text: str, lang: str) -> Iterable[int]:
    """With no model of the language's words, the letters that start a syllable or a cluster."""
    if model := language(lang).line_breaker:
        return accumulate(map(len, _parser(model).parse(text)[:-1]))
    return (found.start() for found in _CLUSTER.finditer(text))


@cache
def _parser(model: str) -> budoux.Parser:
    parser: budoux.Parser = getattr(budoux, f"load_default_{model}_parser")()
    return parser
