"""Parsing XML from strangers: a DOCTYPE is allowed, but nothing is loaded or resolved."""

import re
from collections.abc import Iterator
from typing import Any, Literal, TypeAlias

from lxml import etree

from redraft.formats.encoding import line_end_of
from redraft.formats.file import File
from redraft.text.errors import InputError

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
# What libxml2's complaints mean, by a part of each.
_CAUSES = {
    "EntityRef": "a & stands alone; write it as &amp;",
    "invalid element name": "a < stands alone; write it as &lt;",
    "Unescaped '<'": "an attribute holds a <, or lacks its closing quote",
    "invalid Char value": "it holds a control character; remove it",
    "invalid xmlChar value": "it refers to a control character; remove that",
    "not defined": "it uses an entity of HTML; write the character itself",
    "Premature end": "the file is cut off",
    "Couldn't find end of Start Tag": "a tag is not closed, or the file is cut off",
    "encod": "it is not in the encoding that its first line names; save it as UTF-8",
    "Start tag expected": "it does not start with a tag, so it is another kind of file",
    "declaration allowed only": "something stands before <?xml; remove it",
    "Extra content": "more follows the end of the document; put each document in a file of its own",
}
_PROLOG = re.compile(
    r"""(?>[\s\ufeff]+ | <\?.*?\?> | <!--.*?-->
    | <!DOCTYPE(?>"[^"]*"|'[^']*'|\[(?><!--.*?-->|"[^"]*"|'[^']*'|[^\]])*+\]|[^>])*+>)*+""",
    re.DOTALL | re.VERBOSE,
)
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


def parse_snippet(text: str) -> Element:
    """XML that another format holds as a value. Raises `etree.XMLSyntaxError`."""
    root: Element = etree.fromstring(text.encode(), etree.XMLParser(encoding="utf-8", **_OPTIONS))
    return root


def dump(root: Element, file: File) -> bytes:
    """A document with the prolog, encoding, byte-order mark and line ends that it came with."""
    try:
        original = file.text(root.getroottree().docinfo.encoding or "utf-8")
    except InputError:  # libxml2 knows a few encodings that Python does not.
        return etree.tostring(root.getroottree(), encoding="UTF-8", xml_declaration=True)
    text = original.text
    prolog = next(_PROLOG.finditer(text))[0]
    nodes = (etree.tostring(node, encoding="unicode") for node in (root, *root.itersiblings()))
    body = "\n".join(nodes).replace("\n", line_end_of(text))
    return original.encode(prolog + body + text[len(text.rstrip()) :], "xmlcharrefreplace")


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
                raise file.unreadable(f"broken or incomplete XML: {_plain(cause)}", line) from None


def _plain(complaint: str) -> str:
    if tags := re.search(r"mismatch: (\S+) line (\d+) and (\S+)", complaint):
        return f"<{tags[1]}> from line {tags[2]} is still open at </{tags[3]}>"
    causes = (cause for part, cause in _CAUSES.items() if part in complaint)
    return next(causes, " ".join(complaint.split()))


def _check(file: File, element: Element) -> None:
    if _is_too_deep(element):
        raise file.error(f"elements are nested more than {_MAX_DEPTH} deep", element.sourceline)
    for entity in element.iter(etree.Entity):
        cause = f"the entity {entity.text} is not resolved; write the character itself"
        raise file.error(cause, next(entity.iterancestors()).sourceline)
