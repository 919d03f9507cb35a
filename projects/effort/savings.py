"""What learning has saved: the edits that were needed, and those that untaught drafts would need.

An untaught draft is the outside one, if the post-edit came with that. Our own is made anew by an
engine that has no post-edits and no terms. That takes time, so a sample stands for the rest.
"""

import hashlib
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from weakref import WeakKeyDictionary

from redraft.engine import Engine, InputError
from redraft.projects.actor import Actor
from redraft.projects.effort.credit import count_edits
from redraft.store.effort import Shares
from redraft.store.records import PostEdit
from redraft.text.pacing import checkpoint

_RECENT, _SAMPLE = 2000, 100
_LONGEST = 1000  # Characters of a source. A longer one is no segment, and is slow to translate.
_REMEMBERED = 10_000
# For each engine, the edits that a post-edit's untaught draft needs. It holds no text.
_known: WeakKeyDictionary[Engine, dict[bytes, int]] = WeakKeyDictionary()


@dataclass
class Savings:
    segments: int  # The latest that started from a suggestion.
    compared: int  # Of those. If these are fewer, both sums are estimates.
    edits: int
    untaught_edits: int


def measure_savings(actor: Actor, **scopes: str) -> Savings:
    """`scopes` may name a `document` and a `translator`."""
    outside, own = [], defaultdict(list)
    for it in Shares(actor.database, actor.workspace).latest_suggested(_RECENT, **scopes):
        if it.draft:
            outside.append(it)
        elif len(it.source) <= _LONGEST:
            own[it.source_lang, it.target_lang].append(it)
    untaught = sum(_edits(it.draft, it) for it in outside)
    total = Savings(len(outside), len(outside), sum(_edits(it.mt, it) for it in outside), untaught)
    for languages, postedits in own.items():
        try:
            engine = actor.engine(*languages)
        except InputError:  # The pair is no longer served.
            continue
        if not engine.llm:  # What an untaught LLM would have written cannot be had for free.
            _add_sample(total, engine, postedits)
    return total


def _add_sample(total: Savings, engine: Engine, postedits: Sequence[PostEdit]) -> None:
    """The sample is drawn by digest, so it changes little as post-edits come, and is remembered."""
    sample, known = sorted(postedits, key=_digest)[:_SAMPLE], _known.setdefault(engine, {})
    if len(known) > _REMEMBERED:
        known = _known[engine] = {}
    for it in sample:
        checkpoint()
        if _digest(it) not in known:
            known[_digest(it)] = _edits(engine.untaught(it.source, it.workspace), it)
    weight = len(postedits) / len(sample)
    total.segments += len(postedits)
    total.compared += len(sample)
    total.edits += round(weight * sum(_edits(it.mt, it) for it in sample))
    total.untaught_edits += round(weight * sum(known[_digest(it)] for it in sample))


def _edits(draft: str | None, postedit: PostEdit) -> int:
    return count_edits(draft, postedit.target, postedit.target_lang)[0]


def _digest(it: PostEdit) -> bytes:
    return hashlib.blake2s(repr((it.workspace, it.id, it.source, it.target)).encode()).digest()
