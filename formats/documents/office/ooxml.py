"""Word, PowerPoint and Excel files: which parts hold text, and in what order they are read."""

import html
import posixpath
import re
from collections.abc import Iterator, Mapping
from itertools import count
from typing import ClassVar

from redraft.formats.documents.core.elements import elements
from redraft.formats.documents.core.package import Package, resolve
from redraft.formats.documents.core.xml_patches import escape, quote, value_span
from redraft.formats.documents.office.cells import decode, encode
from redraft.formats.documents.office.formulas import NamedTexts
from redraft.formats.documents.office.parts import PartReader
from redraft.formats.documents.office.word import hides
from redraft.formats.documents.segment import Edit, Segment

# The parts that are read, by the kind of relationship that leads to them, and their notes.
_PARTS = {
    **dict.fromkeys(["officeDocument", "slide", "worksheet", "chartsheet", "sharedStrings"], ""),
    **dict.fromkeys(["drawing", "styles", "numbering"], ""),
    **dict.fromkeys(["slideLayout", "slideMaster"], "Slide layout"),
    **dict.fromkeys(["chart", "chartUserShapes"], "Chart"),
    **dict.fromkeys(["diagramData", "diagramDrawing"], "Diagram"),
    **dict.fromkeys(["comments", "threadedComment"], "Comment"),
    **{"header": "Header", "footer": "Footer", "footnotes": "Footnote", "endnotes": "Endnote"},
    "notesSlide": "Speaker notes",
}
_COPIES = ("diagramDrawing", "slideLayout", "slideMaster")
_BOUND = ("core-properties", "extended-properties", "customXml")
# A large sheet is far quicker to search for these than to parse once more.
_FORMULA = re.compile(
    r"[<:](f|formula[12]?|definedName|(?:calculatedColumn|totalsRow)Formula)(?:\s[^<>]*+)?>([^<]++)"
)
_FILTER = re.compile(r"""[<:](?:filter|customFilter)\s[^<>]*?\bval=["']([^"<>]*)["']""")
_SHEET = re.compile(r"""[<:]sheet\s[^<>]*?\bname="([^"]*)""")
_TYPE = "application/vnd.openxmlformats-officedocument."


class _OfficeDocument(Package):
    def _read(self) -> None:
        self._kept = NamedTexts()
        self._hidden: set[str] = set()
        self.peek("_rels/.rels")
        self._kinds = dict(self._related("", set()))
        if "officeDocument" not in self._kinds.values():
            raise self.file.error(f"is not a whole {self.name} file: it lacks its main part")
        self._read_parts()

    def _read_parts(self) -> None:
        # The strings of cells come before the charts that repeat them, and copies come last.
        ranks = {"sharedStrings": -1} | dict.fromkeys(_COPIES, 1)
        for name, kind in sorted(self._kinds.items(), key=lambda part: ranks.get(part[1], 0)):
            if kind in _PARTS:
                part = self.part(name)
                part.note, part.is_copy = _PARTS[kind], kind in _COPIES
                PartReader(part, self.locales, self._kept, self._hidden).read()

    def _named(self, *kinds: str) -> list[str]:
        return [name for name, kind in self._kinds.items() if kind in kinds]

    def _related(self, name: str, seen: set[str]) -> Iterator[tuple[str, str]]:
        """The parts below one, with their kinds, in the order in which it mentions them."""
        folder, base = posixpath.split(name)
        if not self.has(listing := posixpath.join(folder, "_rels", f"{base}.rels")):
            return
        mentions = re.findall(r""":(?:id|dm)=["']([^"']+)""", self.peek(name).text) if name else []
        order = {id: rank for rank, id in enumerate(dict.fromkeys(mentions))}
        links = list(elements(self.peek(listing), {"Relationship"}))
        found = {}
        for link in sorted(links, key=lambda link: order.get(link.get("Id"), len(order))):
            target = resolve(name, link.get("Target"))
            if link.get("TargetMode") != "External" and self.has(target) and target not in seen:
                seen.add(target)
                found[target] = link.get("Type").rpartition("/")[2]
        for target, kind in found.items():
            yield target, kind
            if kind in _PARTS:
                yield from self._related(target, seen)


class WordDocument(_OfficeDocument):
    name = "Word"
    extensions: ClassVar[tuple[str, ...]] = (".docx", ".docm", ".dotx")
    media_type = f"{_TYPE}wordprocessingml.document"

    def _read_parts(self) -> None:
        """On opening, Word fills a bound control, such as a cover's title, from the properties."""
        for styles in map(self.peek, self._named("styles")):
            found = elements(styles, {"style"}) if hides(styles.text) else ()
            self._hidden.update(it.get("styleId") for it in found if hides(styles[it.span]))
        super()._read_parts()
        paths = (
            re.findall(r""":xpath="[^"]*?(\w+)(?:\[1\])?\"""", part.text)
            for part in self._parts.values()
        )
        bound = {name for names in paths for name in names}
        for name in self._named(*_BOUND) if bound else []:
            part = self.part(name)
            for field in elements(part, bound):
                part.mirror(field.inner, field.text, escape)


class PowerPointDocument(_OfficeDocument):
    name = "PowerPoint"
    extensions = (".pptx", ".pptm", ".ppsx", ".potx")
    media_type = f"{_TYPE}presentationml.presentation"


class ExcelDocument(_OfficeDocument):
    """A table names its columns after their headings, and Excel refuses it if the two differ."""

    name = "Excel"
    extensions = (".xlsx", ".xlsm", ".xltx")
    media_type = f"{_TYPE}spreadsheetml.sheet"

    def _read_parts(self) -> None:
        tables = [self.part(name) for name in self._named("table")]
        columns = [(table, list(elements(table, {"tableColumn"}))) for table in tables]
        self._headings = [{decode(node.get("name")) for node in nodes} for _, nodes in columns]
        if tables:  # A heading that a formula names must stay, since formulas do.
            texts = (
                self.peek(name).text for name in self._named("worksheet", "table", "officeDocument")
            )
            named = {
                name for text in texts for name in re.findall(r"\[@?((?>'.|[^][<'])*+)\]", text)
            }
            named = {re.sub("'(.)", r"\1", html.unescape(name)).lower() for name in named}
            self._kept.add(h for row in self._headings for h in row if h.lower() in named)
        self._keep_named()
        super()._read_parts()
        for table, nodes in columns:
            for node in nodes:
                if span := value_span(table, node.start_tag, "name"):
                    table.mirror(span, decode(node.get("name")), _quote_name)

    def _keep_named(self) -> None:
        sheets, is_indirect = [], False
        for part in map(self.peek, self._named("worksheet", "table", "officeDocument")):
            is_indirect |= "INDIRECT(" in part.text
            sheets += [html.unescape(name) for name in _SHEET.findall(part.text)]
            for name, formula in _FORMULA.findall(part.text):
                self._kept.add_formula(html.unescape(formula), is_list=name == "formula1")
            for criterion in _FILTER.findall(part.text):
                self._kept.add_criterion(html.unescape(criterion))
        if is_indirect:  # It may take a sheet's name from a cell, and those names stay.
            self._kept.add(sheets)

    def write(self, edits: Mapping[int, Edit]) -> bytes:
        """Two headings of a table must differ, so a second that reads the same gets a number.

        Each cell that reads as a heading gets the same text, since any of them may be the heading.
        """
        names = {heading: heading for headings in self._headings for heading in headings}
        cells = {
            index: segment.source
            for index, segment in enumerate(self.segments)
            if segment.source in names and self._fills_cell(segment)
        }
        wanted = {
            cells[i]: edits[i].text for i in reversed(cells) if i in edits and edits[i].text.strip()
        }
        for heading in filter(wanted.__contains__, dict.fromkeys(cells.values())):
            text = wanted.pop(heading)
            beside = (other for table in self._headings if heading in table for other in table)
            taken = {names[it].lower() for it in beside if it != heading and it not in wanted}
            numbered = (f"{text} {number}" if number > 1 else text for number in count(1))
            names[heading] = next(name for name in numbered if name.lower() not in taken)
        edits = {**edits, **{index: Edit(names[heading]) for index, heading in cells.items()}}
        return super().write(edits)

    def _fills_cell(self, segment: Segment) -> bool:
        unit, _ = self._place(segment.id)
        return not segment.note and self.units.by_id[unit].plain == segment.source


def _quote_name(name: str) -> str:
    return quote(encode(name).replace("\n", "_x000a_"))
