"""Parsing XML from strangers: a DOCTYPE is allowed, but nothing is loaded or resolved."""

import codecs
import re
from collections.abc import Iterator
from typing import Any, Literal, TypeAlias

from lxml import etree

from redraft.formats.file import File

Element: TypeAlias = etree._Element

XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
XML_SPACE = "{http://www.w3.org/XML/1998/namespace}space"
UNWRITABLE = re.compile("([\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff])")  # Not in XML 1.0.

_OPTIONS: dict[str, Any] = {
    "resolve_entities": False,
    "load_dtd": False,
    "no_network": True,
    "strip_cdata": False,
    "collect_ids": False,
    "huge_tree": True,  # Trados embeds the whole original document as one text node.
}
# Tools write namespaces that are no URI, and prefixes that they never declare.
_HARMLESS = {"WAR_NS_URI", "NS_ERR_UNDEFINED_NAMESPACE"}
_MAX_DEPTH = 100
_is_too_deep = etree.XPath(f"boolean({'*/' * _MAX_DEPTH}*)")


def local_name(element: Element) -> str:
    """The tag without its namespace; empty for a comment or a processing instruction."""
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def root_of(file: File) -> Element:
    """The root element, for its name and attributes: the rest is not read yet."""
    root = next(_parse(file, "start"))
    dtd: Any = root.getroottree().docinfo.internalDTD
    if dtd is not None and (entities := dtd.entities()):
        raise file.error(f"declares the entity {entities[0].name}; write its text out instead")
    return root


def stream(file: File, *names: str) -> Iterator[Element]:
    """Each element of these names with its ancestors. What came before it is freed."""
    root_of(file)
    for element in _parse(file, "end", [f"{{*}}{name}" for name in names]):
        _check(file, element)
        yield element
        element.clear()
        for node in (element, *element.iterancestors()):
            while (parent := node.getparent()) is not None and node.getprevious() is not None:
                del parent[0]


def load(file: File) -> Element:
    """The whole document."""
    root_of(file)
    for element in _parse(file, "end"):
        root = element
    _check(file, root)
    return root


def dump(root: Element, original: bytes) -> bytes:
    """A document in the encoding that it came in, with its byte-order mark if it had one."""
    tree = root.getroottree()
    encoding = tree.docinfo.encoding or "UTF-8"
    if original.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encoding = "UTF-16"
    standalone = tree.docinfo.standalone or None
    data = etree.tostring(tree, encoding=encoding, xml_declaration=True, standalone=standalone)
    return codecs.BOM_UTF8 + data if original.startswith(codecs.BOM_UTF8) else data


def append_text(parent: Element, text: str) -> None:
    last = next(parent.iterchildren(reversed=True), None)
    if last is None:
        parent.text = (parent.text or "") + text
    else:
        last.tail = (last.tail or "") + text


def _parse(
    file: File, event: Literal["start", "end"], tags: list[str] | None = None
) -> Iterator[Element]:
    with file.open() as data:
        if not data.peek():
            raise file.error("is empty")
        parser = etree.iterparse(data, (event,), tag=tags, **_OPTIONS)
        try:
            for _, element in parser:
                yield element
        except etree.XMLSyntaxError as error:
            log = list(parser.error_log.filter_from_errors())
            # libxml2 reads on past those, and complains only at the end.
            faults = [entry for entry in log if entry.type_name not in _HARMLESS]
            if faults or not log:
                cause, line = (faults[0].message, faults[0].line) if faults else (error.msg, None)
                cause = " ".join(cause.split())
                raise file.error(f"broken or incomplete XML: {cause}", line) from None


def _check(file: File, element: Element) -> None:
    if _is_too_deep(element):
        raise file.error(f"elements are nested more than {_MAX_DEPTH} deep", element.sourceline)
    for entity in element.iter(etree.Entity):
        cause = f"the entity {entity.text} is not resolved; write the character itself"
        raise file.error(cause, next(entity.iterancestors()).sourceline)
