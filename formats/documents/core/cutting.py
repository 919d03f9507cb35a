"""Cutting a text unit into the segments that are translated one by one."""

import re
from collections.abc import Iterator
from itertools import islice, pairwise

import regex

from redraft.formats.documents.core.runs import Code, Span, shared_pairs
from redraft.formats.documents.core.units import TextUnit
from redraft.language.facts import language
from redraft.text.cutting.sentences import STOPS, split_sentences
from redraft.text.pacing import checkpoint

_WINDOW = 200_000  # Characters: ten times the longest segment that the editor takes.
_ALPHANUMERIC = regex.compile(r"[\p{L}\p{N}]")
_BREAK_IN_SENTENCE = regex.compile(r"\n(?=\s{0,9}\p{Ll})")
_PLAIN_END = re.compile(r""" ([A-Za-zà-öø-ÿ][a-zà-öø-ÿ]++)[.!?]["”)]? ++(?=["“(]?[A-Z][a-z ,'’])""")
# Between plain ends, only these can end a sentence: the stop in `2.5` or `setup.py` does not.
_MAY_END = regex.compile(
    rf"[{''.join(sorted(STOPS))}](?<![.!?](?=[A-Za-z0-9]))\s*+\S|[\n-\r\x85\u2028\u2029]"
)
_MAY_PROTECT = re.compile(r"[<{`]")


def sentences(unit: TextUnit, lang: str) -> list[Span]:
    """No cut falls within a link, unless the link holds the whole unit."""
    text = _BREAK_IN_SENTENCE.sub(" ", unit.plain)
    cuts = set(_starts(text, lang))
    if any(not pair.is_style for run in unit.runs for pair in run.pairs):
        outer = shared_pairs(run for run in unit.runs if run.plain.strip())
        cuts = {cut for cut in cuts if _links_across(unit, cut) <= set(outer)}
        cuts.update(_menu_items(unit, len(outer)))
    spans = (trimmed(unit, *span) for span in pairwise([0, *sorted(cuts), len(text)]))
    return [span for span in spans if _ALPHANUMERIC.search(text, *span)]


def iter_sentences(text: str, lang: str) -> Iterator[tuple[int, int]]:
    """As `split_sentences`, but a window at a time, since a text's tokens take much memory."""
    start = 0
    while start < len(text):
        end = start + _WINDOW
        spans = [(start + i, start + j) for i, j in split_sentences(text[start:end], lang)]
        # The window's edge may have changed the cuts near it, so the next one finds those anew.
        again = [i for i, j in spans[1:] if j > end - _WINDOW // 8] if end < len(text) else []
        start = again[0] if again else end
        yield from (span for span in spans if span[0] < start)
        if start < len(text):
            checkpoint()


def trimmed(unit: TextUnit, start: int, end: int) -> Span:
    """Without the spaces, breaks and marks at either end."""
    text = unit.plain[start:end]
    start += len(text) - len(text.lstrip())
    return Span(start, start + len(text.strip()))


def _starts(text: str, lang: str) -> Iterator[int]:
    """Of the sentences but the first. Most end so plainly that they need not be tokenised."""
    known = language(lang).abbreviations
    ends = () if _MAY_PROTECT.search(text) else _PLAIN_END.finditer(text)
    plain = [end.end() for end in ends if end[1].lower() not in known]
    yield from plain
    for start, end in pairwise([0, *plain, len(text)]):
        if _MAY_END.search(rest := text[start:end]):
            yield from (start + at for at, _ in islice(iter_sentences(rest, lang), 1, None))


def _links_across(unit: TextUnit, cut: int) -> set[Code]:
    return {pair for pair in shared_pairs(unit.slice(cut - 1, cut + 1)) if not pair.is_style}


def _menu_items(unit: TextUnit, depth: int) -> list[int]:
    """Links with no words between them are a menu and not a sentence: each is a segment."""
    links: dict[Code, Span] = {}
    offset = 0
    for run in unit.runs:
        link = next((pair for pair in run.pairs[depth:] if "link" in pair.look), None)
        end = offset + len(run.plain)
        if link:
            links[link] = Span(links[link].start if link in links else offset, end)
        elif _ALPHANUMERIC.search(run.plain):
            return []
        offset = end
    return [cut for span in links.values() for cut in span] if len(links) > 1 else []
