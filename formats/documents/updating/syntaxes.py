"""The outline of a file in each format whose strings have keys."""

import re
from collections.abc import Callable, Iterator

import javaproperties
from fluent.syntax import FluentParser, ast

from redraft.formats.documents.core import elements as xml
from redraft.formats.documents.core.runs import Span
from redraft.formats.documents.core.skeleton import Skeleton
from redraft.formats.documents.strings import apple, properties
from redraft.formats.documents.strings.json import read_json
from redraft.formats.documents.strings.stringsdict import entries_of
from redraft.formats.documents.strings.tree import MESSAGES, Entry
from redraft.formats.documents.strings.yaml import read_yaml
from redraft.formats.documents.updating.outline import Node, Outline
from redraft.language.tags import same_language

_LANGUAGE = re.compile(r"[a-z]{2,3}(?:[-_]\w{2,4})*")


def json_outline(skeleton: Skeleton, lang: str) -> Outline:
    return _tree(skeleton, [read_json(skeleton)], lang)


def yaml_outline(skeleton: Skeleton, lang: str) -> Outline:
    return _tree(skeleton, read_yaml(skeleton, Span(0, len(skeleton.text))), lang)


def android_outline(skeleton: Skeleton, lang: str) -> Outline:
    def node(element: xml.Node) -> Node:
        name = element.get("name") + "".join(f"/{it}" for it in [element.get("product")] if it)
        items = [] if element.name == "string" else element.children("item")
        children = [xml_leaf(it.get("quantity") or str(n), it) for n, it in enumerate(items)]
        found = xml_leaf(name if element.name == "string" else f"{element.name}/{name}", element)
        found.children, found.is_whole, found.is_optional = children, True, not items
        return found

    return file_outline(skeleton, [*map(node, xml_root(skeleton, "resources").children())])


def resx_outline(skeleton: Skeleton, lang: str) -> Outline:
    """The headers are entries too, so that a file without strings has a place for its first."""
    nodes = []
    for it in xml_root(skeleton, "root").children():
        value = xml_leaf("", it.find("value") or it).value
        key = it.get("name") if it.name == "data" else f"{it.name}/{it.get('name')}"
        nodes.append(Node(key, it.span, value, is_optional=True))
    return file_outline(skeleton, nodes)


def stringsdict_outline(skeleton: Skeleton, lang: str) -> Outline:
    def nodes(dictionary: xml.Node) -> Iterator[Node]:
        for key, value in entries_of(dictionary):
            span, inner = Span(key.start, value.end), xml_leaf("", value).value
            yield Node(key.text, span, inner, list(nodes(value)), is_whole=True)

    messages = xml_root(skeleton, "plist").find("dict")
    return file_outline(skeleton, list(nodes(messages)) if messages else [])


def apple_outline(skeleton: Skeleton, lang: str) -> Outline:
    nodes = []
    for found in apple.entries_in(skeleton):
        # A comment on the line above is the entry's own, as `genstrings` writes it.
        own = re.search(r"/\*(?:(?!\*/).)*\*/(?:\r\n?|\n)[ \t]*\Z", found[1], re.DOTALL)
        start = found.start(1) + own.start() if own else found.start(2)
        span = Span(start, skeleton.text.index(";", found.end(3)) + 1)
        nodes.append(Node(apple.unquote(found[2]), span, Span(*found.span(3))))
    return file_outline(skeleton, nodes, is_flat=True)


def properties_outline(skeleton: Skeleton, lang: str) -> Outline:
    nodes, start = [], 0
    for line in javaproperties.parse(skeleton.text):
        if isinstance(line, javaproperties.KeyValue) and (key := properties.KEY.match(line.source)):
            end = start + len(line.source.rstrip("\r\n"))
            nodes.append(Node(line.key, Span(start, end), Span(start + key.end(), end)))
        start += len(line.source)
    return file_outline(skeleton, nodes, is_flat=True)


def fluent_outline(skeleton: Skeleton, lang: str) -> Outline:
    """A message needs its value and all its attributes, since Fluent falls back on whole ones."""

    def span(node: ast.SyntaxNode) -> Span:
        assert node.span
        text = skeleton.text[node.span.start : node.span.end]
        start = node.span.start + len(text) - len(text.lstrip(" \r\n"))
        return Span(start, start + len(text.strip(" \r\n")))

    nodes = []
    for entry in FluentParser().parse(re.sub(r"\r(?!\n)", "\n", skeleton.text)).body:
        if isinstance(entry, ast.Message | ast.Term):
            parts = [Node("", span(it), span(it)) for it in [entry.value] if it]
            parts += [Node(it.id.name, span(it), span(it.value)) for it in entry.attributes]
            key = "-" * isinstance(entry, ast.Term) + entry.id.name
            nodes.append(Node(key, span(entry), span(entry), parts, is_whole=True))
    return file_outline(skeleton, nodes, is_flat=True)


OUTLINES: dict[str, Callable[[Skeleton, str], Outline]] = {
    "JSON": json_outline,
    "YAML": yaml_outline,
    "Android strings": android_outline,
    "RESX": resx_outline,
    "Apple strings": apple_outline,
    "Apple strings dictionary": stringsdict_outline,
    "Java properties": properties_outline,
    "Fluent": fluent_outline,
}


def file_outline(skeleton: Skeleton, nodes: list[Node], *, is_flat: bool = False) -> Outline:
    whole = Span(0, len(skeleton.text))
    return Outline(skeleton.original, Node("", whole, whole, nodes), is_flat=is_flat)


def xml_root(skeleton: Skeleton, name: str) -> xml.Node:
    if root := next(xml.elements(skeleton, {name}), None):
        return root
    raise skeleton.file.error(f"lacks <{name}>")


def xml_leaf(key: str, element: xml.Node) -> Node:
    return Node(key, element.span, element.inner)


def _tree(skeleton: Skeleton, roots: list[Entry], lang: str) -> Outline:
    if len(roots) > 1:
        raise skeleton.file.error("holds several YAML documents: put each in a file of its own")
    whole = Span(0, len(skeleton.text))
    root = _branch(skeleton.text, roots[0]) if roots else Node("", whole, whole)
    root.span, root.is_whole = whole, root.is_whole and bool(root.children)
    if len(root.children) == 1:
        top = root.children[0]
        if _LANGUAGE.fullmatch(top.key) and same_language(top.key, lang):
            top.key = ""  # Files may spell their language differently, and Rails omits it in keys.
    return Outline(skeleton.original, root, indents=True)


def _branch(text: str, entry: Entry) -> Node:
    is_item = entry.key_span.start == entry.key_span.end
    children = [_branch(text, child) for child in entry.children]
    is_list = any(it.key_span.start == it.key_span.end for it in entry.children)
    for child in children if is_list and not entry.comma else ():
        child.span = Span(text.rindex("-", 0, child.span.start), child.span.end)
    end = children[-1].span.end if children and not entry.comma else entry.span.end
    if not entry.comma and (remark := re.compile(r"[ \t]+#[^\r\n]*").match(text, end)) and children:
        end = remark.end()
    span, value = Span(entry.key_span.start, end), Span(entry.span.start, end)
    if (
        entry.key.startswith("@")
        and entry.key != "@@locale"
        and (children or entry.key[:2] == "@@")
    ):
        return Node(entry.key, span, value, is_optional=True)  # ARB's notes on a string.
    is_message = not is_item and any(it.key in MESSAGES for it in children)
    for child in children if is_message else ():
        child.is_optional = child.key == "description"
    return Node(
        entry.key,
        span,
        value,
        children,
        entry.comma,
        is_list=is_list,
        is_whole=is_list or (is_message and _only_notes(children)),
    )


def _only_notes(children: list[Node]) -> bool:
    return all(it.key in (*MESSAGES, "description", "placeholders") for it in children)
