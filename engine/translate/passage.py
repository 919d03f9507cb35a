"""Cuts a text into pieces, and puts its translations together from theirs."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial

from redraft.engine.translate.kbest import KBest
from redraft.engine.translate.translation import Span
from redraft.memory.lesson import Lesson
from redraft.text.sentences import split_clauses, split_lines, split_sentences

# Making a piece's grammar holds the workspace's lock, so a run-on sentence is cut.
_LONGEST_PIECE = 150  # Tokens.

Splitter = Callable[[str, str], list[Span]]
_COARSE_TO_FINE: tuple[Splitter, ...] = (
    split_lines,
    split_sentences,
    partial(split_clauses, limit=_LONGEST_PIECE),
)

Choice = tuple[int, int]  # Translate this piece with this rank, and all others with their best.
BEST: Choice = (0, 0)


@dataclass(frozen=True, slots=True)
class Piece:
    span: Span
    text: str  # Its best translation.
    kbest: KBest | None = None  # None if there was nothing to search for.
    confirmed: Lesson | None = None  # The post-edit that `text` comes from.


@dataclass(frozen=True, slots=True)
class Passage:
    source: str
    pieces: list[Piece]
    spaces: list[str]  # Before each piece's translation, and after the last.
    warnings: list[str] = field(default_factory=list)

    def choices(self) -> list[Choice]:
        """Best first. Alternatives differ from the best in one piece each."""
        losses = [
            (piece.kbest.derivations[0].score - derivation.score, (n, rank))
            for n, piece in enumerate(self.pieces)
            if piece.kbest
            for rank, derivation in enumerate(piece.kbest.derivations)
            if rank or piece.confirmed
        ]
        return [BEST, *(choice for _, choice in sorted(losses) if choice != BEST)]

    def text(self, choice: Choice | None = None) -> str:
        texts = [piece.text for piece in self.pieces]
        if choice and texts and (kbest := self.pieces[choice[0]].kbest):
            texts[choice[0]] = kbest.render(choice[1]).text
        return "".join(_interleave(self.spaces, texts))

    def alternatives(self, count: int) -> list[str]:
        """Distinct texts other than the best."""
        texts = {self.text(): None}
        for choice in self.choices():
            if len(texts) > count:
                break
            texts[self.text(choice)] = None
        return list(texts)[1:]

    def offsets(self) -> Iterator[int]:
        """Where each piece's best translation starts."""
        offset = 0
        for space, piece in zip(self.spaces, self.pieces, strict=False):
            yield offset + len(space)
            offset += len(space) + len(piece.text)


def cut(text: str, lang: str, is_confirmed: Callable[[str], bool]) -> list[Span]:
    """The whole text if it is confirmed, else each line that is, else its sentences.

    Only whitespace lies between the spans.
    """

    def refine(split: Splitter, start: int, end: int) -> list[Span]:
        part = text[start:end]
        if is_confirmed(part):
            return [(start, end)]
        return [(start + a, start + b) for a, b in split(part, lang)]

    spans = [(0, len(text))]
    for split in _COARSE_TO_FINE:
        spans = [finer for span in spans for finer in refine(split, *span)]
    return spans


def _interleave(spaces: Sequence[str], texts: Sequence[str]) -> Iterator[str]:
    for space, text in zip(spaces, [*texts, ""], strict=True):
        yield space
        yield text
