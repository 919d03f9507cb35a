"""Bilingual documents in XLIFF 1.2 and 2.x, as Trados, memoQ and other tools write them."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import count, groupby
from typing import ClassVar

from redraft.formats.documents import xliff_states as states
from redraft.formats.documents.segment import Document, Edit, Segment
from redraft.formats.documents.xliff_units import (
    Slot,
    form_of,
    is_translatable,
    languages_of,
    limits_of,
    make_targets,
    name_of,
    slots_of,
)
from redraft.formats.file import File
from redraft.formats.languages import Languages
from redraft.formats.limits import counted
from redraft.formats.unit import (
    COPY,
    EMPTY_SIDE,
    NOT_TRANSLATABLE,
    OTHER_LANGUAGES,
    UNCONFIRMED,
    Unit,
)
from redraft.formats.xml import Element, dump, load, local_name, root_of, stream
from redraft.language.tags import matches, same_language

_UNITS = ("trans-unit", "unit")
_NOTES = ("{*}note", "{*}notes/{*}note", "{*}comments/{*}comment[@deleted='false']")


def read_xliff(file: File, languages: Languages, skipped: Counter[str]) -> Iterator[Unit]:
    keeps_states = _keeps_states(file)
    for unit in stream(file, *_UNITS):
        slots = [slot for slot in slots_of(unit) if slot.text.has_source]
        if not is_translatable(unit):
            skipped.update(NOT_TRANSLATABLE for _ in slots)
            continue
        source, target = languages_of(unit)
        source = source or languages.source
        target = target or (languages.source if matches(source, languages.target) else "")
        for slot in slots:
            texts = {source: slot.text.source, target or languages.target: slot.text.target}
            if not (pair := languages.pick(texts)):
                skipped[OTHER_LANGUAGES] += 1
            elif not slot.text.has_target:
                skipped[EMPTY_SIDE] += 1
            elif not slot.is_translated:
                skipped[COPY] += 1
            elif slot.state != "confirmed" and keeps_states:
                skipped[UNCONFIRMED] += 1
            else:
                line = slot.source.sourceline or 0
                form = _segment(slot, unit).plural_form if pair[0] == source else ""
                sides = texts[pair[0]], texts[pair[1]]
                yield Unit(*sides, msgctxt=name_of(unit), plural_form=form, line=line)


def _keeps_states(file: File) -> bool:
    """In XLIFF 2 no state means `initial`, but many tools write none at all."""
    if not root_of(file).get("version", "").startswith("2"):
        return True
    return any(segment.get("state") for segment in stream(file, "segment"))


class XliffDocument(Document):
    name = "XLIFF"
    extensions: ClassVar[tuple[str, ...]] = (".xlf", ".xliff", ".sdlxliff", ".mqxliff", ".mxliff")
    media_type = "application/xliff+xml"

    def __init__(self, file: File, source_lang: str, target_lang: str) -> None:
        self._file, self._languages = file, (source_lang, target_lang)
        units = self._units(load(file))
        found = (_segment(slot, unit) for unit, slots in units for slot in slots if _is_open(slot))
        self.segments = list(counted(found, file.name))

    def write(self, edits: Mapping[int, Edit]) -> bytes:
        if not edits:
            return self._file.read()
        root = load(self._file)
        index = count()
        for _, slots in self._units(root):
            changes = {slot: edits.get(next(index)) for slot in slots if _is_open(slot)}
            for _, group in groupby(slots, lambda slot: slot.holder):
                held = list(group)
                if any(map(changes.get, held)):
                    _write_targets(held, changes)
                    self._name_target_language(held[0].holder)
        return dump(root, self._file)

    def _units(self, root: Element) -> list[tuple[Element, list[Slot]]]:
        """Those of our language pair: one file may hold several."""
        units = [u for u in root.iter(*(f"{{*}}{name}" for name in _UNITS)) if is_translatable(u)]
        ours = [unit for unit in units if self._is_ours(languages_of(unit))]
        if units and not ours:
            found = ", ".join(sorted({" to ".join(languages_of(unit)) for unit in units}))
            raise self._file.error(
                f"is not {' to '.join(self._languages)}; languages found: {found}"
            )
        return [(unit, slots_of(unit)) for unit in ours]

    def _is_ours(self, stated: tuple[str, str]) -> bool:
        pairs = zip(stated, self._languages, strict=True)
        return all(not code or same_language(code, ours) for code, ours in pairs)

    def _name_target_language(self, holder: Element) -> None:
        version_2 = local_name(holder) == "segment"
        tag, name = ("{*}xliff", "trgLang") if version_2 else ("{*}file", "target-language")
        for element in holder.iterancestors(tag):
            element.set(name, element.get(name) or self._languages[1])


def _is_open(slot: Slot) -> bool:
    return slot.text.has_source and not slot.locked


def _segment(slot: Slot, unit: Element) -> Segment:
    text = slot.text
    notes = [name_of(unit), form_of(unit), *limits_of(unit)]
    notes += ["".join(map(str, note.itertext())) for path in _NOTES for note in unit.iterfind(path)]
    return Segment(
        text.source,
        text.target if slot.is_translated else "",
        confirmed=slot.is_translated and slot.state == "confirmed",
        note="\n".join(filter(None, map(str.strip, notes))),
        key=name_of(unit),
    )


def _write_targets(slots: list[Slot], edits: Mapping[Slot, Edit | None]) -> None:
    target = make_targets(slots)
    all_confirmed, typed, unfinished = True, False, False
    for slot in slots:
        if (edit := edits.get(slot)) and slot.target is not None:
            slot.text.fill(slot.target, edit.text)
            if slot.trados is not None:
                states.mark_trados(slot.trados, edit.confirmed, edit.typed)
            all_confirmed &= edit.confirmed
            typed |= edit.typed
        elif slot.is_translated:
            all_confirmed &= slot.state == "confirmed"
        elif _is_open(slot):
            unfinished = True
    holder = slots[0].holder
    if local_name(holder) == "segment":
        states.mark_segment(holder, all_confirmed, typed)
    elif unfinished:
        states.mark_unit(holder, target, False, typed or all_confirmed)
        states.mark_unfinished(target)
    else:
        states.mark_unit(holder, target, all_confirmed, typed)
