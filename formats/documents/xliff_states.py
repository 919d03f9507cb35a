"""How XLIFF and its dialects say that a translator has confirmed a target, or has not."""

from typing import Literal

from redraft.formats.xml import Element, local_name

State = Literal["new", "draft", "confirmed"]

TRADOS_CONFIRMED = {"Translated", "ApprovedTranslation", "ApprovedSignOff"}
_MEMOQ_CONFIRMED = {"ManuallyConfirmed", "Reviewer1Confirmed", "Reviewer2Confirmed", "Proofread"}
_CONFIRMED = {"translated", "reviewed", "signed-off", "final"}
_NEW = {"new", "needs-translation", "initial"}
_SUGGESTED = {"mt-suggestion", "tm-suggestion", "fuzzy-match", "leveraged-mt"}

_TRADOS = "{http://sdl.com/FileTypes/SdlXliff/1.0}"
_MEMOQ = "{MQXliff}"


def trados_records(unit: Element) -> dict[str, Element]:
    """Trados's status of each segment, by the `mid` of its mark, in which a space is escaped."""
    records = unit.iterfind(f"{_TRADOS}seg-defs/{_TRADOS}seg")
    return {record.get("id", "").replace(" ", "_x0020_"): record for record in records}


def is_locked(unit: Element, trados: Element | None) -> bool:
    in_trados = trados is not None and trados.get("locked") == "true"
    return in_trados or unit.get(_MEMOQ + "locked") == "locked"


def read_state(
    holder: Element, target: Element | None, trados: Element | None, *, is_copy: bool
) -> State:
    """`holder` is a 1.2 <trans-unit> or a 2.x <segment>.

    In 1.2 a target with no status is trusted, unless it `is_copy` of its source.
    """
    if trados is not None:
        level = trados.get("conf", "Unspecified")
        return _grade(level in TRADOS_CONFIRMED, level == "Unspecified")
    if status := holder.get(_MEMOQ + "status"):
        return _grade(status in _MEMOQ_CONFIRMED, status == "NotStarted")
    if target is None:
        return "new"
    state = target.get("state") or holder.get("state", "")
    if not state and local_name(holder) == "segment":
        state = "initial"  # The default in XLIFF 2's schema.
    qualifier = target.get("state-qualifier", "")
    if qualifier.startswith("rejected"):
        return "draft"
    if state in _CONFIRMED | _NEW or state.startswith("needs-"):
        return _grade(state in _CONFIRMED, state in _NEW)
    if approved := holder.get("approved"):
        return _grade(approved == "yes", is_copy)
    return _grade(not (state or is_copy or qualifier in _SUGGESTED), is_copy and not qualifier)


def mark_segment(segment: Element, confirmed: bool, typed: bool) -> None:
    """XLIFF 2, whose core has no state for a draft: `translated` would claim a translator."""
    _set(segment, "state", "translated" if confirmed else "initial")
    _set(segment, "subState", None if confirmed or typed else "redraft:machine-translation")


def mark_unit(unit: Element, target: Element, confirmed: bool, typed: bool) -> None:
    """XLIFF 1.2 and memoQ, where one status covers all segments of a unit."""
    _set(target, "state", "translated" if confirmed else "needs-review-translation")
    _set(target, "state-qualifier", None if confirmed or typed else "mt-suggestion")
    if unit.get("approved"):
        _set(unit, "approved", "yes" if confirmed else "no")
    if unit.get(_MEMOQ + "status"):
        draft = "PartiallyEdited" if typed else "MachineTranslated"
        _set(unit, _MEMOQ + "status", "ManuallyConfirmed" if confirmed else draft)


def mark_unfinished(target: Element) -> None:
    """XLIFF 1.2, for a unit of which some segments have no translation yet."""
    _set(target, "state", "needs-translation")


def mark_trados(record: Element, confirmed: bool, typed: bool) -> None:
    _set(record, "conf", "Translated" if confirmed else "Draft")
    _set(record, "origin", "interactive" if confirmed or typed else "mt")
    _set(record, "origin-system", None if confirmed or typed else "Redraft")
    for stale in ("percent", "text-match"):  # They describe the match that the text replaces.
        _set(record, stale, None)


def _grade(confirmed: bool, new: bool) -> State:
    return "confirmed" if confirmed else "new" if new else "draft"


def _set(element: Element, name: str, value: str | None) -> None:
    if value is not None:
        element.set(name, value)
    elif name in element.attrib:
        del element.attrib[name]
