"""Asks the neural model which source word a correction is about, where the lexicon cannot tell.

With no bitext the aligner knows no words, and can only guess by position.
"""

from collections.abc import Callable
from functools import cache

from msgspec.structs import replace

from redraft.alignment.leftovers import relink
from redraft.engine.wishes.judge import Judge
from redraft.engine.wishes.locate import reliance
from redraft.engine.wishes.wording import Wording
from redraft.memory.lesson import Derived
from redraft.text.content import is_content_word
from redraft.text.source import Source

_SUSPECTS = 5  # The source words that are tried, nearest to the edit's place first.
_SURE = 2.5  # In nats: how much the replaced word must rely on one of them.


def attribute(
    derived: Derived, source: Source, shown: Wording, judge_for: Callable[[str], Judge]
) -> Derived:
    """Links the changed words to the source word that the rejected one relied on most."""
    old = [j for j, word in enumerate(shown.words) if word in derived.rejected]
    content = [i for i, form in enumerate(source.forms) if is_content_word(form, source.lang)]
    if len(old) != 1 or len(derived.changed) != 1 or len(source.forms) != len(derived.source):
        return derived
    place, judge_for = old[0] * len(source.forms) / len(shown.words), cache(judge_for)
    suspects = sorted(content, key=lambda i: abs(i - place))[:_SUSPECTS]
    scores = {i: reliance(source, (i, i + 1), shown, judge_for, old)[old[0]] for i in suspects}
    if not scores or max(scores.values()) < _SURE:
        return derived
    links = list(zip(derived.links[::2], derived.links[1::2], strict=True))
    sure = max(scores, key=scores.__getitem__), derived.changed[0]
    return replace(derived, links=Derived.flatten(relink(links, [sure], [])))
