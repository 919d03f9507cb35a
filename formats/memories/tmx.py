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
from redraft.formats.memories import tmx_origin
from redraft.formats.unit import EMPTY_SIDE, OTHER_LANGUAGES, OURS, PROPERTIES, UNCONFIRMED, Unit
from redraft.formats.xml import (
    UNWRITABLE,
    XML_LANG,
    Element,
    append_text,
    local_name,
    stream,
)

_TAG = re.compile(r'<g id="(\d+)">|(</g>)|<x id="(\d+)"/>')


def read_tmx(
    file: File, languages: Languages, skipped: Counter[str], *, origins: bool = False
) -> Iterator[Unit]:
    return read_units(stream(file, "tu"), languages, skipped, origins=origins)


def read_units(
    tus: Iterable[Element], languages: Languages, skipped: Counter[str], *, origins: bool
) -> Iterator[Unit]:
    """With `origins`, each unit has its date, and all that an export needs to repeat it."""
    for tu in tus:
        segments, properties = _parts(tu)
        if not (pair := languages.pick(segments)):
            skipped[OTHER_LANGUAGES if len(segments) > 1 else EMPTY_SIDE] += 1
            continue
        (source_tuv, source), (target_tuv, target) = segments[pair[0]], segments[pair[1]]
        if properties.get("x-ConfirmationLevel", "Translated") not in TRADOS_CONFIRMED:
            skipped[UNCONFIRMED] += 1
        elif texts := _texts(source, target, ours=OURS + "id" in properties):
            unit = Unit(*texts, line=tu.sourceline or 0)
            if properties:
                ours = {name: properties.get(OURS + name, "") for name in PROPERTIES}
                unit.describe(ours, reverse=pair[0] != tu.get("srclang"))
            if origins:
                # Our own date is finer than TMX's, but another tool may have changed the unit.
                dates = unit.changed, tmx_origin.changed_at(tu, target_tuv)
                unit.changed = max(filter(None, dates), default=None)
                unit.origin = tmx_origin.origin_of(tu, source_tuv, target_tuv)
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
        yield etree.tostring(_tu(unit), encoding="UTF-8") + b"\n"
    yield b"</body>\n</tmx>\n"


def _tu(unit: Unit) -> Element:
    tu = tmx_origin.restore(unit)
    if tu is None:
        tu = etree.Element("tu")
        for language in (unit.source_lang, unit.target_lang):
            etree.SubElement(etree.SubElement(tu, "tuv", {XML_LANG: language}), "seg")
    tuvs = tu.findall("tuv[seg]")
    for tuv in tuvs:
        if "lang" in tuv.attrib:  # TMX 1.1's spelling.
            tuv.set(XML_LANG, tuv.attrib.pop("lang"))
    tu.set("srclang", tuvs[0].get(XML_LANG, unit.source_lang))
    tmx_origin.mark_change(tu, tuvs[1], unit)
    for name, value in unit.properties().items():
        if value:
            tuvs[0].addprevious(prop := etree.Element("prop", type=OURS + name))
            prop.text = UNWRITABLE.sub("", value)

    texts = unit.source, unit.target
    source, target = segments = tu.findall("tuv/seg[1]")
    codes = Inline(source, target)
    codes.fill(source, unit.source)
    codes.fill(target, unit.target, own_codes=True)
    # With no codes for its tags, empty ones stand in, unless those would come back renumbered.
    for stand_ins in (True, False):
        has_bare_tags = stand_ins and not len(source) and any(map(_TAG.search, texts))
        if has_bare_tags or _texts(source, target, ours=True) != texts:
            for seg, text in zip(segments, texts, strict=True):
                _write_segment(seg, text, codes=stand_ins)
    return tu


def _parts(tu: Element) -> tuple[dict[str, tuple[Element, Element]], dict[str, str]]:
    """A unit's <tuv> and <seg> for each language, and its properties by type."""
    segments: dict[str, tuple[Element, Element]] = {}
    properties = {}
    for child in tu:
        if (name := local_name(child)) == "prop":
            properties[child.get("type", "")] = child.text or ""
        elif name == "tuv":
            for seg in child.iterchildren("{*}seg"):
                segments.setdefault(child.get(XML_LANG) or child.get("lang", ""), (child, seg))
    return segments, properties


def _texts(source: Element, target: Element, *, ours: bool) -> tuple[str, str] | None:
    if len(source) == len(target) == 0:
        return source.text or "", target.text or ""
    inline = Inline(source, target)
    worth_learning = ours or (inline.has_source and inline.has_target)
    return (inline.source, inline.target) if worth_learning else None


def _write_segment(seg: Element, text: str, *, codes: bool) -> None:
    seg[:], seg.text = [], None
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


def _write_text(seg: Element, text: str) -> None:
    for index, part in enumerate(UNWRITABLE.split(text)):
        if index % 2 == 0:
            append_text(seg, part)
        else:
            etree.SubElement(seg, "ph", type=CHARACTER).text = f"{ord(part):04X}"
