"""The paragraphs of one page."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import regex

from redraft.formats.documents.pdf.lines import MARKER, Line

_LEADING = 1.2  # In font sizes, where a page has too few lines to tell its own.
_PROSE = 15  # Font sizes. A narrower line may be a table's cell.
_END = regex.compile(r"[\p{Sentence_Terminal}:][\p{Pe}\p{Pf}\p{Pi}\"'\d]*$")
_FIRST_WORD = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]|\S+")


@dataclass(slots=True)
class Block:
    lines: list[Line]

    @property
    def left(self) -> float:
        return min(line.left for line in self.lines)

    @property
    def right(self) -> float:
        return max(line.right for line in self.lines)

    @property
    def top(self) -> float:
        return self.lines[0].bottom - self.size

    @property
    def bottom(self) -> float:
        return self.lines[-1].bottom

    @property
    def size(self) -> float:
        return self.lines[0].size

    @property
    def text(self) -> str:
        return " ".join(line.text for line in self.lines)


def ends_sentence(line: Line) -> bool:
    return bool(_END.search(line.text))


def is_item(line: Line) -> bool:
    """Whether it starts with a list's bullet or number."""
    word = line.text.split()[0]
    return bool(MARKER.fullmatch(word)) and not word.isdigit()


def is_prose(line: Line) -> bool:
    return line.right - line.left > _PROSE * line.size


def is_alike(one: Line, other: Line) -> bool:
    """A heading may differ from its text only by being bold."""
    bold = [all(letter.style.bold for letter in line.letters) for line in (one, other)]
    meets_bold = one.letters[-1].style.bold and other.letters[0].style.bold
    return abs(one.size - other.size) < 0.06 * one.size and (bold[0] == bold[1] or meets_bold)


def blocks_of(lines: Sequence[Line]) -> list[Block]:
    """The lines must run in one direction."""
    lines = sorted(lines, key=lambda line: (line.bottom, line.left))
    above = [_above(lines, at) for at in range(len(lines))]
    steps = Counter(
        round((line.bottom - lines[at].bottom) / line.size, 1)
        for line, at in zip(lines, above, strict=True)
        if at is not None and is_prose(lines[at]) and not ends_sentence(lines[at])
    )
    leading = max([_LEADING, *(step for step, _ in steps.most_common(1))])
    stacks: list[list[Line]] = []
    ending_in: dict[int, list[Line]] = {}
    for index, (line, at) in enumerate(zip(lines, above, strict=True)):
        if at is not None and at in ending_in and _follows(lines[at], line, leading):
            ending_in[index] = ending_in.pop(at)
        else:
            stacks.append(ending_in.setdefault(index, []))
        ending_in[index].append(line)
    return [Block(paragraph) for stack in stacks for paragraph in _paragraphs(stack)]


def _above(lines: Sequence[Line], index: int) -> int | None:
    line = lines[index]
    for at in range(index - 1, -1, -1):
        other = lines[at]
        if (step := line.bottom - other.bottom) > 2.6 * line.size:
            break
        if step > line.size / 2 and other.left < line.right and line.left < other.right:
            return at
    return None


def _follows(upper: Line, lower: Line, leading: float) -> bool:
    """A table is drawn row by row, so another cell comes between two short ones of a column."""
    is_close = lower.bottom - upper.bottom < (leading + 0.2) * lower.size
    return (
        is_close and is_alike(upper, lower) and (lower.drawn == upper.drawn + 1 or is_prose(upper))
    )


def _paragraphs(stack: list[Line]) -> Iterator[list[Line]]:
    """Evenly spaced lines are parted where one ends early, or the next is indented or an item."""
    whole, paragraph = Block(stack), [stack[0]]
    width = whole.right - whole.left
    for upper, lower in pairwise(stack):
        is_indented = len(paragraph) > 1 and lower.left > upper.left + 0.7 * lower.size
        if (
            _ends_early(upper, lower, width)
            or (is_indented and ends_sentence(upper))
            or (is_item(lower) and (ends_sentence(upper) or is_item(paragraph[0])))
        ):
            yield paragraph
            paragraph = []
        paragraph.append(lower)
    yield paragraph


def _ends_early(upper: Line, lower: Line, width: float) -> bool:
    """Whether the next line's first word would have fitted on it."""
    word = next(_FIRST_WORD.finditer(lower.text))[0]
    needed = (lower.right - lower.left) * (len(word) + 1) / len(lower.text) + lower.size
    spare = width - (upper.right - upper.left) - max(upper.left - lower.left, 0)
    if ends_sentence(upper):
        return spare > needed + lower.size
    return spare > max(needed, width / 5) and not lower.text[0].islower()
