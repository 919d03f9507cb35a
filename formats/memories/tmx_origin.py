"""What a TMX unit holds beside its texts, kept so that an export can say it again.

An origin is the <tu> itself with two of its languages, the source first: its dates, authors,
properties, notes, language codes and inline codes. The words are taken out, so that correcting
a post-edit leaves none of the old ones behind.
"""

from datetime import datetime

from lxml import etree

from redraft.formats.file import File
from redraft.formats.inline import blank_text
from redraft.formats.unit import OURS, Unit, parse_time
from redraft.formats.xml import UNWRITABLE, Element, load, local_name
from redraft.text.errors import InputError

_TIME = "%Y%m%dT%H%M%SZ"


def origin_of(tu: Element, source: Element, target: Element) -> str:
    """`source` and `target` are the two <tuv>. This takes `tu` apart, to spare copying it."""
    kept = etree.Element("tu", dict(tu.items()))
    remarks = (e for e in tu if local_name(e) in ("prop", "note"))
    for child in (*(e for e in remarks if not e.get("type", "").startswith(OURS)), source, target):
        child.tail = None
        kept.append(child)
        for seg in child.iterchildren("{*}seg"):
            blank_text(seg)
    if tu.nsmap:
        for element in kept.iter("{*}*"):
            element.tag = local_name(element)
        etree.cleanup_namespaces(kept)
    return etree.tostring(kept, encoding="unicode")


def changed_at(tu: Element, target: Element) -> datetime | None:
    """When the translation was last changed. OmegaT says so on the <tuv>, Trados on the <tu>."""
    stated = (e.get(name) for e in (target, tu) for name in ("changedate", "creationdate"))
    return next(filter(None, map(parse_time, filter(None, stated))), None)


def restore(unit: Unit) -> Element | None:
    """The unit's <tu>, with the words still to be put in. None if it has no sound origin."""
    try:
        tu = load(File("origin", unit.origin.encode())) if unit.origin else None
    except InputError:  # A backup may have been edited by hand.
        return None
    return tu if tu is not None and len(tu.findall("tuv/seg[1]")) == 2 else None


def mark_change(tu: Element, target: Element, unit: Unit) -> None:
    """Date the unit, unless its origin has that date already."""
    stated = changed_at(tu, target)
    if unit.changed is None or (stated and stated >= unit.changed.replace(microsecond=0)):
        return
    marks = {"changedate": unit.changed.strftime(_TIME)}
    if unit.translator or stated:  # Whoever it named did not make this change.
        marks["changeid"] = UNWRITABLE.sub("", unit.translator) or "Redraft"
    tu.attrib.update(marks)
    if any(name in target.attrib for name in ("changedate", "creationdate")):
        target.attrib.update(marks)
