"""A Word table of sources and translations, in which a client's reviewer needs no other tool.

The reviewer may type over a translation, track changes, add Word's comments or write in the last
column. A row is known again by the code under its number, so rows may be sorted or deleted.
"""

import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from copy import deepcopy
from typing import NamedTuple

from docx.enum.section import WD_ORIENT
from docx.oxml.ns import qn
from docx.oxml.parser import OxmlElement
from docx.shared import Cm, Pt, RGBColor
from docx.table import _Cell

from redraft.formats.archive import Archive
from redraft.formats.documents.core.tagging import TAG
from redraft.formats.documents.office.new_word import new_document, turn
from redraft.formats.file import File
from redraft.formats.limits import counted
from redraft.formats.xml import UNWRITABLE, Element, load, local_name
from redraft.language.tags import cldr_locale, hyphenated

MEDIA_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"
_COLUMNS = {
    "No.": 2.2,
    "Source": 9.5,
    "Translation": 9.5,
    "Comment": 4.5,
}  # With their widths in cm.
_ADVICE = (
    "Correct the translations, with or without tracked changes, and comment as you like. "
    "Marks such as ‹1› and ‹/1› stand for formatting: keep them, around the same words."
)
_MARK = re.compile(r"(‹/?\d+/?›)")
_CODE = re.compile(r"#(\S+)")
_GREY = RGBColor(0x70, 0x70, 0x70)
_CHARACTERS = {
    "tab": "\t",
    "br": "\n",
    "cr": "\n",
    "noBreakHyphen": "\u2011",
    "softHyphen": "\u00ad",
}
_GONE = {"del", "moveFrom", "pPr", "rPr", "drawing", "pict", "AlternateContent"}


class Row(NamedTuple):
    code: str
    source: str  # Both texts have marks for their tags.
    target: str


class Comment(NamedTuple):
    author: str
    text: str


class ReviewedRow(NamedTuple):
    code: str
    target: str  # With all tracked changes accepted.
    editor: str  # Who made the last of those, if any.
    comments: list[Comment]


def with_marks(text: str) -> str:
    """A segment's text as the table shows it: `<g id="1">` is `‹1›`, and its end `‹/1›`."""
    return "".join(mark for mark, _ in _marked(UNWRITABLE.sub("", re.sub(r"\r\n?", "\n", text))))


def with_tags(shown: str, *originals: str) -> str:
    """The reverse, for the tags that the `originals` have."""
    tags = {mark: part for text in originals for mark, part in _marked(text) if mark != part}
    return "".join(tags.get(part, part) for part in _MARK.split(shown))


def marks_in(shown: str) -> Counter[str]:
    return Counter(_MARK.findall(shown))


def _marked(text: str) -> Iterator[tuple[str, str]]:
    """Each part as it is shown, and as it is."""
    opened = []
    for index, part in enumerate(TAG.split(text)):
        if index % 2 and not part.startswith("</"):
            number = part.split('"')[1]
            opened += [number] * part.startswith("<g")
            yield (f"‹{number}›" if part.startswith("<g") else f"‹{number}/›"), part
        else:
            yield (f"‹/{opened.pop()}›" if index % 2 and opened else part), part


def write_table(title: str, languages: tuple[str, str], rows: Iterable[Row]) -> bytes:
    document = new_document()
    page = document.sections[0]
    page.orientation, page.page_width, page.page_height = WD_ORIENT.LANDSCAPE, Cm(29.7), Cm(21)
    page.left_margin = page.right_margin = Cm(2)
    document.add_heading(UNWRITABLE.sub("", title), 1)
    document.add_paragraph(_ADVICE)
    table = document.add_table(1, len(_COLUMNS), "Table Grid")
    table.autofit = False
    for column, cell, (heading, width) in zip(
        table.columns, table.rows[0].cells, _COLUMNS.items(), strict=True
    ):
        column.width = cell.width = Cm(width)
        cell.paragraphs[0].add_run(heading).bold = True
    table.rows[0]._tr.get_or_add_trPr().append(OxmlElement("w:tblHeader"))  # On every page.
    blank = table.add_row()._tr
    for number, row in enumerate(counted(rows, title), 1):
        blank.addprevious(new := deepcopy(blank))
        first, source, target, _ = (_Cell(it, table) for it in new.tc_lst)
        first.paragraphs[0].add_run(f"{number}\n")
        code = first.paragraphs[0].add_run(f"#{row.code}").font
        code.size, code.color.rgb, code.no_proof = Pt(5), _GREY, True
        _fill(source, row.source, languages[0])
        _fill(target, row.target, languages[1])
    table._tbl.remove(blank)
    document.save(written := io.BytesIO())
    return written.getvalue()


def _fill(cell: _Cell, text: str, lang: str) -> None:
    paragraph, leftward = cell.paragraphs[0], cldr_locale(lang).text_direction == "rtl"
    if leftward:
        turn(paragraph)
    for index, part in enumerate(_MARK.split(text)):
        run = paragraph.add_run(part)
        if index % 2:
            run.font.color.rgb = _GREY
        else:  # Word's spelling check goes by this.
            run.font.rtl = leftward or None
            named = dict.fromkeys(map(qn, ("w:val", "w:eastAsia", "w:bidi")), hyphenated(lang))
            run.element.get_or_add_rPr().append(OxmlElement("w:lang", named))


def read_table(file: File) -> list[ReviewedRow]:
    archive = Archive(file, "Word file")
    body, comments = load(archive.part("word/document.xml")), dict(_comments(archive))
    rows = []
    for row in counted(body.iter("{*}tr"), file.name):
        cells = [cell for cell in row.iter("{*}tc") if next(cell.iterancestors("{*}tr")) is row]
        if not cells or not (code := _CODE.search(_text(cells[0]))):
            continue
        if len(cells) not in (3, 4):
            number = _text(cells[0]).partition("#")[0].strip()
            raise file.error(f"row {number} has {len(cells)} cells: undo what changed its columns")
        ids = dict.fromkeys(_get(it, "id") for it in row.iter("{*}commentReference"))
        remarks = [comments[id] for id in ids if id in comments]
        remarks += [Comment(_editor(it), text) for it in cells[3:] if (text := _text(it).strip())]
        rows.append(ReviewedRow(code[1], _text(cells[2]), _editor(cells[2]), remarks))
    if not rows:
        raise file.error("is no table for review: download one from the document, and use that")
    return rows


def _comments(archive: Archive) -> Iterator[tuple[str, Comment]]:
    if archive.has(name := "word/comments.xml"):
        for comment in load(archive.part(name)).iter("{*}comment"):
            if text := _text(comment).strip():
                yield _get(comment, "id"), Comment(_get(comment, "author"), text)


def _text(container: Element) -> str:
    """A paragraph whose end is deleted runs on into the next."""
    parts = []
    for paragraph in container.iter("{*}p"):
        is_joined = paragraph.find("{*}pPr/{*}rPr/{*}del") is not None
        parts += [*_pieces(paragraph), "" if is_joined else "\n"]
    return "".join(parts[:-1])


def _pieces(element: Element) -> Iterator[str]:
    for child in element:
        if (name := local_name(child)) == "t":
            yield child.text or ""
        elif name in _CHARACTERS:
            yield _CHARACTERS[name]
        elif name not in _GONE:
            yield from _pieces(child)


def _editor(cell: Element) -> str:
    changes = cell.iter("{*}ins", "{*}del", "{*}moveTo")
    return max(((_get(it, "date"), _get(it, "author")) for it in changes), default=("", ""))[1]


def _get(element: Element, name: str) -> str:
    """An attribute in the element's own namespace."""
    return element.get(f"{str(element.tag).rpartition('}')[0]}}}{name}", "")
