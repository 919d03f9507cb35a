"""The text of SpreadsheetML: strings in cells, notes on them, and the lines above a printed page.

Numbers and formulas lie elsewhere. A string stays one whatever it starts with.
"""

import re
from collections.abc import Container

from redraft.formats.documents.core.elements import Node
from redraft.formats.documents.core.runs import BREAK, MARK, Code, Run, Span
from redraft.formats.documents.core.skeleton import Skeleton
from redraft.formats.documents.core.xml_patches import escape
from redraft.formats.documents.office.styled_runs import Styles
from redraft.formats.encoding import join_surrogates

_ESCAPE = re.compile("_x([0-9A-Fa-f]{4})_")
_NEEDS_ESCAPE = re.compile(r"_(?=x[0-9A-Fa-f]{4}_)|[\x00-\x08\x0b-\x1f]")
_PAGE_CODE = re.compile(r'(&(?:"[^"]*"|K[0-9A-Fa-f+-]{6}|\d+|.))', re.DOTALL)


class CellStrings:
    def __init__(self, skeleton: Skeleton, prefix: str, kept: Container[str]) -> None:
        """`kept` are the strings that must stay as they are."""
        self._skeleton, self._prefix, self._kept = skeleton, prefix, kept
        self._styles = Styles(
            skeleton, lambda node: skeleton[node.span] if node else "", self._spell
        )

    def add(self, string: Node) -> None:
        parts = [child for child in string.children() if child.name in ("t", "r")]
        texts = [decode((part.find("t") or part).text) for part in parts]
        if not parts:
            return
        if "".join(texts) in self._kept:
            self._skeleton.keep("".join(texts))
            return
        # A reading aid belongs to the source's characters, and goes with them.
        span = Span(parts[0].start, [*parts, *string.children("rPh")][-1].end)
        if len(parts) == 1 and parts[0].name == "t":
            self._skeleton.add_string(span, texts[0], self._text)
        else:
            styles = [self._styles.of(part.find("rPr")) for part in parts]
            self._styles.add(span, [Run(t, (s,)) for t, s in zip(texts, styles, strict=True) if t])

    def _spell(self, properties: str, text: str) -> str:
        return f"<{self._prefix}r>{properties}{self._text(text)}</{self._prefix}r>"

    def _text(self, text: str) -> str:
        return f'<{self._prefix}t xml:space="preserve">{escape(encode(text))}</{self._prefix}t>'


def decode(text: str) -> str:
    return join_surrogates(_ESCAPE.sub(lambda found: chr(int(found[1], 16)), text))


def encode(text: str) -> str:
    """Excel spells a control character as `_x000D_`, and so must escape what looks like that."""
    return _NEEDS_ESCAPE.sub(lambda found: f"_x{ord(found[0]):04X}_", text)


def add_page_line(skeleton: Skeleton, line: Node) -> None:
    """A header or a footer, in which `&C` starts the middle section and `&P` is the page."""
    runs = []
    for index, part in enumerate(_PAGE_CODE.split(line.text)):
        if index % 2 == 0 or part == "&&":
            runs += [Run(part.replace("&&", "&"))] if part else []
        elif part[1] in "PNDTFAZG":
            runs.append(Run(Code((escape(part),), look=part)))
        else:
            runs.append(Run(Code((escape(part),), reads=BREAK if part[1] in "LCR" else MARK)))

    def spell(text: str) -> str:
        # Straight after a font size such as `&12`, digits would become part of it.
        return " " * (has_size and text[0].isdecimal()) + escape(text.replace("&", "&&"))

    has_size = any(code[1].isdecimal() for code in _PAGE_CODE.findall(line.text))

    skeleton.add(line.inner, runs, lambda new: skeleton.join(new, spell), note="Header or footer")
