"""The terms that a glossary's rows stand for, taken together."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import count
from typing import NamedTuple

from redraft.formats.unit import Status, Unit
from redraft.store.records import Term
from redraft.store.terms import as_sense, new_term

_RANKS = {"admitted": 0, "": 1, "untranslatable": 1, "preferred": 2, "forbidden": 2}


class Listing(NamedTuple):
    """How a file lists a term, beside what the term itself keeps."""

    status: Status = ""
    sense: int = 0  # Its number, if the file gives one.
    is_concept: bool = False  # Whether the file has an entry for each sense, as TBX does.
    enforced: bool | None = None  # None if the file does not say.
    is_sole: bool = True  # Whether the file has no other sense of its source in its domain.


Row = tuple[Term, Listing]


def read_term(unit: Unit, languages: tuple[str, str], workspace: str, domain: str = "") -> Row:
    term = new_term(
        languages,
        unit.source,
        unit.target,
        workspace,
        forbidden=unit.status == "forbidden",
        untranslatable=unit.status == "untranslatable",
        variants=unit.variants,
        note=unit.note,
        match_case=unit.match_case,
        domain=domain,
        sense=unit.sense or 1,
        synonyms=unit.synonyms,
        gender=unit.gender,
        part_of_speech=unit.part_of_speech,
        enforced=unit.enforced is not False or unit.status == "forbidden",
    )
    return term, Listing(unit.status, unit.sense, unit.is_concept, unit.enforced)


def merge_terms(rows: Iterable[Row], skipped: Counter[str]) -> Iterator[Row]:
    """One term for each sense, and one for each target that is forbidden."""
    rows = _without_contradictions(list(rows), skipped)
    banned = {_pair(term) for term, _ in rows if term.forbidden}
    groups: dict[tuple[str, ...], list[Row]] = {}
    for term, listing in rows:
        kind = term.id if term.forbidden else term.domain.casefold()
        groups.setdefault((term.workspace, term.source, kind), []).append((term, listing))
    for group in groups.values():
        senses = [_merged(same, banned, skipped) for same in _by_sense(group)]
        taken = {listing.sense for _, listing in senses}
        free = (number for number in count(1) if number not in taken)
        for term, listing in senses:
            numbered = term if listing.sense or len(senses) == 1 else as_sense(term, next(free))
            yield numbered, listing._replace(is_sole=len(senses) == 1)


def _pair(term: Term) -> tuple[str, str, str]:
    return term.workspace, term.source, term.target


def _without_contradictions(rows: list[Row], skipped: Counter[str]) -> list[Row]:
    """A row that forbids a target outranks one that asks for it.

    But a concept speaks only for its own sense, so what it forbids may be right in another.
    """
    wanted = {_pair(term) for term, listing in rows if listing.is_concept and not term.forbidden}
    sound = [r for r in rows if not (r[0].forbidden and r[1].is_concept and _pair(r[0]) in wanted)]
    banned = {_pair(term) for term, _ in sound if term.forbidden}
    allowed = [row for row in sound if row[0].forbidden or _pair(row[0]) not in banned]
    skipped["forbidden in one sense, but preferred in another"] += len(rows) - len(sound)
    skipped["forbidden by another row"] += len(sound) - len(allowed)
    return allowed


def _by_sense(group: list[Row]) -> Iterable[list[Row]]:
    """Rows are of one sense unless their numbers, notes or parts of speech tell them apart.

    A row that is only admitted belongs to the sense that it is like, or else to the first.
    """

    def key(term: Term, listing: Listing) -> object:
        if term.forbidden or listing.sense:
            return term.sense
        return term.part_of_speech, term.note, listing.is_concept and term.target

    senses: dict[object, list[Row]] = {key(*r): [] for r in group if r[1].status != "admitted"}
    senses = senses or {key(*group[0]): []}
    for row in group:
        senses.get(key(*row), next(iter(senses.values()))).append(row)
    return senses.values()


def _merged(rows: list[Row], banned: set[tuple[str, str, str]], skipped: Counter[str]) -> Row:
    """A sense has one target: the last that is called preferred, or else the last of all.

    Those that are only admitted become its variants.
    """
    best, listing = max(reversed(rows), key=lambda row: _RANKS[row[1].status])
    admitted = [term.target for term, it in rows if it.status == "admitted" and term is not best]
    variants = [
        variant
        for variant in dict.fromkeys((*best.variants, *admitted))
        if variant != best.target and (best.workspace, best.source, variant) not in banned
    ]
    skipped["term listed again"] += len(rows) - 1 - len(admitted)
    return best if best.untranslatable else replace(best, variants=tuple(variants)), listing
