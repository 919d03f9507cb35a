"""Overrules an aligner where better is known."""

from collections.abc import Sequence

from redraft.alignment.symmetrize import Link


def relink(links: Sequence[Link], better: Sequence[Link]) -> list[Link]:
    """The words of the `better` links lose their others."""
    sources, targets = {i for i, _ in better}, {j for _, j in better}
    return sorted({*better, *((i, j) for i, j in links if i not in sources and j not in targets)})
