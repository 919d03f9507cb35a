"""From the cells of one row, by role, to its unit."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import cast

from redraft.formats.memories.grammar import read_gender, read_part_of_speech
from redraft.formats.memories.statuses import read_flag, read_status, status_in
from redraft.formats.unit import FORBIDDEN, NOT_TRANSLATABLE, UNCONFIRMED, Status, Unit

TERM_ROLES = {"forbidden", "match_case"}  # Only a glossary has these columns.
SENSE_ROLES = {"subject_field", "sense", "synonyms", "gender", "part_of_speech", "enforced"}

# For each column of flags: the value that says something, and the status that it gives.
_FLAGS = {
    "preferred": (True, "preferred"),
    "untranslatable": (True, "untranslatable"),
    "translatable": (False, "untranslatable"),
    "approved": (False, "unconfirmed"),
    "fuzzy": (True, "unconfirmed"),
    "forbidden": (True, "forbidden"),
}
_WEIGHTIEST = ("forbidden", "unconfirmed", "untranslatable", "preferred", "admitted", "")


def read_standing(unit: Unit, cells: Mapping[str, str], note: str) -> list[Unit] | str:
    """Give a unit what its other cells say. Returns its units, or the reason to leave it out."""
    said = {""}
    banned: list[str] = []
    for role, (telling, status) in _FLAGS.items():
        cell = cells.get(role, "")
        if (flag := read_flag(cell)) == telling or read_status(cell) == status:
            said.add(status)
        elif flag is None and read_status(cell) is None:
            if role != "forbidden":
                return f"{role} is neither yes nor no"
            banned = split_list(cell)  # The column lists the words not to use.
    if unit.term and cells.get("enforced", "").strip() and read_flag(cells["enforced"]) is None:
        return "enforced is neither yes nor no"
    stated = cells.get("status", "")
    if (status_cell := status_in(stated) or read_status(stated)) is None:
        return f"the status {stated[:40]} is not known"
    said.add(status_cell)

    if read_status(unit.target) == "untranslatable" and read_status(unit.source) is None:
        said.add("untranslatable")
    # A remark counts only where no column decides, and no translation contradicts it.
    if unit.term and cells.keys().isdisjoint(("status", "forbidden")):
        said |= {"forbidden"} & {read_status(note)}
    if unit.target in ("", unit.source) and "untranslatable" not in cells:
        said |= {"untranslatable"} & {status_in(note)}

    status = min(said, key=_WEIGHTIEST.index)
    if status == "unconfirmed":
        return UNCONFIRMED
    if not unit.term:
        return {"untranslatable": NOT_TRANSLATABLE, "forbidden": FORBIDDEN}.get(status) or [unit]
    unit.status, unit.note = cast(Status, status), note
    unit.match_case = read_flag(cells.get("match_case", ""))
    _read_sense(unit, cells)
    if status == "untranslatable":
        unit.target = unit.source
    elif status != "forbidden":
        unit.variants = tuple(split_list(cells.get("variants", "")))
    ban = Unit(
        unit.source, "", line=unit.line, term=True, status="forbidden", synonyms=unit.synonyms
    )
    return [unit, *(replace(ban, target=target) for target in banned)]


def _read_sense(unit: Unit, cells: Mapping[str, str]) -> None:
    unit.domain = unit.domain or cells.get("subject_field", "")
    unit.synonyms = tuple(split_list(cells.get("synonyms", "")))
    unit.gender = read_gender(cells.get("gender", ""))
    unit.part_of_speech = read_part_of_speech(cells.get("part_of_speech", ""))
    unit.enforced = read_flag(cells.get("enforced", ""))
    sense = cells.get("sense", "").strip()
    if number := re.fullmatch(r"(\d{1,9})(?:[.,]0*)?", sense):
        unit.sense = int(number[1])
    elif sense:  # It is said in words.
        unit.note = f"{sense}\n{unit.note}".strip()


def split_list(cell: str) -> list[str]:
    """Commas separate only where nothing else does, and nothing separates within quotes."""
    separators = ";|\n" if re.search(r"[;|\n]", cell) else ","
    items = re.findall(rf'\s*(?:"((?>[^"]|"")*+)"|([^{separators}]+))', cell)
    return list(filter(None, (quoted.replace('""', '"') or bare.strip() for quoted, bare in items)))


def join_list(items: tuple[str, ...]) -> str:
    return "; ".join(
        '"{}"'.format(item.replace('"', '""')) if re.search(r'[;|\n,"]', item) else item
        for item in items
    )
