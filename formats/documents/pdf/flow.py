"""The paragraphs of a whole PDF, which run on across columns and pages."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import regex

from redraft.formats.documents.pdf.blocks import (
    Block,
    blocks_of,
    ends_sentence,
    is_alike,
    is_item,
    is_prose,
)
from redraft.formats.documents.pdf.lines import Letter, Page, Style, styled_runs
from redraft.formats.documents.pdf.order import in_reading_order

_WORD = regex.compile(r"\p{L}+(?:-\p{L}+)*")
_BROKEN = regex.compile(r"(\p{L}+)[-\u2010\u00ad]$")
_UNSPACED = regex.compile(
    r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\u3000-\u303f\uff00-\uffef]"
)
_LEFTWARD = regex.compile(r"[\p{Bidi_Class=R}\p{Bidi_Class=AL}]")
_PAGE_NUMBER = regex.compile(r"\W*\x00\W*\d*|[ivx]+")  # U+0000 takes the number's place.
_NUMBER = regex.compile(r"\b\d{1,4}\b")
_SKIPPED = 6  # Notes and captions that may stand between two parts of a paragraph.


class Paragraph(NamedTuple):
    runs: list[tuple[str, Style]]
    size: float


def paragraphs_of(pages: Sequence[Page]) -> list[Paragraph]:
    blocks = _joined(_without_margins([_blocks(page) for page in pages]))
    words = {word.lower() for block in blocks for word in _WORD.findall(block.text)}
    return [Paragraph(styled_runs(_letters(block, words)), block.size) for block in blocks]


def runs_leftward(text: str) -> bool:
    return 2 * len(_LEFTWARD.findall(text)) > sum(map(str.isalpha, text))


def _blocks(page: Page) -> list[Block]:
    leftward = runs_leftward("".join(line.text for line in page.lines))
    directions = Counter(line.turns for line in page.lines).most_common()
    each = (blocks_of([it for it in page.lines if it.turns == turns]) for turns, _ in directions)
    return [block for blocks in each for block in in_reading_order(blocks, leftward=leftward)]


def _without_margins(pages: Sequence[list[Block]]) -> Iterator[tuple[Block, bool]]:
    """Each block, and whether it stands in a margin.

    A running head is kept only where it first stands, and a page's number is left out.
    """
    margins = [_margins(blocks) for blocks in pages]
    offsets = Counter(
        offset
        for index, blocks in enumerate(margins)
        for offset in {int(n) - index for it in blocks for n in _NUMBER.findall(it.text)}
    )
    first = next((offset for offset, times in offsets.most_common(1) if times > 1), 1)
    seen = set()
    for number, (blocks, outer) in enumerate(zip(pages, margins, strict=True), first):
        for block in blocks:
            if not any(block is it for it in outer):
                yield block, False
                continue
            text = regex.sub(rf"\b{number}\b", "\0", block.text, count=1)
            if not _PAGE_NUMBER.fullmatch(text) and (text, round(block.top / 10)) not in seen:
                seen.add((text, round(block.top / 10)))
                yield block, not block.text[0].islower()


def _margins(blocks: list[Block]) -> list[Block]:
    """The single lines at the very top and bottom that stand apart, and are no headings."""
    if len(blocks) < 2:
        return []
    sizes = Counter[float]()
    for block in blocks:
        sizes[block.size] += len(block.text)
    usual = sizes.most_common(1)[0][0]
    found = []
    for ends in ([(it.top, it.bottom) for it in blocks], [(-it.bottom, -it.top) for it in blocks]):
        edge = min(start for start, _ in ends) + usual
        inner = min((start for start, _ in ends if start >= edge), default=edge)
        found += [
            block
            for block, (start, end) in zip(blocks, ends, strict=True)
            if start < edge
            and inner - end > usual
            and len(block.lines) == 1
            and block.size < 1.2 * usual
        ]
    return found


def _joined(blocks: Iterator[tuple[Block, bool]]) -> list[Block]:
    joined: list[Block] = []
    flowing: list[Block] = []
    for block, in_margin in blocks:
        earlier = (it for it in reversed(flowing[-_SKIPPED:]) if it.size >= 0.94 * block.size)
        if not in_margin and (before := next(earlier, None)) and _runs_on(before, block):
            before.lines += block.lines
        else:
            joined.append(block)
            flowing += [block] * (not in_margin)
    return joined


def _runs_on(before: Block, block: Block) -> bool:
    """From the foot of one column or page to the head of the next."""
    last, first = before.lines[-1], block.lines[0]
    if ends_sentence(last) or is_item(first) or not (is_prose(last) and is_alike(last, first)):
        return False
    widest = max(line.right - line.left for line in (*before.lines[-3:], first))
    is_full = len(before.lines) > 1 and last.right - last.left > 0.85 * widest
    return first.text[0].islower() or (
        is_full and first.bottom < before.lines[-2].bottom and is_prose(first)
    )


def _letters(block: Block, words: set[str]) -> list[Letter]:
    letters = list(block.lines[0].letters)
    for upper, lower in pairwise(block.lines):
        broken, rest = _BROKEN.search(upper.text), _WORD.match(lower.text)
        if (
            broken
            and rest
            and (letters[-1].text == "\u00ad" or _is_one_word(broken[1], rest[0], words))
        ):
            letters.pop()
        elif not (broken or (_UNSPACED.match(upper.text[-1]) and _UNSPACED.match(lower.text))):
            style = Style(*map(min, letters[-1].style, lower.letters[0].style))
            letters.append(letters[-1]._replace(text=" ", style=style))
        letters += lower.letters
    if regex.match(r"\p{Private_Use}", letters[0].text):  # A bullet from a font of symbols.
        letters[0] = letters[0]._replace(text="•")
    return letters


def _is_one_word(start: str, rest: str, words: set[str]) -> bool:
    """Whether a hyphen is only there for the line's end. The document's other words tell."""
    if (start + rest).lower() in words:
        return True
    is_compound = f"{start}-{rest}".lower() in words or "-" in rest
    return rest[0].islower() and not (is_compound or start.isupper())
