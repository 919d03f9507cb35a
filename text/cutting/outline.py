"""Cuts a text into the pieces that are translated alone, and the skeleton that is kept."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain, count, pairwise

import regex

from redraft.text.cutting.blocks import split_blocks
from redraft.text.cutting.sentences import split_clauses, split_lines, split_sentences
from redraft.text.cutting.wrapping import split_unwrapped
from redraft.text.tokens.messages import outer_messages
from redraft.text.tokens.token import Span, Token
from redraft.text.tokens.tokenizer import find_apostrophe, tokenize

# Making a piece's grammar holds the workspace's lock, so a run-on sentence is cut.
_LONGEST_PIECE = 150  # Tokens.
# Words, numbers, and the letters of scripts whose words may be a letter or two long.
_LANGUAGE = regex.compile(r"[\p{L}\p{M}]{3,}|\d[\d.,]+\d|(?![\0-\u08ff])\p{L}")
_STAND_IN = regex.compile(r"\{_\d+\}")

Splitter = Callable[[str, str], list[Span]]


@dataclass(frozen=True, slots=True)
class Frame:
    """The sentence around messages: `Delete {_1}?` for `Delete {n, plural, ...}?`."""

    text: str
    stand_in: str  # The placeholder that takes each message's place.
    spans: list[Span]  # What stands before, between and after the messages.


class Outline:
    """From coarse to fine: lines, blocks, sentences, the branches of a message, clauses.

    A part for which `is_confirmed` holds is cut no further. Between the `spans` of the pieces lie
    whitespace, markup, the syntax of messages, and the words of the `frames`.
    """

    def __init__(
        self, text: str, lang: str, is_confirmed: Callable[[str], bool] = lambda _: False
    ) -> None:
        self.text, self.lang, self._is_confirmed = text, lang, is_confirmed
        self.apostrophe = find_apostrophe(text, lang)  # One sentence's escape holds for all.
        self.frames: list[Frame] = []
        self.spans = list(self._cut(0, len(text), self._splitters(in_branch=False)))

    def skeleton(self, spans: Sequence[Span], frames: Sequence[str]) -> list[str]:
        """What stands before, between and after `spans`, given the translations of the frames."""
        edits: list[tuple[Span, str | None]] = [(span, None) for span in spans]
        for frame, translation in zip(self.frames, frames, strict=True):
            if len(parts := translation.split(frame.stand_in)) == len(frame.spans):
                edits += zip(frame.spans, parts, strict=True)
        gaps: list[list[str]] = [[]]
        position = 0
        for (start, end), replacement in sorted(edits, key=lambda edit: edit[0]):
            gaps[-1] += self.text[position:start], replacement or ""
            if replacement is None:
                gaps.append([])
            position = end
        gaps[-1].append(self.text[position:])
        return ["".join(gap) for gap in gaps]

    def _splitters(self, *, in_branch: bool) -> list[Splitter]:
        blocks = partial(split_blocks, in_branch=in_branch)
        return [self._split_lines, blocks, partial(split_sentences, wrapped=True)]

    def _cut(self, start: int, end: int, splitters: Sequence[Splitter]) -> Iterator[Span]:
        part = self.text[start:end]
        if self._is_confirmed(part):
            yield start, end
            return
        for done, split in enumerate(splitters, 1):
            if (spans := split(part, self.lang)) != [(0, len(part))]:
                for a, b in spans:
                    yield from self._cut(start + a, start + b, splitters[done:])
                return
        if "{" in part and (messages := outer_messages(tokenize(part, self.lang))):
            self.frames.append(_frame(part, start, messages))
            splitters = self._splitters(in_branch=True)
            for left, right in chain.from_iterable(map(pairwise, messages)):
                yield from self._cut(start + left.end, start + right.start, splitters)
            return
        clauses = split_clauses(part, self.lang, _LONGEST_PIECE)
        for a, b in clauses:
            if len(clauses) == 1 or not _is_noise(part[a:b]):
                yield start + a, start + b

    def _split_lines(self, text: str, lang: str) -> list[Span]:
        """What looks like a wrapped sentence is none if one of its lines is confirmed."""
        spans = []
        for start, end in split_unwrapped(text, lang):
            lines = [(start + a, start + b) for a, b in split_lines(text[start:end], lang)]
            is_list = len(lines) > 1 and any(self._is_confirmed(text[a:b]) for a, b in lines)
            spans += lines if is_list else [(start, end)]
        return spans


def _frame(sentence: str, offset: int, messages: Sequence[Sequence[Token]]) -> Frame:
    starts = [0, *(message[-1].end for message in messages)]
    ends = [*(message[0].start for message in messages), len(sentence)]
    around = list(zip(starts, ends, strict=True))
    taken = set(_STAND_IN.findall(sentence))
    stand_in = next(name for n in count(1) if (name := f"{{_{n}}}") not in taken)
    text = stand_in.join(sentence[a:b] for a, b in around)
    return Frame(text, stand_in, [(offset + a, offset + b) for a, b in around])


def _is_noise(clause: str) -> bool:
    """Whether it is mostly stray letters and marks. They would cost many times what prose does."""
    return 4 * sum(map(len, _LANGUAGE.findall(clause))) < len(clause)
