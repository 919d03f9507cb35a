"""Merging the two directions of a word alignment (Koehn, Och and Marcu 2003)."""

from collections.abc import Iterable

Link = tuple[int, int]


def grow_diag_final_and(forward: Iterable[Link], reverse: Iterable[Link]) -> list[Link]:
    """The links that both directions share, grown towards their union. All are (source, target)."""
    forward, reverse = set(forward), set(reverse)
    links = forward & reverse
    sources = {i for i, _ in links}
    targets = {j for _, j in links}

    def add(i: int, j: int) -> None:
        links.add((i, j))
        sources.add(i)
        targets.add(j)

    # Grow: a disputed link may join a neighbour, as long as one of its words is still free.
    disputed = sorted(forward ^ reverse)
    size = -1
    while size != len(links):
        size = len(links)
        for i, j in disputed:
            if (i not in sources or j not in targets) and not links.isdisjoint(_neighbours(i, j)):
                add(i, j)

    # Final-and: one with no neighbour needs both of its words free.
    for direction in (forward, reverse):
        for i, j in sorted(direction - links):
            if i not in sources and j not in targets:
                add(i, j)
    return sorted(links)


def _neighbours(i: int, j: int) -> tuple[Link, ...]:
    return (
        (i - 1, j - 1), (i - 1, j), (i - 1, j + 1),
        (i, j - 1), (i, j + 1),
        (i + 1, j - 1), (i + 1, j), (i + 1, j + 1),
    )  # fmt: skip
