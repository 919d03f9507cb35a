"""The lines of text on each page of a PDF."""

import io
import logging
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from typing import NamedTuple
from unicodedata import bidirectional, normalize

from pdfminer.converter import PDFPageAggregator
from pdfminer.layout import LTChar, LTContainer, LTImage, LTItem, LTPage
from pdfminer.pdfdocument import PDFEncryptionError
from pdfminer.pdfinterp import PDFPageInterpreter, PDFResourceManager
from pdfminer.pdfpage import PDFPage

from redraft.formats.file import File
from redraft.text.pacing import checkpoint

UNKNOWN = "\ufffd"  # Stands for a letter whose font does not say what it is.
# In font sizes: the gap that parts two words, and that which parts two columns or cells.
_WORD_GAP, _COLUMN_GAP = 0.15, 1.2
_SHAPED = re.compile(
    "[\ufb00-\ufdff\ufe70-\ufefc]"
)  # Ligatures, and letters in one of their shapes.
_ACCENTS = dict(
    zip(
        "`´ˆ˜¯˘˙¨˚˝ˇ¸",
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327",
        strict=True,
    )
)
MARKER = re.compile(r"[•◦▪■●○‣∙·*–\-\ue000-\uf8ff]|\(?(?:\d{1,2}(?:\.\d{1,2})*\.?|[a-z][.)])\)?")

logging.getLogger("pdfminer").setLevel(logging.ERROR)  # It remarks on every odd colour and font.


class Style(NamedTuple):
    bold: bool = False
    italic: bool = False
    raised: bool = False


class Letter(NamedTuple):
    """Its box is turned so that its text runs from left to right, and heights grow downwards."""

    text: str
    style: Style
    turns: int  # Quarters of a circle.
    left: float
    right: float
    top: float
    bottom: float

    @property
    def size(self) -> float:
        return self.bottom - self.top


@dataclass(slots=True)
class Line:
    """What stands on one baseline within one column or cell."""

    letters: list[Letter]
    drawn: int  # Its place in the order in which the page is drawn.
    turns: int = field(init=False)
    size: float = field(init=False)
    left: float = field(init=False)
    right: float = field(init=False)
    bottom: float = field(init=False)

    def __post_init__(self) -> None:
        usual = Counter((round(it.size, 1), round(it.bottom, 1)) for it in self.letters)
        (self.size, self.bottom), _ = usual.most_common(1)[0]
        self.left = min(it.left for it in self.letters)
        self.right = max(it.right for it in self.letters)
        self.turns = self.letters[0].turns
        self.letters = _as_read([self._styled(it) for it in _spaced(self.letters)])

    @property
    def text(self) -> str:
        return "".join(letter.text for letter in self.letters)

    def _styled(self, letter: Letter) -> Letter:
        if letter.size < 0.85 * self.size and letter.bottom < self.bottom - 0.2 * self.size:
            return letter._replace(style=letter.style._replace(raised=True))
        return letter


class Page(NamedTuple):
    lines: list[Line]
    is_picture: bool  # Whether pictures cover most of it.


def read_pages(file: File) -> Iterator[Page]:
    for layout in _layouts(file):
        checkpoint()
        items = list(_leaves(layout))
        covered = sum(it.width * it.height for it in items if isinstance(it, LTImage))
        letters = [_letter(it) for it in items if isinstance(it, LTChar) and it.get_text().strip()]
        lines = [Line(run, drawn) for drawn, run in enumerate(_runs(letters))]
        yield Page(lines, covered > layout.width * layout.height / 2)


def _layouts(file: File) -> Iterator[LTPage]:
    data, resources = file.read(), PDFResourceManager()
    if b"%PDF" not in data[:1024]:
        raise file.error("is no PDF file")
    device = PDFPageAggregator(resources)
    interpreter = PDFPageInterpreter(resources, device)
    try:
        for page in PDFPage.get_pages(io.BytesIO(data)):
            interpreter.process_page(page)
            yield device.get_result()
    except PDFEncryptionError:
        raise file.error("has a password; ask for a copy without one") from None
    except Exception as error:  # A damaged file makes the library raise errors of any kind.
        raise file.error(f"is a damaged PDF file: {error or type(error).__name__}") from None


def _leaves(item: LTItem) -> Iterator[LTItem]:
    if isinstance(item, LTContainer):
        for child in item:
            yield from _leaves(child)
    else:
        yield item


def _letter(char: LTChar) -> Letter:
    x, y = char.matrix[:2]
    is_vertical = char.adv < 0  # A font that is written downwards advances so.
    turns = 3 if is_vertical else (0 if x > 0 else 2) if abs(x) >= abs(y) else (1 if y > 0 else 3)
    left, right, top, bottom = char.x0, char.x1, -char.y1, -char.y0
    for _ in range(turns):
        left, right, top, bottom = -bottom, -top, left, right
    text = re.sub(r"\(cid:\d+\)|[\x00-\x1f\ud800-\udfff\ufffe\uffff]", UNKNOWN, char.get_text())
    font = str(char.fontname).lower()
    style = Style(bool(re.search("bold|black|cmbx", font)), bool(re.search("ital|obli|cmti", font)))
    text = _SHAPED.sub(lambda shape: normalize("NFKC", shape[0]), text)
    return Letter(text, style, turns, left, right, top, bottom)


def _runs(letters: Sequence[Letter]) -> Iterator[list[Letter]]:
    """Letters are nearly always drawn line by line, whatever the order of the lines."""
    rows: list[list[Letter]] = []
    for letter in letters:
        last = rows[-1][-1] if rows else None
        if last and last.turns == letter.turns and _share_a_line(last, letter):
            rows[-1].append(letter)
        else:
            rows.append([letter])
    for row in rows:
        row.sort(key=lambda letter: letter.left + letter.right)
        gaps = [after.left - before.right for before, after in pairwise(row)]
        size, start = max(letter.size for letter in row), 0
        spaces = sorted(gap for gap in gaps if gap > _WORD_GAP * size)
        # A justified line has wide spaces, but they are all alike.
        usual = min(spaces[len(spaces) // 2], 2 * size) if len(spaces) > 3 else 0
        for end, gap in enumerate(gaps, 1):
            if gap > max(_COLUMN_GAP * size, 1.5 * usual):
                is_marker = gap < 4 * size and MARKER.fullmatch(
                    "".join(it.text for it in row[start:end])
                )
                if not is_marker:
                    yield row[start:end]
                    start = end
        yield row[start:]


def _share_a_line(one: Letter, other: Letter) -> bool:
    overlap = min(one.bottom, other.bottom) - max(one.top, other.top)
    return overlap > 0.4 * min(one.size, other.size)


def _spaced(letters: Sequence[Letter]) -> Iterator[Letter]:
    """With spaces where there are gaps, and as one letter where two are drawn in one place."""
    last = letters[0]
    for letter in letters[1:]:
        overlap = last.right - letter.left
        is_upon = overlap > 0.6 * min(last.right - last.left, letter.right - letter.left) > 0
        accent, base = (last, letter) if last.text in _ACCENTS else (letter, last)
        if is_upon and accent.text in _ACCENTS:  # TeX draws them so.
            last = base._replace(text=normalize("NFC", base.text + _ACCENTS[accent.text]))
        elif not (is_upon and letter.text == last.text):  # That is a way to make it bold.
            yield last
            if -overlap > _WORD_GAP * max(last.size, letter.size):
                style = Style(*map(min, last.style, letter.style))
                yield max(last, letter, key=lambda it: it.size)._replace(text=" ", style=style)
            last = letter
    yield last


def _as_read(letters: list[Letter]) -> list[Letter]:
    """From the order on the page to that of reading, which differs where text runs leftwards."""
    kinds = [bidirectional(letter.text[0]) for letter in letters]
    leftward = sum(kind in ("R", "AL") for kind in kinds)
    if not leftward:
        return letters
    is_leftward = leftward > kinds.count("L")
    marks = "".join(
        "R" if k in ("R", "AL") else "L" if k == "L" else "N" if k in ("EN", "AN") else "."
        for k in kinds
    )
    if is_leftward:
        letters, marks = letters[::-1], marks[::-1]
    against = r"L[^R]*[LN]|N+(?:\.N+)*(?:[^R]*L)?" if is_leftward else r"R[^L]*R"
    for found in re.finditer(against, marks):
        letters[found.start() : found.end()] = letters[found.start() : found.end()][::-1]
    return letters


def styled_runs(letters: Sequence[Letter]) -> list[tuple[str, Style]]:
    grouped = groupby(letters, lambda letter: letter.style)
    return [("".join(letter.text for letter in run), style) for style, run in grouped]
