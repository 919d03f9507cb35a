"""Where the segments of an XLIFF unit are, and where their targets go."""

import re
from copy import deepcopy

from redraft.formats.documents import xliff_states as states
from redraft.formats.inline import Inline
from redraft.formats.xml import XML_LANG, XML_SPACE, Element, local_name

_SIZE_UNITS = {"char": "characters", "glyph": "characters", "col": "characters", "byte": "bytes"}
# The originals from which Xcode and Angular export. Elsewhere an id is only a unit's place.
_KEYED_BY_ID: tuple[str, ...] = (".strings", ".stringsdict", ".xcstrings", ".storyboard", ".xib")
_KEYED_BY_ID += ("ng2.template", "ng.template")


class Slot:
    """One segment: a 2.x <segment>, a 1.2 <trans-unit>, or one mark of its <seg-source>."""

    def __init__(
        self,
        holder: Element,
        source: Element,
        target: Element | None,
        trados: Element | None = None,
    ) -> None:
        self.holder, self.source, self.target, self.trados = holder, source, target, trados
        self.text = Inline(source, target)
        is_copy = self.text.target.strip() == self.text.source.strip()
        self.state = states.read_state(holder, holder.find("{*}target"), trados, is_copy=is_copy)
        # Many tools start a target as a copy of its source.
        self.is_translated = self.text.has_target and not (is_copy and self.state == "new")
        self.locked = states.is_locked(holder, trados)


def slots_of(unit: Element) -> list[Slot]:
    if local_name(unit) == "unit":
        return [slot for segment in unit.iterchildren("{*}segment") for slot in _whole(segment)]
    sources, target = _marks(unit.find("{*}seg-source")), unit.find("{*}target")
    targets = _marks(target)
    if not sources or (target is not None and not targets and Inline(target, None).has_source):
        return _whole(unit)
    trados = states.trados_records(unit)
    return [Slot(unit, mark, targets.get(mid), trados.get(mid)) for mid, mark in sources.items()]


def is_translatable(unit: Element) -> bool:
    """The nearest `translate` attribute holds."""
    flags = (element.get("translate") for element in (unit, *unit.iterancestors()))
    return next(filter(None, flags), "yes") != "no"


def name_of(unit: Element) -> str:
    """What the program calls this string: a converted catalogue's msgctxt, or its resource name."""
    contexts = unit.iterfind("{*}context-group/{*}context[@context-type='x-gettext-msgctxt']")
    name = unit.get("resname") or unit.get("name", "")
    files = unit.iterancestors("{*}file")
    if not name and any(file.get("original", "").endswith(_KEYED_BY_ID) for file in files):
        name = unit.get("id", "")
    return next((c.text or "" for c in contexts), name)


def form_of(unit: Element) -> str:
    """Which plural form it is, as converters from PO and Qt say it: by an id such as `7[2]`."""
    in_plural = any(group.get("restype") == "x-gettext-plurals" for group in unit.iterancestors())
    found = re.search(r"\[(\d)\]\Z", unit.get("id", ""))
    return f"Plural form {found[1]}" if in_plural and found else ""


def limits_of(unit: Element) -> list[str]:
    """The most that a unit's target may hold, as notes for its translator.

    With no `size-unit`, `maxwidth` is in pixels by the letter and in characters by custom. A text
    with more characters than that fits in neither case.
    """
    given: dict[str, str] = {}
    for element in (*reversed([*unit.iterancestors("{*}group")]), unit):
        given |= {str(name).rpartition("}")[2]: str(value) for name, value in element.items()}
    limits = [
        (given.get("maxwidth"), _SIZE_UNITS.get(given.get("size-unit", "char"))),
        (given.get("maxbytes"), "bytes"),
        (given.get("maxlengthchars"), "characters"),  # memoQ's.
        # In XLIFF 2 a least size may come first. A group's is of all its units together.
        (given.get("sizeRestriction", "").rpartition(",")[2], "characters"),
    ]
    return [
        f"At most {int(size)} {what}"
        for size, what in limits
        if size and what and re.fullmatch(r"\s*[1-9][0-9]{0,5}\s*", size)
    ]


def languages_of(unit: Element) -> tuple[str, str]:
    """Source and target language, each empty where the file does not say."""
    source = target = ""
    for element in unit.iterancestors("{*}file", "{*}xliff"):
        source = source or element.get("source-language") or element.get("srcLang", "")
        target = target or element.get("target-language") or element.get("trgLang", "")
    if not target and (own := unit.find("{*}target")) is not None:
        target = own.get(XML_LANG, "")
    return source, target


def make_targets(slots: list[Slot]) -> Element:
    """Give each slot of one holder a place for its target, and return the holder's <target>."""
    holder = slots[0].holder
    segmented, target = holder.find("{*}seg-source"), holder.find("{*}target")
    if target is None:
        source = next(holder.iterchildren("{*}source"))
        target = holder.makeelement(str(source.tag).removesuffix("source") + "target")
        if space := source.get(XML_SPACE):
            target.set(XML_SPACE, space)
        before = source if segmented is None else segmented
        before.addnext(target)
        target.tail, before.tail = before.tail, holder.text  # Indented like its neighbours.
    if segmented is None or local_name(slots[0].source) != "mrk":
        slots[0].target = target
    elif any(slot.target is None for slot in slots):
        # The target takes on what lies between the source's marks, and keeps the marks it has.
        frame = deepcopy(segmented)
        for slot, mark in zip(slots, _marks(frame).values(), strict=True):
            if slot.target is not None:
                mark[:], mark.text = list(slot.target), slot.target.text
            elif slot.text.has_source:
                mark[:], mark.text = [], None
            slot.target = mark
        target[:], target.text = list(frame), frame.text
    return target


def _whole(holder: Element) -> list[Slot]:
    source = holder.find("{*}source")
    records = list(states.trados_records(holder).values())
    trados = records[0] if len(records) == 1 else None
    return [] if source is None else [Slot(holder, source, holder.find("{*}target"), trados)]


def _marks(parent: Element | None) -> dict[str, Element]:
    marks = () if parent is None else parent.iterfind(".//{*}mrk[@mtype='seg']")
    return {mark.get("mid", str(index)): mark for index, mark in enumerate(marks)}
