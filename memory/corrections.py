"""What the history of a source word says about its next translation.

Counts cannot tell a correction from a variant: ten As outvote the one B that followed them.
These hints can. Each gives a feature to the rules that translate the word in some way.
"""

import os
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from redraft.grammar.features import FEATURE
from redraft.memory.scopes import distance
from redraft.memory.segment import Segment
from redraft.memory.workspace import Workspace
from redraft.store.records import Context
from redraft.text.content import is_content_word, same_stem

_HISTORY = 16  # Uses of a word that are looked at, per scope.
_STREAK = int(
    os.environ.get("STREAK", 4)
)  # So many like uses in a row make a convention, and leaving it a correction.


class Hint(NamedTuple):
    source: int
    target: int
    feature: int
    value: float = 1


class _Use(NamedTuple):
    segment: Segment
    targets: list[int]
    head: int  # The longest of them.
    form: str  # Of the head.


def hints(word: int, workspace: Workspace, context: Context, target_lang: str) -> Iterator[Hint]:
    uses = _history(word, workspace, context)
    if not uses:
        return
    newest = uses[0]
    agreeing = list(takewhile(lambda use: same_stem(use.form, newest.form), uses))
    earlier = uses[len(agreeing) :]

    yield Hint(word, newest.head, FEATURE["Newest"])
    for rejected in newest.segment.rejected:
        yield Hint(word, rejected, FEATURE["Rejected"])
    if not is_content_word(newest.form, target_lang):
        return

    changes = [use.segment for use in agreeing if use.head in use.segment.changed]
    is_correction = any(segment.deliberate for segment in changes) or _is_streak(earlier)
    for head in dict.fromkeys(use.head for use in agreeing):
        if not earlier and len(agreeing) > 1:
            yield Hint(word, head, FEATURE["Unanimous"])
        if changes:
            yield Hint(word, head, FEATURE["Changed"])
        if is_correction:
            yield Hint(word, head, FEATURE["Corrected"])


def _history(word: int, workspace: Workspace, context: Context) -> list[_Use]:
    """Newest first, from the newest use in the nearest scope that has one."""
    uses = []
    for sequence, targets in workspace.table.usages(word, workspace.scopes.ids(context), _HISTORY):
        forms = workspace.vocabulary.decode(targets)
        form = max(forms, key=len)
        uses.append(
            _Use(workspace.by_sequence[sequence], targets, targets[forms.index(form)], form)
        )
    start = min(range(len(uses)), key=lambda n: distance(uses[n].segment, context), default=0)
    return uses[start:]


def _is_streak(uses: Sequence[_Use]) -> bool:
    return len(uses) >= _STREAK and all(same_stem(u.form, uses[0].form) for u in uses[1:_STREAK])
