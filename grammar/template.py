"""One long rule from a translated sentence, with gaps where the input needs something else.

After Koehn and Senellart (2010). It serves near matches, and drafts.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from redraft.grammar.aligned_pair import AlignedPair
from redraft.grammar.rules import Link, Site, gap
from redraft.native._native import MAX_ARITY


@dataclass(frozen=True, slots=True)
class Template:
    site: Site
    target: list[int]
    links: list[Link]
    kept: int  # How many words of the input it translates itself.


def make_template(
    pair: AlignedPair, same: Mapping[int, int], length: int, last_class: int
) -> Template | None:
    """`same` maps, in order, positions in the pair's source to those in an input of `length`."""
    kept, dropped = _close(pair, same, last_class)
    if not kept:
        return None

    gaps: list[tuple[int, int]] = []
    places: dict[int, list[int]] = {}  # The gaps that come before each target position.
    edges = [(-1, -1), *kept.items(), (len(pair.source), length)]
    for (left, begin), (right, end) in pairwise(edges):
        if end == begin + 1 and right == left + 1:
            continue
        old = sorted({j for i, j in pair.links if left < i < right})
        dropped |= _unlinked_between(pair, old)
        if end > begin + 1:
            place = old[0] if old else _place_between(pair, left, right)
            places.setdefault(place, []).append(gap(len(gaps)))
            gaps.append((begin + 1, end))
    if len(gaps) > MAX_ARITY:
        return None

    target: list[int] = []
    moved: dict[int, int] = {}
    for j in range(len(pair.target) + 1):
        target += places.get(j, ())
        if j < len(pair.target) and j not in dropped:
            moved[j] = len(target)
            target.append(pair.target[j])
    nth = {i: n for n, i in enumerate(kept)}
    links = [(nth[i], moved[j]) for i, j in pair.links if i in nth]
    return Template(Site((0, length), gaps), target, links, len(kept))


def _close(
    pair: AlignedPair, same: Mapping[int, int], last_class: int
) -> tuple[dict[int, int], set[int]]:
    """The source words that stay and the target words that go. No link joins the two.

    A class token with no link goes as well, since a rule may neither lose nor invent one.
    """
    linked_source, linked_target = {i for i, _ in pair.links}, {j for _, j in pair.links}
    kept = {i: at for i, at in same.items() if i in linked_source or pair.source[i] > last_class}
    dropped = {j for j, word in enumerate(pair.target) if word <= last_class} - linked_target
    while torn := [(i, j) for i, j in pair.links if (i in kept) == (j in dropped)]:
        for i, j in torn:
            kept.pop(i, None)
            dropped.add(j)
    return kept, dropped


def _unlinked_between(pair: AlignedPair, old: Sequence[int]) -> set[int]:
    linked = {j for _, j in pair.links}
    runs = (range(a + 1, b) for a, b in pairwise(old))
    return {j for run in runs if linked.isdisjoint(run) for j in run}


def _place_between(pair: AlignedPair, left: int, right: int) -> int:
    """Where new words go: before the translation of the word that they precede."""
    if left < 0:
        return 0
    following = [link for link in pair.links if link[0] >= right]
    return min(following)[1] if following else len(pair.target)
