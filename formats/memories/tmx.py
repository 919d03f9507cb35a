"""Translation memories in TMX, 1.1 to 1.4b."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from importlib.metadata import version

from lxml import etree

from redraft.formats.documents.xliff_states import TRADOS_CONFIRMED
from redraft.formats.file import File
from redraft.formats.inline import CHARACTER, Inline
from redraft.formats.languages import Languages
from redraft.formats.unit import EMPTY_SIDE, OTHER_LANGUAGES, PROPERTIES, UNCONFIRMED, Unit
from redraft.formats.xml import (
    UNWRITABLE,
    XML_LANG,
    Element,
    append_text,
    local_name,
    stream,
)

_OURS = "x-redraft-"  # Starts the type of each <prop> that an export writes.
_TAG = re.compile(r'<g id="(\d+)">|(</g>)|<x id="(\d+)"/>')


def read_tmx(file: File, languages: Languages, skipped: Counter[str]) -> Iterator[Unit]:
    for tu in stream(file, "tu"):
        segments, properties = _parts(tu)
        if not (pair := languages.pick(segments)):
            skipped[OTHER_LANGUAGES if len(segments) > 1 else EMPTY_SIDE] += 1
        elif properties.get("x-ConfirmationLevel", "Translated") not in TRADOS_CONFIRMED:
            skipped[UNCONFIRMED] += 1
        elif texts := _texts(segments[pair[0]], segments[pair[1]], ours=_OURS + "id" in properties):
            unit = Unit(*texts, line=tu.sourceline or 0)
            if properties:
                ours = {name: properties.get(_OURS + name, "") for name in PROPERTIES}
                unit.describe(ours, reverse=pair[0] != tu.get("srclang"))
            yield unit
        else:
            skipped[EMPTY_SIDE] += 1


def write_tmx(units: Iterable[Unit]) -> Iterator[bytes]:
    yield (
        '<?xml version="1.0" encoding="UTF-8"?>\n<tmx version="1.4">\n'
        f'<header creationtool="Redraft" creationtoolversion="{version("redraft")}" '
        'segtype="sentence" o-tmf="Redraft" adminlang="en" srclang="*all*" '
        'datatype="plaintext"/>\n<body>\n'
    ).encode()
    for unit in units:
        tu = etree.Element("tu", srclang=unit.source_lang)
        for name in PROPERTIES:
            if value := getattr(unit, name):
                etree.SubElement(tu, "prop", type=_OURS + name).text = UNWRITABLE.sub("", value)
        source, target = _segment(unit.source, codes=True), _segment(unit.target, codes=True)
        if _texts(source, target, ours=True) != (unit.source, unit.target):
            # Its tags only look like inline codes: they would come back renumbered.
            source, target = _segment(unit.source, codes=False), _segment(unit.target, codes=False)
        for language, seg in ((unit.source_lang, source), (unit.target_lang, target)):
            etree.SubElement(tu, "tuv", {XML_LANG: language}).append(seg)
        yield etree.tostring(tu, encoding="UTF-8") + b"\n"
    yield b"</body>\n</tmx>\n"


def _parts(tu: Element) -> tuple[dict[str, Element], dict[str, str]]:
    """A unit's <seg> for each language, and its properties by type."""
    segments: dict[str, Element] = {}
    properties = {}
    for child in tu:
        if (name := local_name(child)) == "prop":
            properties[child.get("type", "")] = child.text or ""
        elif name == "tuv":
            for seg in child.iterchildren("{*}seg"):
                segments.setdefault(child.get(XML_LANG) or child.get("lang", ""), seg)
    return segments, properties


def _texts(source: Element, target: Element, *, ours: bool) -> tuple[str, str] | None:
    if len(source) == len(target) == 0:
        return source.text or "", target.text or ""
    inline = Inline(source, target)
    worth_learning = ours or (inline.has_source and inline.has_target)
    return (inline.source, inline.target) if worth_learning else None


def _segment(text: str, *, codes: bool) -> Element:
    seg = etree.Element("seg")
    opened = []
    done = 0
    for tag in _TAG.finditer(text) if codes else ():
        _write_text(seg, text[done : tag.start()])
        done = tag.end()
        if tag[1]:
            opened.append(tag[1])
            etree.SubElement(seg, "bpt", i=tag[1], x=tag[1])
        elif tag[3]:
            etree.SubElement(seg, "ph", x=tag[3])
        elif opened:
            etree.SubElement(seg, "ept", i=opened.pop())
    _write_text(seg, text[done:])
    return seg


def _write_text(seg: Element, text: str) -> None:
    for index, part in enumerate(UNWRITABLE.split(text)):
        if index % 2 == 0:
            append_text(seg, part)
        else:
            etree.SubElement(seg, "ph", type=CHARACTER).text = f"{ord(part):04X}"
