"""Links both source words of a new compound, which no count does.

With `name` left unlinked, `file name → Dateiname` would teach that `file` is `Dateiname`.
"""

from collections.abc import Collection, Iterator, Sequence

from redraft.grammar.aligned_pair import AlignedPair
from redraft.grammar.rules import Link
from redraft.native._native import Lexicon, Vocabulary

_SHORTEST, _LONGEST = 3, 20  # Of a part, in letters.
_USUAL = 0.05  # The probability of a translation that may be a part.


def compound_links(
    pair: AlignedPair,
    target: Sequence[str],
    content: Collection[int],
    lexicon: Lexicon,
    vocabulary: Vocabulary,
) -> Iterator[Link]:
    """For the unlinked among the source's `content` words. `target` holds the forms."""
    linked = {i for i, _ in pair.links}
    for i, j in pair.links:
        for beside in (i - 1, i + 1):
            if beside in content and beside not in linked and i in content:
                words = pair.source[i], pair.source[beside]
                if any(is_part(word, target[j], lexicon, vocabulary) for word in words):
                    linked.add(beside)
                    yield beside, j


def is_part(word: int, compound: str, lexicon: Lexicon, vocabulary: Vocabulary) -> bool:
    """Whether the compound begins or ends with a usual translation of the source word."""
    least = _USUAL * lexicon.source_count(word)
    parts = filter(None, map(vocabulary.find, _parts(compound)))
    return any(lexicon.count(word, part) > least for part in parts)


def _parts(form: str) -> Iterator[str]:
    """Its beginnings and endings, in both cases."""
    for size in range(_SHORTEST, min(_LONGEST, len(form) - _SHORTEST) + 1):
        for part in (form[:size], form[-size:]):
            yield from (part.lower(), part.capitalize())
