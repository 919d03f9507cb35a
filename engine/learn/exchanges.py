"""Links the words that a translator put in to the source of the words that they replaced.

A house term may look nothing like its source word, and no count speaks for it yet. But it stands
where the draft had a word that the aligner does know.
"""

from collections.abc import Collection, Iterator, Sequence
from itertools import product

from rapidfuzz.distance import Levenshtein

from redraft.engine.corrections.phrases import lemma
from redraft.grammar.rules import Link
from redraft.text.words.forms import content_positions

_MOST = 2  # Where more content words in a row have changed, the sentence was reworded.

Exchange = tuple[Sequence[int], Sequence[int]]  # Positions in the draft and in the post-edit.


def exchanges(draft: Sequence[str], target: Sequence[str], lang: str) -> Iterator[Exchange]:
    """The content words that took each other's place. A word that has only moved is in none.

    A word that was added is taken together with the one beside it.
    """
    old, new = (sorted(content_positions(forms, lang)) for forms in (draft, target))
    ours, theirs = [lemma(draft[n], lang) for n in old], [lemma(target[j], lang) for j in new]
    start = first = 0
    for block in Levenshtein.opcodes(ours, theirs).as_matching_blocks():
        gone = [old[n] for n in range(start, block.a) if ours[n] not in theirs]
        come = [new[j] for j in range(first, block.b) if theirs[j] not in ours]
        before = (old[start - 1], new[first - 1]) if start and first else None
        after = (old[block.a], new[block.b]) if block.size else None
        start, first = block.a + block.size, block.b + block.size
        if not come or max(len(gone), len(come)) > _MOST:
            continue
        if len(gone) == len(come):
            yield from (([n], [j]) for n, j in zip(gone, come, strict=True))
        elif gone and gone[-1] - gone[0] < len(gone) and come[-1] - come[0] < len(come):
            yield gone, come
        elif gone:  # They do not stand together, so only a word after the same word is a match.
            pairs = product(gone, come)
            yield from [([n], [j]) for n, j in pairs if n and j and draft[n - 1] == target[j - 1]][
                :1
            ]
        elif after and after[1] == come[0] + len(come):
            yield [after[0]], [*come, after[1]]
        elif before and before[1] == come[-1] - len(come):
            yield [before[0]], [before[1], *come]


def carried_over(
    exchange: Exchange, draft_links: Sequence[Link], sure: Sequence[Link], content: Collection[int]
) -> list[Link]:
    """The links that the new words take over, unless the `sure` ones say otherwise.

    `content` holds the positions of the source's content words.
    """
    old, new = exchange
    sources = {i for i, n in draft_links if n in old and i in content}
    links = [(i, j) for i, j in sure if i in content and (i in sources or j in new)]
    if not all(i in sources and j in new for i, j in links):
        return []
    return [(i, j) for i in sorted(sources) for j in new]
