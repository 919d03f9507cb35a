"""Android's string resources: strings, arrays and plurals."""

import re
from collections.abc import Iterator, Sequence
from functools import partial

from redraft.formats.documents.core.elements import Node, elements
from redraft.formats.documents.core.looks import LOOKS
from redraft.formats.documents.core.monolingual import XmlDocument
from redraft.formats.documents.core.runs import Code, Run, Span, within
from redraft.formats.documents.core.skeleton import Skeleton
from redraft.formats.documents.core.xml_patches import escape, value_span
from redraft.formats.documents.strings.fallback import FallbackDocument
from redraft.formats.documents.strings.plurals import Form, add_plural, is_plural
from redraft.formats.encoding import join_surrogates
from redraft.formats.xml import UNWRITABLE

_SYNTAX = re.compile(r'\\u[0-9a-fA-F]{4}|\\.|"|[ \t\r\n]+', re.DOTALL)
_REFERENCE = re.compile(r"\s*[@?][\w.:+*/]+\s*")
_ESCAPES = str.maketrans({"\\": r"\\", "'": r"\'", '"': r"\"", "\n": r"\n", "\t": r"\t"})


class AndroidDocument(FallbackDocument, XmlDocument):
    name = "Android strings"
    extensions = (".xml",)
    media_type = "application/xml"

    def _read(self, skeleton: Skeleton) -> None:
        for node in elements(skeleton, {"string", "string-array", "array", "plurals"}):
            if "false" in (owner.get("translatable") for owner in (node, *node.ancestors())):
                # Lint refuses such a string in a translation. The app takes the source's.
                indent = skeleton.indent_at(node.start)
                skeleton.replace(Span(node.start - len(indent), node.end), "")
                continue
            self.messages.append(node.span)
            name, items = node.get("name"), node.children("item")
            if node.name == "string":
                _add(skeleton, node, name, node.comment)
            elif is_plural({item.get("quantity") for item in items}):
                forms = {item.get("quantity"): _form(skeleton, node, item) for item in items}
                add_plural(skeleton, self.locales, forms)
            elif node.name != "array":
                for index, item in enumerate(items):
                    _add(skeleton, item, f"{name}.{index}", item.comment or node.comment)


def _form(skeleton: Skeleton, plural: Node, item: Node) -> Form:
    def add(skeleton: Skeleton, category: str, usage: str) -> None:
        note = "\n".join(filter(None, [plural.comment, item.comment, usage]))
        _add(skeleton, item, f"{plural.get('name')}.{category}", note)

    start, end = value_span(skeleton, item.start_tag, "quantity") or item.span
    return Form(item.span, Span(start + 1, end - 1), item.text, add)


def _add(skeleton: Skeleton, node: Node, key: str, note: str) -> None:
    if _REFERENCE.fullmatch(node.text):
        return
    raw = skeleton[node.inner]
    start = node.inner_start + len(raw) - len(raw.lstrip(" \t\r\n"))
    span = Span(start, start + len(raw.strip(" \t\r\n")))
    write = partial(_write, skeleton, skeleton[span].startswith("<![CDATA["))
    skeleton.add(span, list(_Unescaper(node).runs(node)), write, key=key, note=note)


class _Unescaper:
    """As aapt does it: outside double quotes, whitespace collapses and is trimmed."""

    def __init__(self, string: Node) -> None:
        self._string, self._quoted = string, False

    def runs(self, node: Node) -> Iterator[Run]:
        for index, item in enumerate(node.content):
            if isinstance(item, str):
                if node is self._string:
                    item = item.lstrip(" \t\r\n") if index == 0 else item
                    item = item.rstrip(" \t\r\n") if index == len(node.content) - 1 else item
                if text := join_surrogates(_SYNTAX.sub(self._unescape, item)):
                    yield Run(text)
            elif item.name == "g" or not item.content:  # <xliff:g> marks what must stay.
                yield Run(Code((item.span,), look=item.text))
            else:
                look = LOOKS.get(item.name, "")
                pair = Code((item.start_tag,), (item.end_tag,), look, is_style=item.name != "a")
                yield from within(pair, list(self.runs(item)))

    def _unescape(self, found: re.Match[str]) -> str:
        syntax = found[0]
        if syntax == '"':
            self._quoted = not self._quoted
            return ""
        if syntax.isspace():
            return syntax if self._quoted else " "
        if len(syntax) > 2:
            return chr(int(syntax[2:], 16))
        return {"n": "\n", "t": "\t"}.get(syntax[1], syntax[1])


def _write(skeleton: Skeleton, as_cdata: bool, runs: Sequence[Run]) -> str:
    def spell(text: str) -> str:
        text = UNWRITABLE.sub(_by_number, text.translate(_ESCAPES))
        text = re.sub(r"(?<= ) |\r", _by_number, text)
        return f"<![CDATA[{text.replace(']]>', ']]]]><![CDATA[>')}]]>" if as_cdata else escape(text)

    # Bare spaces at either end would be trimmed, and `@` or `?` at the start makes a reference.
    written = re.sub(r"\A(<!\[CDATA\[)?(?=[@?])", r"\1\\", skeleton.join(runs, spell))
    return re.sub(r"\A | \Z|(?<=\A<!\[CDATA\[) | (?=\]\]>\Z)", _by_number, written)


def _by_number(found: re.Match[str]) -> str:
    return f"\\u{ord(found[0]):04x}"
