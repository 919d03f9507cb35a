"""Text with inline codes, as a list of runs that each know the pairs of codes around them.

Any slice of such a list is well nested, and so is any concatenation.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import NamedTuple

# What a code that stands alone counts as when its text is cut into sentences.
WORD = "\ufffc"  # Part of the sentence: a field, a piece of program code.
MARK = " "  # Left outside where a sentence starts or ends with it: a bookmark, a footnote's number.
BREAK = "\n"  # A line break or a tab.
PARTING = "\u2029"  # No sentence goes on after it, whatever its case.

_MAX_DEPTH = 40  # Pairs that lie deeper count as two marks.


class Span(NamedTuple):
    start: int
    end: int


Markup = tuple[str | Span, ...]  # New text, and stretches of the file with their translations.


@dataclass(frozen=True, slots=True, eq=False)
class Code:
    open: Markup
    close: Markup = ()
    look: str = ""  # For a pair, words such as `bold link`. Otherwise what to show in its place.
    reads: str = WORD
    is_style: bool = False  # Mere formatting, which a translation may repeat or leave out.
    is_text: bool = False  # Only the file's way of spelling `reads`, as a wrapped line is.


class Run(NamedTuple):
    content: str | Code
    pairs: tuple[Code, ...] = ()  # Outermost first.

    @property
    def plain(self) -> str:
        return self.content if isinstance(self.content, str) else self.content.reads

    @property
    def is_text(self) -> bool:
        return isinstance(self.content, str) or self.content.is_text


class Tag(NamedTuple):
    """One end of a pair, in a syntax where the other end may be missing or misplaced."""

    name: str
    opens: bool
    code: Code


def spelled(text: str, markup: str | Span) -> Run:
    """Text that keeps the file's own spelling for as long as it is not translated."""
    return Run(Code((markup,), reads=text, is_text=True))


def plain_text(runs: Iterable[Run]) -> str:
    return "".join(run.plain for run in runs)


def merge_text(runs: Iterable[Run]) -> list[Run]:
    """With neighbours joined where both are text under the same pairs."""
    merged: list[Run] = []
    for (is_text, pairs), group in groupby(runs, lambda r: (isinstance(r.content, str), r.pairs)):
        alike = list(group)
        merged += [Run(plain_text(alike), pairs)] if is_text else alike
    return merged


def within(pair: Code, runs: Sequence[Run]) -> list[Run]:
    return [Run(run.content, (pair, *run.pairs)) for run in runs or [Run(Code((), reads=MARK))]]


def shared_pairs(runs: Iterable[Run]) -> tuple[Code, ...]:
    """The pairs that lie around all of the runs."""
    shared = []
    for first, *others in zip(*{run.pairs for run in runs}, strict=False):
        if any(other is not first for other in others):
            break
        shared.append(first)
    return tuple(shared)


def nest(items: Sequence[Run | Tag]) -> list[Run]:
    """Pair the tags by name. One that has no partner, or crosses another pair, stands alone."""
    closers = dict(_match(items))
    runs: list[Run] = []
    pairs: tuple[Code, ...] = ()
    ends: list[int] = []
    for index, item in enumerate(items):
        if isinstance(item, Run):
            runs.append(Run(item.content, pairs + item.pairs) if pairs else item)
        elif index in closers and len(ends) < _MAX_DEPTH:
            end, closer = closers[index]
            pairs += (replace(item.code, close=closer.open),)
            ends.append(end)
            if end == index + 1:
                runs.append(Run(Code((), reads=MARK), pairs))
        elif ends and index == ends[-1]:
            ends.pop()
            pairs = pairs[:-1]
        else:
            runs.append(Run(Code(item.code.open, reads=MARK), pairs))
    return runs


def flatten(runs: Iterable[Run]) -> Iterator[str | Markup]:
    """The text and the markup of the runs, in writing order."""
    opened: tuple[Code, ...] = ()
    text = ""
    for run in [*runs, Run(Code(()))]:
        if text and (run.pairs != opened or isinstance(run.content, Code)):
            yield text
            text = ""
        if run.pairs != opened:
            kept = len(shared_pairs([run, Run("", opened)]))
            yield from (pair.close for pair in reversed(opened[kept:]))
            yield from (pair.open for pair in run.pairs[kept:])
            opened = run.pairs
        if isinstance(run.content, str):
            text += run.content
        elif run.content.open:
            yield run.content.open


def _match(items: Sequence[Run | Tag]) -> Iterator[tuple[int, tuple[int, Code]]]:
    stack: list[tuple[str, int]] = []
    waiting: Counter[str] = Counter()
    for index, item in enumerate(items):
        if isinstance(item, Run):
            continue
        if item.opens:
            stack.append((item.name, index))
            waiting[item.name] += 1
            continue
        while waiting[item.name]:
            name, opener = stack.pop()
            waiting[name] -= 1
            if name == item.name:
                yield opener, (index, item.code)
                break
