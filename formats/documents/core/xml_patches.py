"""Patching XML and HTML in place: text, attributes and children."""

import re
from collections.abc import Container

from redraft.formats.documents.core.elements import Node
from redraft.formats.documents.core.runs import Span
from redraft.formats.documents.core.skeleton import Skeleton
from redraft.formats.xml import UNWRITABLE

_ATTRIBUTE = re.compile(r"""([^\s"'<>/=]++)(?:\s*+=\s*+("[^"]*+"|'[^']*+'|[^\s>]*+))?""")
_DECLARATION = re.compile(rb"""<\?xml[^>]*?encoding\s*=\s*["']([\w.-]+)""")
_TEXT = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", "\r": "&#13;"})
_VALUE = str.maketrans({'"': "&quot;", "\n": "&#10;", "\t": "&#9;"})


def declared_encoding(data: bytes) -> str | None:
    """A declaration that can be read as ASCII is wrong where it says UTF-16."""
    found = _DECLARATION.match(data)
    return found[1].decode() if found and not found[1].lower().startswith(b"utf") else None


def escape(text: str) -> str:
    return UNWRITABLE.sub("", text).translate(_TEXT)


def quote(value: str) -> str:
    return f'"{escape(value).translate(_VALUE)}"'


def value_span(skeleton: Skeleton, tag: Span, name: str) -> Span | None:
    """Where a start tag of XML or HTML has an attribute's value, with its quotes."""
    for attribute in list(_ATTRIBUTE.finditer(skeleton.text, *tag))[1:]:
        if attribute[2] and attribute[1].lower() == name.lower():
            return Span(*attribute.span(2))
    return None


def set_attribute(skeleton: Skeleton, tag: Span, name: str, value: str) -> None:
    if span := value_span(skeleton, tag, name):
        skeleton.replace(span, quote(value))
    else:
        skeleton.insert(tag.end - 1 - skeleton[tag].endswith("/>"), f" {name}={quote(value)}")


def add_attribute(skeleton: Skeleton, node: Node, name: str, note: str = "") -> None:
    """Offer an attribute's value for translation."""
    if span := value_span(skeleton, node.start_tag, name):
        skeleton.add_string(span, node.attributes.get(name, ""), quote, note=note)


def insert_child(
    skeleton: Skeleton, parent: Node, markup: str, before: Container[str] = ()
) -> None:
    """Insert it before the first child with one of these names, or else at the end."""
    if parent.inner_start == parent.end:
        closing = f">{markup}</{parent.prefix}{parent.name}>"
        skeleton.replace(Span(parent.end - 2, parent.end), closing)
    else:
        later = (child.start for child in parent.children() if child.name in before)
        skeleton.insert(next(later, parent.inner_end), markup)
