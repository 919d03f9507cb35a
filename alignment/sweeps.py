"""Word alignment of a whole bitext by the forced aligner, for where eflomal is not installed.

Model 1 links a part of it. Then each pair in turn is aligned by the links of all the others.
"""

from array import array
from collections.abc import Callable, Iterator, Sequence
from itertools import chain

from redraft.alignment.lexicon import LinkCounter
from redraft.alignment.model_one import first_links
from redraft.alignment.symmetrize import Link
from redraft.native._native import Lexicon, Vocabulary, force_align
from redraft.text.words.forms import LAST_CLASS

_SWEEPS = 3
_CELLS = 5_000_000  # Pairs of words that Model 1 holds at once.


def align_by_sweeps(
    source: Sequence[Sequence[int]],
    target: Sequence[Sequence[int]],
    anchors: Sequence[Sequence[Link]],
    vocabulary: Vocabulary,
    effort: float,
    progress: Callable[[float], None],
) -> Iterator[list[Link]]:
    """Yields the links of each pair. No side may be empty. The same input gives the same links."""
    lexicon, size = Lexicon(*LinkCounter().build()), len(source)
    cells = sum(len(one) * len(other) for one, other in zip(source, target, strict=True))
    sample = range(0, size, cells // _CELLS + 1)
    packed: dict[int, array[int]] = {}  # A list of tuples would take thirty times the room.

    def links(n: int) -> list[Link]:
        return list(zip(packed[n][::2], packed[n][1::2], strict=True))

    def count(n: int, found: Sequence[Link]) -> None:
        packed[n] = array("h", chain.from_iterable(found))
        lexicon.add(source[n], target[n], found)

    seeds = first_links([source[n] for n in sample], [target[n] for n in sample])
    for n, found in zip(sample, seeds, strict=True):
        count(n, found)
    steps = size * max(1, round(_SWEEPS * effort))
    for step in range(steps):
        if (n := step % size) in packed:
            lexicon.remove(source[n], target[n], links(n))
        aligned = force_align(source[n], target[n], lexicon, vocabulary, anchors[n], LAST_CLASS, [])
        count(n, list(aligned))
        if step % 500 == 0:
            progress(step / steps)
    progress(1)
    return map(links, range(size))
