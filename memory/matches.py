"""Post-edits whose source is the input, or nearly so."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from unicodedata import normalize

from rapidfuzz.distance import Levenshtein

from redraft.memory.scopes import distance
from redraft.memory.segment import Segment
from redraft.memory.timeline import Timelines
from redraft.store.records import Context

NEAR = 0.4  # The least similarity of a match that is worth showing, or making a rule of.


def _key(text: str) -> str:
    return normalize("NFC", text.strip())


class ExactMatches:
    def __init__(self) -> None:
        self._by_source = Timelines()

    def add(self, segment: Segment) -> None:
        self._by_source.add(_key(segment.postedit.source), segment)

    def remove(self, segment: Segment) -> None:
        self._by_source.remove(_key(segment.postedit.source), segment)

    def find(self, text: str, context: Context) -> Segment | None:
        """From the nearest scope, and then the newest. Outer whitespace matters only if it can."""
        return min(
            self._by_source[_key(text)],
            key=lambda s: (s.postedit.source != text, distance(s, context), -s.sequence),
            default=None,
        )


@dataclass(frozen=True, slots=True)
class NearMatch:
    segment: Segment
    edits: int  # Words inserted, deleted or replaced.
    similarity: float

    def same_words(self, words: Sequence[int]) -> dict[int, int]:
        """From positions in the match's source to those of the same words in the input."""
        blocks = Levenshtein.opcodes(list(self.segment.source), words).as_matching_blocks()
        return {i + n: at + n for i, at, size in blocks for n in range(size)}


def rank_matches(
    words: Sequence[int], candidates: Iterable[Segment], context: Context
) -> list[NearMatch]:
    matches = []
    for segment in candidates:
        edits = Levenshtein.distance(list(segment.source), words)
        matches.append(NearMatch(segment, edits, 1 - edits / max(len(words), len(segment.source))))
    return sorted(
        matches, key=lambda m: (-m.similarity, distance(m.segment, context), -m.segment.sequence)
    )
