"""The terms that a glossary's rows stand for, taken together."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from redraft.formats.unit import Status, Unit
from redraft.store.records import Term
from redraft.store.terms import new_term

_RANKS = {"admitted": 0, "": 1, "untranslatable": 1, "preferred": 2, "forbidden": 2}


def term_of(unit: Unit, languages: tuple[str, str], workspace: str) -> Term:
    return new_term(
        languages,
        unit.source,
        unit.target,
        workspace,
        forbidden=unit.status == "forbidden",
        untranslatable=unit.status == "untranslatable",
        variants=unit.variants,
        note=unit.note,
        match_case=unit.match_case,
    )


def merge_terms(rows: Iterable[tuple[Term, Status]], skipped: Counter[str]) -> list[Term]:
    """A source has one target: the last that is called preferred, or else the last of all.

    Those that are only admitted become its variants. A target that any row forbids is not allowed.
    """
    rows = list(rows)
    banned = {(term.workspace, term.source, term.target) for term, _ in rows if term.forbidden}
    groups: dict[tuple[str, str], list[tuple[Term, Status]]] = {}
    for term, status in rows:
        if term.forbidden or (term.workspace, term.source, term.target) not in banned:
            groups.setdefault((term.workspace, term.id), []).append((term, status))
        else:
            skipped["forbidden by another row"] += 1
    merged = []
    for group in groups.values():
        best, _ = max(reversed(group), key=lambda row: _RANKS[row[1]])
        admitted = [t.target for t, status in group if status == "admitted" and t is not best]
        variants = [
            variant
            for variant in dict.fromkeys((*best.variants, *admitted))
            if variant != best.target and (best.workspace, best.source, variant) not in banned
        ]
        skipped["term listed again"] += len(group) - 1 - len(admitted)
        merged.append(best if best.untranslatable else replace(best, variants=tuple(variants)))
    return merged
