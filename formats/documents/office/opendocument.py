"""OpenDocument's texts, presentations and spreadsheets, which all have the same paragraphs."""

import html
import re
from collections.abc import Iterator, Sequence
from functools import partial

from redraft.formats.documents.core.elements import Node, elements
from redraft.formats.documents.core.package import Package
from redraft.formats.documents.core.runs import (
    BREAK,
    MARK,
    Code,
    Run,
    Span,
    Tag,
    nest,
    plain_text,
    spelled,
    within,
)
from redraft.formats.documents.core.skeleton import Skeleton
from redraft.formats.documents.core.xml_patches import add_attribute, escape, quote, value_span
from redraft.formats.documents.office.formulas import NamedTexts
from redraft.formats.documents.office.opendocument_styles import TextStyles

_NAMES = {"p", "h", "title", "desc", "style", "default-style", "page-layout-properties"}
_COPIES = {"bookmark-ref", "reference-ref", "drop-down", "label"}
_COPIES |= {"alphabetical-index-mark", "alphabetical-index-mark-start", "toc-mark"}
_NAMES |= {"index-title-template", *_COPIES}
_FILTERS = {"filter-condition", "filter-set-item"}
_FORMULA = re.compile(r""":(?:formula|condition|expression)=("[^"]*+"|'[^']*+')""")
_NOTES = {"note-body": "Footnote", "annotation": "Comment", "notes": "Speaker notes"}
_NOTES |= {"header": "Header", "footer": "Footer", "chart": "Chart"}
_MARKS = {"note": "footnote", "annotation": "comment", "frame": "image"}
_RANGE = re.compile(r"(.+)-(start|end)")
_TYPE = "application/vnd.oasis.opendocument."


class _OpenDocument(Package):
    def _read(self) -> None:
        if "encryption-data" in self.peek("META-INF/manifest.xml").text:
            raise self.file.error("has a password; save it without one")
        objects = sorted(map(str.lower, self.archive.ending("/content.xml")))
        for name in ["content.xml", *objects, *filter(self.has, ["styles.xml"])]:
            part = self.part(name)
            part.is_copy = name != "content.xml"
            if not part.text.strip():
                continue
            styles, kept = TextStyles(part, self.locales), _named_texts(part)
            for found in elements(part, _NAMES):
                for node in found.walk():
                    if node.name in _NAMES:
                        _read_node(part, styles, node, kept)
            part.add_copies()


class OpenTextDocument(_OpenDocument):
    name = "OpenDocument text"
    extensions = (".odt", ".ott")
    media_type = f"{_TYPE}text"


class OpenPresentationDocument(_OpenDocument):
    name = "OpenDocument presentation"
    extensions = (".odp", ".otp")
    media_type = f"{_TYPE}presentation"


class OpenSpreadsheetDocument(_OpenDocument):
    name = "OpenDocument spreadsheet"
    extensions = (".ods", ".ots")
    media_type = f"{_TYPE}spreadsheet"


def _named_texts(part: Skeleton) -> NamedTexts:
    named = NamedTexts()
    for formula in _FORMULA.findall(part.text):
        named.add_formula(html.unescape(formula[1:-1]))
    for condition in elements(part, _FILTERS) if ":filter-" in part.text else ():
        named.add_criterion(condition.get("value"))
    return named


def _read_node(part: Skeleton, styles: TextStyles, node: Node, kept: NamedTexts) -> None:
    around = list(node.ancestors())
    if any(ancestor.name == "tracked-changes" for ancestor in around):
        return
    if node.name in ("title", "desc"):
        if node.prefix == "svg:":
            part.add_string(node.inner, node.text, escape, note="Description of a picture")
    elif node.name == "index-title-template":  # Updating an index takes its title from here.
        part.add_string(node.inner, node.text, escape, note="Title of an index")
    elif node.name in _COPIES:
        part.add_later(partial(_add_copy, part, node))
    elif node.name not in ("p", "h"):
        styles.read(node)
    elif around[0].name == "table-cell" and node.text in kept:
        part.keep(plain_text(_runs(node, styles)))
    elif not _is_computed(around[0]) and not _is_prompt(around):
        note = next((_NOTES[ancestor.name] for ancestor in around if ancestor.name in _NOTES), "")
        write = partial(_write, part, node.prefix)
        part.add(node.inner, _runs(node, styles), write, note=note)
        # Where a cell has this attribute, it is shown in place of the paragraph.
        if value := value_span(part, around[0].start_tag, "office:string-value"):
            part.mirror(value, around[0].get("string-value"), quote)


def _add_copy(part: Skeleton, node: Node) -> None:
    """What a reference shows, an entry of the index, or a choice in a list."""
    if node.get("reference-format") == "text" or node.name == "drop-down":
        if not node.children():
            part.add_string(node.inner, node.text, escape, note="Reference")
        elif isinstance(shown := node.content[-1], str):
            part.add_string(Span(node.children()[-1].end, node.inner_end), shown, escape)
    for name in ("string-value", "key1", "key2", "value"):
        add_attribute(part, node, f"text:{name}", "Entry of an index or a list")


def _is_computed(cell: Node) -> bool:
    """Whether a paragraph only shows the result of a formula, or a formatted number."""
    return bool(cell.get("formula")) or cell.get("value-type") not in ("", "string")


def _is_prompt(around: Sequence[Node]) -> bool:
    """A master's placeholder says where to click, and no slide shows that."""
    on_master = any(node.name == "master-page" for node in around)
    return on_master and any(node.get("class") in ("title", "outline", "notes") for node in around)


def _runs(parent: Node, styles: TextStyles) -> list[Run]:
    return nest([item for child in parent.content for item in _items(child, styles)])


def _items(node: Node | str, styles: TextStyles) -> Iterator[Run | Tag]:
    if isinstance(node, str):
        yield Run(re.sub(r"[ \t\r\n]+", " ", node))
    elif node.name == "s":
        count = node.get("c")
        yield spelled(" " * min(int(count) if count.isdecimal() else 1, 80) or " ", node.span)
    elif node.name in ("tab", "line-break"):
        yield Run(Code((node.span,), look="⇥" if node.name == "tab" else "↵", reads=BREAK))
    elif node.name == "ruby" and (base := node.find("ruby-base")) and base.text:
        yield spelled(base.text, node.span)  # Its reading goes with the source's characters.
    elif node.name == "span" and styles.hides(node):
        yield Run(Code((node.span,), look="hidden", reads=MARK))
    elif node.name == "span" and node.content:
        style, runs = styles.of(node), _runs(node, styles)
        yield from within(style, runs) if style else runs
    elif node.name in ("a", "meta") and node.content and node.prefix != "draw:":
        pair = Code((node.start_tag,), (node.end_tag,), "link" * (node.name == "a"))
        yield from within(pair, _runs(node, styles))
    elif limit := _RANGE.fullmatch(node.name):
        name = limit[1] + (node.get("name") or node.get("change-id") or node.get("id"))
        yield Tag(name, limit[2] == "start", Code((node.span,)))
    elif node.name == "soft-page-break":  # The program works these out anew.
        return
    elif node.children() or not node.text:
        yield Run(Code((node.span,), look=_MARKS.get(node.name, ""), reads=MARK))
    else:  # A field.
        yield Run(Code((node.span,), look=node.text))


def _write(part: Skeleton, prefix: str, runs: Sequence[Run]) -> str:
    def spell(text: str) -> str:
        text = re.sub(r"(?<= ) ", f"<{prefix}s/>", escape(text.replace("\r", "")))
        return text.replace("\t", f"<{prefix}tab/>").replace("\n", f"<{prefix}line-break/>")

    return part.join(runs, spell)
