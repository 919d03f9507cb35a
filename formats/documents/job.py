"""A document's segments as XLIFF 1.2 for another CAT tool, and that job's way back."""

from collections.abc import Mapping
from pathlib import PurePath

from lxml import etree

from redraft.formats.documents.core.tagging import TAG
from redraft.formats.documents.identity import cut_as, segment_ids
from redraft.formats.documents.opening import format_of
from redraft.formats.documents.segment import Edit
from redraft.formats.documents.xliff import XliffDocument
from redraft.formats.documents.xliff_units import Slot, languages_of
from redraft.formats.file import File
from redraft.formats.xml import UNWRITABLE, XML_SPACE, Element, append_text, load
from redraft.language.tags import hyphenated

_NAMESPACE = "urn:oasis:names:tc:xliff:document:1.2"
_XLIFF = f"{{{_NAMESPACE}}}"
_PAIR_TYPES = {"link": "link", "bold": "bold", "italic": "italic", "underline": "underlined"}
_CODE_TYPES = {"↵": "lb", "image": "image"}


def extract(file: File, source_lang: str, target_lang: str) -> tuple[bytes, int]:
    """The job, and how many segments it has."""
    format = format_of(file)
    if issubclass(format, XliffDocument):
        raise file.error("is XLIFF already")
    segments = format(file, source_lang, target_lang).segments
    if not segments:
        raise file.error("holds no text to translate")
    root = etree.Element(f"{_XLIFF}xliff", version="1.2", nsmap={None: _NAMESPACE})
    header = {
        "original": _writable(PurePath(file.name).name),
        "datatype": f"x-{format.extensions[0][1:]}",
    }
    header |= {
        "source-language": hyphenated(source_lang),
        "target-language": hyphenated(target_lang),
    }
    body = etree.SubElement(etree.SubElement(root, f"{_XLIFF}file", header), f"{_XLIFF}body")
    body.text = "\n"
    for id, segment in zip(segment_ids(segments), segments, strict=True):
        unit = etree.SubElement(body, f"{_XLIFF}trans-unit", {"id": id, XML_SPACE: "preserve"})
        unit.tail = "\n"
        if segment.key:
            unit.set("resname", _writable(segment.key))
        _fill(etree.SubElement(unit, f"{_XLIFF}source"), segment.source, segment.looks)
        if segment.target:
            state = "translated" if segment.confirmed else "needs-review-translation"
            _fill(etree.SubElement(unit, f"{_XLIFF}target", state=state), segment.target, {})
        if note := segment.note.removeprefix(segment.key).strip():
            etree.SubElement(unit, f"{_XLIFF}note").text = _writable(note)
    return etree.tostring(root, encoding="UTF-8", xml_declaration=True) + b"\n", len(segments)


def merge(file: File, job: File) -> tuple[bytes, int, int]:
    """The file with the job's targets, how many those are, and how many segments have none."""
    units = list(load(job).iter("{*}trans-unit"))
    if not units or not all(languages := languages_of(units[0])):
        raise job.error("is not a job from `redraft extract`: it lacks segments or languages")
    document = format_of(file)(file, *languages)
    indexes = cut_as(document, [unit.get("id", "") for unit in units])
    edits: dict[int, Edit] = {}
    translated: set[int] = set()
    for unit in units:
        index, source = indexes.get(unit.get("id", "")), unit.find("{*}source")
        if index is None or source is None:
            cause = f"{file.name} has no such segment; give the file that the job was made from"
            raise job.error(cause, unit.sourceline)
        if index in translated:
            raise job.error("this segment comes twice", unit.sourceline)
        slot, segment = Slot(unit, source, unit.find("{*}target")), document.segments[index]
        if slot.text.has_target:
            translated.add(index)
            edit = Edit(slot.text.target, slot.state == "confirmed")
            if edit.text == _writable(segment.source):
                edit = Edit(segment.source, edit.confirmed)
            if edit != Edit(_writable(segment.target), segment.confirmed):
                edits[index] = edit
    return document.write(edits), len(translated), len(units) - len(translated)


def _fill(element: Element, text: str, looks: Mapping[str, str]) -> None:
    opened = [element]
    closing = next((f"</{tag[1:].split()[0]}>" for tag in looks if tag[1] == "g"), None)
    for part in TAG.split(text):
        if (look := looks.get(part)) is not None:
            code = etree.SubElement(opened[-1], _XLIFF + part[1], id=part.split('"')[1])
            if part[1] == "g":
                opened.append(code)
                kind = next((_PAIR_TYPES[word] for word in _PAIR_TYPES if word in look), None)
            else:
                kind = _CODE_TYPES.get(look)
                code.attrib.update({"equiv-text": _writable(look)} if look and not kind else {})
            code.attrib.update({"ctype": kind} if kind else {})
        elif part == closing:
            opened.pop()
        else:
            append_text(opened[-1], _writable(part))


def _writable(text: str) -> str:
    """XLIFF 1.2 has no way to say a control character, or half of a surrogate pair."""
    return UNWRITABLE.sub("", text).encode(errors="ignore").decode()
