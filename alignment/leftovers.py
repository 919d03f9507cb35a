"""Links content words that the forced aligner has left over.

When a translator puts one familiar word for another, no count speaks for the new pair and many
speak against it. Yet such a correction is the link that matters most.
"""

from collections.abc import Callable, Collection, Iterable, Sequence

from redraft.alignment.symmetrize import Link

_NEAR = 7  # In words, on both sides together, from a link that is there.
_FAVOUR = 4


def leftovers(
    links: Sequence[Link],
    source_content: Collection[int],
    target_content: Collection[int],
    is_known: Callable[[Link], bool],
) -> tuple[set[int], set[int]]:
    """The positions, on each side, of content words that lack a content word of their own."""
    solid = [(i, j) for i, j in links if i in source_content and j in target_content]
    known = set(filter(is_known, solid))
    sources, targets = {i for i, _ in known}, {j for _, j in known}
    firm = [(i, j) for i, j in solid if (i, j) in known or not (i in sources or j in targets)]
    return {*source_content} - {i for i, _ in firm}, {*target_content} - {j for _, j in firm}


def relink(
    links: Sequence[Link],
    sure: Iterable[Link],
    possible: Sequence[Link],
    favoured: Collection[int] = (),
) -> list[Link]:
    """Adds new one-to-one links in place of their words' old ones.

    Near ones are tried first, and `favoured` target positions count as nearer than they are.
    """
    distances = {
        link: _distance(link, links) - _FAVOUR * (link[1] in favoured) for link in possible
    }
    near = [link for link in possible if distances[link] <= _NEAR or len(possible) == 1]
    added: list[Link] = []

    def is_free(link: Link) -> bool:
        return all(link[0] != i and link[1] != j for i, j in added)

    for link in (*sure, *sorted(near, key=distances.__getitem__)):
        if is_free(link):
            added.append(link)
    return sorted([*filter(is_free, links), *added])


def _distance(link: Link, links: Sequence[Link]) -> float:
    """To the nearest link of other words. The second nearest breaks ties."""
    i, j = link
    steps = [abs(i - a) + abs(j - b) for a, b in ((-1, -1), *links) if a != i and b != j]
    first, second, *_ = sorted(steps * 2 if len(steps) == 1 else steps)
    return first + second / 1000
