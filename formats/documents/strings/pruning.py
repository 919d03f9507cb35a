"""Taking the unfinished strings out of a tree of keys and values."""

import re
from collections.abc import Iterator
from itertools import groupby

from redraft.formats.documents.core.runs import Span
from redraft.formats.documents.core.skeleton import Skeleton
from redraft.formats.documents.strings.fallback import Progress
from redraft.formats.documents.strings.tree import Entry, messages_in

_LAST_COMMA = re.compile(r"(?:\s*,)?")


def unfinished_spans(skeleton: Skeleton, parent: Entry, progress: Progress) -> Iterator[Span]:
    """The spans to take out of a mapping, at any depth, with their commas."""
    unfinished = _unfinished_children(parent, progress)
    # An alias elsewhere in the file needs its anchor.
    dropped = {it for it in unfinished if not it.holds_anchor}
    if parent.comma:
        yield from _with_commas(skeleton, parent.children, dropped)
    else:
        yield from (skeleton.whole_lines(Span(it.key_span.start, it.span.end)) for it in dropped)
    for child in parent.children:
        if child.children and child not in unfinished:
            yield from unfinished_spans(skeleton, child, progress)


def _unfinished_children(parent: Entry, progress: Progress) -> set[Entry]:
    messages = [] if parent.is_list else messages_in(parent)
    return {it for each in messages if any(_goes_whole(e, progress) for e in each) for it in each}


def _goes_whole(entry: Entry, progress: Progress) -> bool:
    """A mapping stays as long as a finished string stays in it."""
    if not progress.has_unfinished(entry.span):
        return False
    if entry.is_list:
        return True
    unfinished = _unfinished_children(entry, progress)
    return not any(progress.has_finished(it.span) for it in entry.children if it not in unfinished)


def _with_commas(skeleton: Skeleton, children: list[Entry], dropped: set[Entry]) -> Iterator[Span]:
    """Each run of dropped entries takes the comma before it, or at the start the one after it."""
    for is_dropped, run in groupby(range(len(children)), lambda n: children[n] in dropped):
        if not is_dropped:
            continue
        first, *rest = run
        last = rest[-1] if rest else first
        start, end = children[first].key_span.start, children[last].span.end
        if first > 0:
            start = children[first - 1].span.end
        elif last + 1 < len(children):
            end = children[last + 1].key_span.start
        elif comma := _LAST_COMMA.match(skeleton.text, end):
            end = comma.end()
        yield Span(start, end)
