"""Bilingual formats: their outlines, and a source's file as the empty template for a language."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from redraft.formats.documents import po_entries
from redraft.formats.documents.core import elements as xml
from redraft.formats.documents.core.runs import Span
from redraft.formats.documents.core.skeleton import Skeleton
from redraft.formats.documents.core.xml_patches import declared_encoding, set_attribute
from redraft.formats.documents.po import blank_catalogue
from redraft.formats.documents.segment import Edit
from redraft.formats.documents.strings.qt import QtDocument
from redraft.formats.documents.updating.outline import Node, Outline, line_starts
from redraft.formats.documents.updating.records import digest
from redraft.formats.documents.updating.syntaxes import file_outline, json_outline, xml_root
from redraft.formats.file import File

_SHOWN = 40  # Characters of a source in the name of its entry.
_UNITS = ("trans-unit", "unit")


@dataclass(frozen=True, slots=True)
class Bilingual:
    outline: Callable[[File], Outline]
    # For a source and a target language. None if one file holds all languages.
    template: Callable[[File, str, str], bytes] | None = None


def _po_outline(file: File) -> Outline:
    text = po_entries.decode(file)
    starts, nodes = [*line_starts(text.text), len(text.text)], []
    for entry in po_entries.parse(file, text):
        if entry.id_lines:
            own = entry.own_comments()
            blank = max((n + 1 for n, line in enumerate(own) if not line.strip()), default=0)
            start = starts[entry.line - 1 - len(own[blank:])]
            end = starts[entry.line - 1 + len(entry.id_lines) + len(entry.str_lines)]
            span = Span(start, start + len(text.text[start:end].rstrip()))
            key = _key(entry.strings.get("msgctxt", ""), entry.strings["msgid"]) or "(header)"
            nodes.append(
                Node(
                    key,
                    span,
                    span,
                    is_optional=entry.is_header,
                    sign=entry.strings.get("msgid_plural", ""),
                )
            )
    whole = Span(0, len(text.text))
    return Outline(text, Node("", whole, whole, nodes))


def _xliff_outline(file: File) -> Outline:
    skeleton = _skeleton(file)

    def nodes(parent: xml.Node) -> Iterator[Node]:
        for it in parent.children():
            if it.name in _UNITS:
                sources = [
                    _spelled(each)
                    for each in it.walk()
                    if each.name == "source" and not _is_match(each)
                ]
                yield Node(it.get("id"), it.span, it.span, sign="\n".join(sources))
            elif it.name in ("file", "body", "group") and (children := list(nodes(it))):
                key = it.get("id") or it.get("original") or it.get("resname") or it.name
                yield Node(key, it.span, it.span, children)

    return file_outline(skeleton, list(nodes(xml_root(skeleton, "xliff"))))


def _xliff_template(file: File, source_lang: str, target_lang: str) -> bytes:
    skeleton = _skeleton(file)
    root = xml_root(skeleton, "xliff")
    is_second = root.get("version").startswith("2")
    for it in root.walk():
        if it.name == "target" and not _is_match(it):
            skeleton.replace(Span(it.start - len(skeleton.indent_at(it.start)), it.end), "")
        elif it.name == ("xliff" if is_second else "file"):
            set_attribute(
                skeleton, it.start_tag, "trgLang" if is_second else "target-language", target_lang
            )
    return skeleton.write()


def _qt_outline(file: File) -> Outline:
    def text(parent: xml.Node, name: str) -> str:
        return found.text if (found := parent.find(name)) else ""

    def message(it: xml.Node) -> Node:
        key = it.get("id") or _key(text(it, "comment"), text(it, "source"))
        is_gone = (it.find("translation") or it).get("type") in ("obsolete", "vanished")
        # One that `lupdate` has given up is as good as none, once the source has it again.
        sign = f"{text(it, 'source')} {it.get('numerus') == 'yes'} {is_gone}"
        return Node(key, it.span, it.span, is_optional=is_gone, sign=sign)

    skeleton = _skeleton(file)
    contexts = xml_root(skeleton, "TS").children("context")
    nodes = [
        Node(text(it, "name"), it.span, it.span, [*map(message, it.children("message"))])
        for it in contexts
    ]
    return file_outline(skeleton, nodes)


def _qt_template(file: File, source_lang: str, target_lang: str) -> bytes:
    document = QtDocument(file, source_lang, target_lang)
    return document.write(dict.fromkeys(range(len(document.segments)), Edit("")))


def _xcstrings_outline(file: File) -> Outline:
    skeleton = Skeleton(file)
    strings = json_outline(skeleton, "").nodes["strings"].children
    return file_outline(skeleton, [Node(_key("", it.key), it.span, it.value) for it in strings])


BILINGUAL = {
    "PO": Bilingual(_po_outline, lambda file, _, lang: blank_catalogue(file, lang)),
    "XLIFF": Bilingual(_xliff_outline, _xliff_template),
    "Qt Linguist": Bilingual(_qt_outline, _qt_template),
    "Xcode string catalog": Bilingual(_xcstrings_outline),
}


def _skeleton(file: File) -> Skeleton:
    return Skeleton(file, declared=declared_encoding(file.read()))


def _key(context: str, source: str) -> str:
    key = f"{context}|{source}" if context else source
    return key if len(key) <= _SHOWN else f"{key[:_SHOWN]}…{digest(key)}"


def _is_match(element: xml.Node) -> bool:
    return any(it.name in ("alt-trans", "match") for it in element.ancestors())


def _spelled(element: xml.Node) -> str:
    """Its text and the names of its codes, however a tool has wrapped or escaped them."""
    parts = (
        it if isinstance(it, str) else f"<{it.name} {it.get('id')}>{_spelled(it)}"
        for it in element.content
    )
    return " ".join("".join(parts).split())
