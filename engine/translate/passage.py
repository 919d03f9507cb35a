"""Puts the translations of a text together from those of its pieces."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from redraft.engine.quality.estimator import Estimate
from redraft.engine.quality.lapses import Lapse
from redraft.engine.translate.kbest import KBest
from redraft.engine.translate.translation import Hint, Span
from redraft.memory.lesson import Lesson
from redraft.text.rendering.particles import fit_particles

Choice = tuple[int, int]  # Translate this piece with this rank, and all others with their best.
BEST: Choice = (0, 0)


@dataclass(frozen=True, slots=True)
class Piece:
    span: Span
    text: str  # Its best translation.
    kbest: KBest | None = None  # None if there was nothing to search for.
    confirmed: Lesson | None = None  # The post-edit that `text` comes from.
    draft: str = ""  # Its translation before any correction was made, which no client sees.
    admits: Callable[[str], bool] = bool  # Whether another translation may be offered.
    is_neural: bool = False  # Whether a neural model has drafted it, and not the grammar.
    hints: Sequence[Hint] = ()  # With offsets in `text`.
    estimate: Estimate | None = None  # None if it is confirmed, or has nothing to translate.


@dataclass(frozen=True, slots=True)
class Passage:
    source: str
    pieces: list[Piece]
    spaces: list[str]  # Whitespace and markup: before each piece's translation, and after the last.
    warnings: list[str] = field(default_factory=list)
    frames: Sequence["Passage"] = ()  # Those whose translations are within `spaces`.

    @property
    def confirmed(self) -> Lesson | None:
        """The post-edit that the whole translation comes from."""
        is_whole = len(self.pieces) == 1 and not "".join(self.spaces).strip()
        return self.pieces[0].confirmed if is_whole else None

    def for_learning(self) -> "Passage":
        """Without what only alternatives need: `admits` keeps a neural model's states alive."""
        pieces = [replace(piece, admits=bool) for piece in self.pieces]
        return replace(self, pieces=pieces, frames=())

    def choices(self) -> list[Choice]:
        """Best first. Alternatives differ from the best in one piece each."""
        losses = [
            (piece.kbest.derivations[0].score - derivation.score, (n, rank))
            for n, piece in enumerate(self.pieces)
            if piece.kbest
            for rank, derivation in enumerate(piece.kbest.derivations)
            if rank or piece.confirmed or piece.is_neural
        ]
        return [BEST, *(choice for _, choice in sorted(losses) if choice != BEST)]

    def text(self, choice: Choice | None = None) -> str:
        texts = [piece.text for piece in self.pieces]
        if choice and texts and (kbest := self.pieces[choice[0]].kbest):
            other = fit_particles(kbest.render(choice[1]).text, kbest.target_lang, texts[choice[0]])
            if self.pieces[choice[0]].admits(other):
                texts[choice[0]] = other
        return "".join(_interleave(self.spaces, texts))

    def alternatives(self, count: int) -> list[str]:
        """Distinct texts other than the best."""
        texts = {self.text(): None}
        for choice in self.choices():
            if len(texts) > count:
                break
            texts[self.text(choice)] = None
        return list(texts)[1:]

    def draft(self) -> str:
        """The whole translation before any correction was made in it."""
        return "".join(_interleave(self.spaces, [p.draft or p.text for p in self.pieces]))

    def hints(self) -> list[Hint]:
        """With offsets in the best translation."""
        return [
            replace(hint, span=(offset + hint.span[0], offset + hint.span[1]))
            for piece, offset in zip(self.pieces, self.offsets(), strict=True)
            for hint in piece.hints
        ]

    def expected_edit_rate(self) -> float:
        """The mean of the pieces' rates, by their lengths."""
        pieces = self.pieces + [piece for frame in self.frames for piece in frame.pieces]
        edited = sum(it.estimate.rate * len(it.text) for it in pieces if it.estimate)
        return round(edited / max(sum(len(it.text) for it in pieces), 1), 3)

    def doubtful(self) -> list[Span]:
        """The words that are likeliest to be edited, by their offsets in the best translation."""
        return [
            (offset + start, offset + end)
            for piece, offset in zip(self.pieces, self.offsets(), strict=True)
            for start, end in (piece.estimate.doubtful if piece.estimate else ())
        ]

    def lapses(self) -> list[Lapse]:
        own = [lapse for it in self.pieces if it.estimate for lapse in it.estimate.lapses]
        return own + [lapse for frame in self.frames for lapse in frame.lapses()]

    def offsets(self) -> Iterator[int]:
        """Where each piece's best translation starts."""
        offset = 0
        for space, piece in zip(self.spaces, self.pieces, strict=False):
            yield offset + len(space)
            offset += len(space) + len(piece.text)

    def text_from(self, n: int) -> str:
        """The best translation from piece `n` on."""
        rest = zip(self.pieces[n:], self.spaces[n + 1 :], strict=True)
        return "".join(piece.text + space for piece, space in rest)

    def block_reached(self, prefix: str) -> tuple[int, int, int]:
        """The first and last piece of the block that a typed prefix has reached, and where in the
        prefix that block begins. A block is a run of pieces with no markup between them."""
        first = offset = 0
        for n, space in enumerate(self.spaces):
            if _is_markup(space):
                if (found := prefix.find(markup := space.rstrip(" "), offset)) >= 0:
                    first, offset = n, found + len(markup)
                elif n:
                    return first, n - 1, offset
        return first, len(self.pieces) - 1, offset

    def rest_of_markup(self, n: int, typed: str) -> str:
        """If `typed` stops within the markup before piece `n`, all that remains to be written."""
        space = self.spaces[n]
        done = next(
            (k for k in range(len(space[: len(typed)]), 0, -1) if typed.endswith(space[:k])), 0
        )
        return space[done:] + self.text_from(n) if _is_markup(space[:done]) else ""


def _is_markup(space: str) -> bool:
    return bool(space.strip()) or ("\t" in space and "\n" not in space)


def _interleave(spaces: Sequence[str], texts: Sequence[str]) -> Iterator[str]:
    for space, text in zip(spaces, [*texts, ""], strict=True):
        yield space
        yield text
