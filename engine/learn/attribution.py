"""Asks the neural model which source word a correction is about, where the lexicon cannot tell.

With no bitext the aligner knows no words, and can only guess by position.
"""

from collections.abc import Callable, Sequence
from functools import cache

from msgspec.structs import replace

from redraft.alignment.leftovers import relink
from redraft.engine.learn.swaps import swaps
from redraft.engine.wishes.judge import Judge
from redraft.engine.wishes.locate import reliance
from redraft.engine.wishes.wording import Wording
from redraft.grammar.rules import Link
from redraft.language.facts import language
from redraft.memory.lesson import Derived
from redraft.memory.workspace import Workspace
from redraft.text.preparing.source import Source
from redraft.text.words.forms import is_content_word

_MOST = 4  # A post-edit that changes more words has reworded its sentence.
_SUSPECTS = 5  # The source words that are tried for each, nearest to its place first.
_SURE = 2.5  # In nats: how much the replaced word must rely on one of them.


def unplaced(derived: Derived, shown: Wording, workspace: Workspace) -> list[Link]:
    """The exchanged words whose source word the lexicon does not know, as `swaps` gives them."""
    old = [j for j, word in enumerate(shown.words) if word in derived.rejected]
    if derived.pointed and len(old) == len(derived.changed) == 1:
        found = [(old[0], derived.changed[0])]
    elif len(derived.changed) <= _MOST and workspace.habits.is_consistent():
        found = list(swaps(shown.words, derived.target, shown.lang))
        found = [(n, j) for n, j in found if n in old and j in derived.changed]
        found = [
            (n, j) for n, j in found if shown.is_noun(n) or not language(shown.lang).capital_nouns
        ]
    else:
        return []
    find, count = workspace.vocabulary.find, workspace.lexicon.count
    sources = [*filter(None, map(find, derived.source))]

    def is_known(word: str) -> bool:
        return bool(id := find(word)) and any(count(source, id) > 1 for source in sources)

    return [(n, j) for n, j in found if not is_known(shown.words[n])]


def attribute(
    derived: Derived,
    swapped: Sequence[Link],
    source: Source,
    shown: Wording,
    judge_for: Callable[[str], Judge],
) -> Derived:
    """Links each new word to the source word that the one it replaced relied on most."""
    if len(source.forms) != len(derived.source):
        return derived
    content = [i for i, form in enumerate(source.forms) if is_content_word(form, source.lang)]
    old, judge_for = [n for n, _ in swapped], cache(judge_for)
    drops = cache(lambda i: reliance(source, (i, i + 1), shown, judge_for, old))
    sure: dict[int, int] = {}
    for n, j in swapped:
        place = n * len(source.forms) / len(shown.words)
        suspects = sorted((abs(i - place), i) for i in content if i not in sure)[:_SUSPECTS]
        drop, i = max(((drops(i)[n], i) for _, i in suspects), default=(0, 0))
        if drop >= _SURE:
            sure[i] = j
    if not sure:
        return derived
    links = list(zip(derived.links[::2], derived.links[1::2], strict=True))
    return replace(derived, links=Derived.flatten(relink(links, [*sure.items()], [])))
