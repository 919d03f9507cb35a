"""A glossary's row that was typed as a dictionary's entry: `file (noun)`, `Datei (f.) / Akte`."""

import re
from dataclasses import replace

from redraft.formats.memories.headless import is_word_class
from redraft.formats.unit import Unit

# What stands in a cell until its translation is known.
_STOPGAP = re.compile(r"(?i)[-\u2013\u2014?]+|#?n/a|tb[cd]|#(?:ref!|value!|name\?|nv)")
_BETWEEN_TARGETS = re.compile(r" / |[;|]")
_REMARK = re.compile(r"(.+?) [(\[{]([a-zA-Z][a-z]*\.?)[)\]}]")
_GRAMMAR = {"m", "f", "nt", "pl", "sg", "masc", "fem", "neut", "der", "die", "das"}


def read_entry(unit: Unit) -> list[Unit]:
    """Its terms. What both sides have is part of them, as in `length (m)` or `on / off`."""
    source, target = unit.source, unit.target
    if _STOPGAP.fullmatch(target) and not _STOPGAP.fullmatch(source):
        return [replace(unit, target="")]
    listed = [target] if _BETWEEN_TARGETS.search(source) else _BETWEEN_TARGETS.split(target)
    targets = [_without_grammar(text.strip(), source) for text in listed if text.strip()]
    source = _without_grammar(source, target)
    if unit.status == "forbidden" and targets:
        return [replace(unit, source=source, target=text) for text in targets]
    first, *others = targets or [""]
    return [replace(unit, source=source, target=first, variants=(*others, *unit.variants))]


def _without_grammar(term: str, other_side: str) -> str:
    found = _REMARK.fullmatch(term)
    if not found or (len(found[2]) == 1 and f"({found[2]})" in other_side):
        return term
    return found[1] if is_word_class(found[2]) or found[2].rstrip(".") in _GRAMMAR else term
