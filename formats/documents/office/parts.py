"""Finding the text in one part of an Office Open XML package. All three programs share parts."""

import re
from collections.abc import Container
from functools import cache, partial

from redraft.formats.documents.core.elements import Node, elements
from redraft.formats.documents.core.locales import Locales
from redraft.formats.documents.core.runs import Span
from redraft.formats.documents.core.skeleton import Skeleton
from redraft.formats.documents.core.xml_patches import (
    add_attribute,
    escape,
    quote,
    set_attribute,
    value_span,
)
from redraft.formats.documents.office.cells import CellStrings, add_page_line, decode, encode
from redraft.formats.documents.office.drawing import DrawingParagraphs
from redraft.formats.documents.office.word import WordParagraphs

_DESCRIBED = {"docPr": ("title", "descr"), "cNvPr": ("title", "descr"), "shape": ("alt",)}
# Excel refuses a file in which the help on a cell has more characters than these.
_PROMPTS = {"promptTitle": 32, "prompt": 255, "errorTitle": 32, "error": 255}
_PAGE_LINES = {
    f"{page}{line}" for page in ("odd", "even", "first") for line in ("Header", "Footer")
}
_LEVELS = {f"lvl{level}pPr" for level in range(1, 10)}
_NAMES = {
    *("p", "sp", "si", "is", "text", "strCache", "strLit", "multiLvlStrCache", "tx", "textpath"),
    *(
        "lang",
        "lvlText",
        "sectPr",
        "tblPr",
        "tblCaption",
        "tblDescription",
        "listItem",
        "listEntry",
    ),
    *("sheetView", "dataValidation"),
    *_DESCRIBED,
    *_PAGE_LINES,
    *_LEVELS,
}
_SHOWN_PLACEHOLDERS = ("ftr", "hdr")


class PartReader:
    def __init__(
        self, skeleton: Skeleton, locales: Locales, kept: Container[str], hidden: Container[str]
    ) -> None:
        """`kept` are the cells' strings that must stay. `hidden` styles hide their text."""
        self._skeleton, self._locales = skeleton, locales
        declared = re.findall(
            r"""xmlns:?([\w.-]*)=["'][^"']*/wordprocessingml/(?:2006/)?main["']""", skeleton.text
        )
        self._word_prefixes = {prefix and f"{prefix}:" for prefix in declared}
        self._word = cache(lambda prefix: WordParagraphs(skeleton, locales, prefix, hidden))
        self._drawing = cache(lambda prefix: DrawingParagraphs(skeleton, locales, prefix))
        self._cells = cache(lambda prefix: CellStrings(skeleton, prefix, kept))

    def read(self) -> None:
        is_copy = self._skeleton.is_copy
        for prefix in self._word_prefixes:
            self._skeleton.last_steps.append(self._word(prefix).language.rename_all)
        for found in elements(self._skeleton, _NAMES, unread="rPr"):
            nodes = list(found.walk())
            for node in nodes:
                if node.name in _NAMES:
                    around = {ancestor.name for ancestor in node.ancestors()}
                    # Beside a text box, Word keeps a second one for older programs.
                    self._skeleton.is_copy = is_copy or "Fallback" in around
                    if not around & {"del", "moveFrom"}:
                        self._read(node, around)
            for node in nodes:  # Without cycles, they are freed at no cost to the collector.
                node.parent = None
        self._skeleton.add_copies()

    def _read(self, node: Node, around: set[str]) -> None:
        skeleton, name = self._skeleton, node.name
        if node.prefix in self._word_prefixes:
            self._read_word(node)
        elif name == "p":
            if not (around & {"sldLayout", "sldMaster"} and _is_prompt(node)):
                self._drawing(node.prefix).add(node)
        elif name in _LEVELS:
            self._drawing(node.prefix).mirror(node)
        elif name in _DESCRIBED:
            # A picture has its description twice.
            skeleton.is_copy |= name == "cNvPr" and bool(around & {"inline", "anchor"})
            for attribute in _DESCRIBED[name]:
                add_attribute(skeleton, node, attribute, "Description of a picture")
        elif name in ("si", "is") or (name == "text" and node.children()):
            self._cells(node.prefix).add(node)
        elif name == "text":
            skeleton.add_string(node.inner, node.text, escape)
        elif name in ("strCache", "strLit", "multiLvlStrCache"):
            skeleton.is_copy = True  # A chart's labels repeat cells, and each other.
            for value in (child for child in node.walk() if child.name == "v"):
                skeleton.add_string(value.inner, value.text, escape)
        elif name == "tx" and (typed := node.find("v")):  # A series' name that is in no cell.
            skeleton.add_string(typed.inner, typed.text, escape)
        elif name == "textpath":
            add_attribute(skeleton, node, "string")
        elif name == "dataValidation":
            for attribute, limit in _PROMPTS.items():
                if span := value_span(skeleton, node.start_tag, attribute):
                    note = f"Help on a cell\nAt most {limit} characters"
                    text = decode(node.attributes.get(attribute, ""))
                    skeleton.add_string(span, text, partial(_quote_help, limit), note=note)
        elif name in _PAGE_LINES:
            add_page_line(skeleton, node)
        elif name in ("sheetView", "tblPr") and self._locales.turns:
            flag = str(int(self._locales.direction == "rtl"))
            set_attribute(
                skeleton, node.start_tag, "rtl" if name == "tblPr" else "rightToLeft", flag
            )
        elif name == "lang" and node.get("val"):
            set_attribute(skeleton, node.start_tag, "val", self._locales.regional)

    def _read_word(self, node: Node) -> None:
        word, value = self._word(node.prefix), f"{node.prefix}val"
        if node.name == "p":
            word.add(node)
        elif node.name == "tblPr" and node.parent and node.parent.name == "tbl":
            word.language.turn_table(node)
        elif node.name == "sectPr":
            word.language.turn_section(node)
        elif node.name in ("tblCaption", "tblDescription"):
            add_attribute(self._skeleton, node, value, "Description of a table")
        elif node.name in ("listItem", "listEntry"):
            self._skeleton.add_later(partial(self._add_choice, node))
        elif node.name == "lvlText" and re.search(r"[^\W\d]{2}", node.get("val")):
            self._skeleton.is_copy = True
            add_attribute(self._skeleton, node, value, "Numbering")

    def _add_choice(self, choice: Node) -> None:
        """Of a drop-down list. Its `value` is for programs, and shows only if it has no other."""
        note, name = "Choice in a list", "val" if choice.name == "listEntry" else "displayText"
        if choice.get(name):
            add_attribute(self._skeleton, choice, choice.prefix + name, note)
        elif choice.prefix + name not in choice.attributes:
            at = choice.start + len(f"<{choice.prefix}{choice.name}")
            stated = f" {choice.prefix}{name}="
            self._skeleton.add_string(
                Span(at, at), choice.get("value"), lambda text: stated + quote(text), note=note
            )


def _quote_help(limit: int, text: str) -> str:
    fitting = text if len(text) <= limit else text[: limit - 1].rstrip() + "…"
    return quote(encode(fitting).replace("\n", "_x000a_"))


def _is_prompt(paragraph: Node) -> bool:
    """A layout's placeholder says where to click, and no slide shows that."""
    shape = next((node for node in paragraph.ancestors() if node.name == "sp"), paragraph)
    holders = (
        (node for node in shape.children()[0].walk() if node.name == "ph")
        if shape.children()
        else ()
    )
    return any(holder.get("type") not in _SHOWN_PLACEHOLDERS for holder in holders)
