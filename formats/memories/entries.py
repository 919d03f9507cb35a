"""A glossary's row that was typed as a dictionary's entry: `file (noun)`, `Datei (f.) / Akte`."""

import re
from dataclasses import replace

from redraft.formats.memories.grammar import is_word_class, read_gender, read_part_of_speech
from redraft.formats.unit import Unit

# What stands in a cell until its translation is known.
_STOPGAP = re.compile(r"(?i)[-\u2013\u2014?]+|#?n/a|tb[cd]|#(?:ref!|value!|name\?|nv)")
_BETWEEN_TARGETS = re.compile(r" / |[;|]")
_REMARK = re.compile(r"(.+?) [(\[{]([a-zA-Z][a-z]*\.?)[)\]}]")
_NUMBER = re.compile("pl|sg")


def read_entry(unit: Unit) -> list[Unit]:
    """Its terms. What both sides have is part of them, as in `length (m)` or `on / off`."""
    source, target = unit.source, unit.target
    if _STOPGAP.fullmatch(target) and not _STOPGAP.fullmatch(source):
        return [replace(unit, target="")]
    listed = [target] if _BETWEEN_TARGETS.search(source) else _BETWEEN_TARGETS.split(target)
    targets = [_split_remark(text.strip(), source) for text in listed if text.strip()]
    source, remark = _split_remark(source, target)
    if unit.status == "forbidden" and targets:
        return [replace(unit, source=source, target=text) for text, _ in targets]
    (first, own), *others = targets or [("", "")]
    part = unit.part_of_speech or read_part_of_speech(remark) or read_part_of_speech(own)
    # `n` is a noun in one dictionary, and neuter in another.
    gender = unit.gender or ("" if is_word_class(own) else read_gender(own))
    variants = *(text for text, _ in others), *unit.variants
    unit = replace(unit, source=source, target=first, variants=variants)
    return [replace(unit, gender=gender, part_of_speech=part)]


def _split_remark(term: str, other_side: str) -> tuple[str, str]:
    """The term, and what follows it in brackets if that is grammar."""
    found = _REMARK.fullmatch(term)
    if not found or (len(found[2]) == 1 and f"({found[2]})" in other_side):
        return term, ""
    remark = found[2].rstrip(".")
    is_gender = remark.islower() and read_gender(remark) not in ("", "Com")  # Not `(c)`.
    is_grammar = is_word_class(remark) or is_gender or _NUMBER.fullmatch(remark)
    return (found[1], remark) if is_grammar else (term, "")
