"""Making a term from what a person or a term base says of it."""

import hashlib
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from redraft.language.categories import Gender, PartOfSpeech
from redraft.store.records import DEFAULT_WORKSPACE, Term, check_text
from redraft.text.errors import InputError


def new_term(
    languages: tuple[str, str],
    source: str,
    target: str = "",
    workspace: str = DEFAULT_WORKSPACE,
    *,
    forbidden: bool = False,
    untranslatable: bool = False,
    variants: Iterable[str] = (),
    note: str = "",
    match_case: bool | None = None,
    domain: str = "",
    sense: int = 1,
    synonyms: Iterable[str] = (),
    gender: Gender = "",
    part_of_speech: PartOfSpeech = "",
    enforced: bool = True,
) -> Term:
    """A checked term, under the id that makes it replace the term that it revises.

    The options are the fields of `Term`. By default, case matters in a source such as `ON`.
    A forbidden target is forbidden in every sense and domain.
    """
    source, target = check_text(source, "source").strip(), check_text(target, "target").strip()
    if forbidden and untranslatable:
        raise InputError("a term is either forbidden or untranslatable, not both")
    if forbidden and not enforced:
        raise InputError("a forbidden term is always enforced")
    if untranslatable and target not in ("", source):
        raise InputError("an untranslatable term stays as its source: leave its target empty")
    target = source if untranslatable else target
    synonyms, variants = _others(synonyms, source), _others(variants, target)
    if not source and (synonyms or not forbidden):
        raise InputError("the source of a term cannot be empty")
    if not target:
        raise InputError("the target of a term cannot be empty")
    if variants and (forbidden or untranslatable):
        raise InputError("a forbidden or untranslatable term has no variants: leave them out")
    domain, sense = ("", 1) if forbidden else (domain.strip(), sense)
    return Term(
        _id(languages, source, target)
        if forbidden
        else _sense_id(languages, source, domain, sense),
        *languages,
        source,
        target,
        workspace,
        forbidden,
        untranslatable,
        variants,
        note.strip(),
        is_in_capitals(source) if match_case is None else match_case,
        domain=domain,
        sense=sense,
        synonyms=synonyms,
        gender=gender,
        part_of_speech=part_of_speech,
        enforced=enforced,
    )


def as_sense(term: Term, sense: int) -> Term:
    """The term under another number among the senses of its source."""
    languages = term.source_lang, term.target_lang
    return replace(term, id=_sense_id(languages, term.source, term.domain, sense), sense=sense)


def headword(term: Term) -> str:
    """What all terms of one source share. It is the id of the first sense without a domain."""
    return _id((term.source_lang, term.target_lang), term.source)


def ban_ids(term: Term) -> list[str]:
    """The ids of the terms that would forbid this one's targets."""
    languages = term.source_lang, term.target_lang
    return [_id(languages, term.source, target) for target in (term.target, *term.variants)]


def contradicts(new: Term, old: Term) -> bool:
    """Whether one of two terms of the same source forbids what the other asks for."""
    return new.forbidden != old.forbidden and old.target in (new.target, *new.variants)


def is_beside(one: Term, other: Term) -> bool:
    """Whether two terms of the same source are senses of it in one domain."""
    is_allowed = not (one.forbidden or other.forbidden)
    return is_allowed and one.domain.casefold() == other.domain.casefold()


def legacy(old: Term, new: Term) -> dict[str, Any]:
    """The fields that a term takes from the one that it replaces, where it leaves them unsaid."""
    kept: dict[str, Any] = {"note": old.note}
    if old.forbidden == new.forbidden:
        kept |= {"synonyms": old.synonyms, "part_of_speech": old.part_of_speech}
        if not (new.forbidden or new.untranslatable):
            kept["variants"] = _others(old.variants, new.target)
    if old.target == new.target:
        kept["gender"] = old.gender
    return kept


def is_in_capitals(source: str) -> bool:
    """`ON` and `IT` are other words than `on` and `it`. One capital may only start a sentence."""
    return source.isupper() and sum(map(str.isupper, source)) > 1


def _others(phrases: Iterable[str], main: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(it for it in map(str.strip, phrases) if it not in ("", main)))


def _sense_id(languages: tuple[str, str], source: str, domain: str, sense: int) -> str:
    is_first = not domain and sense == 1
    return _id(languages, source) if is_first else _id(languages, source, domain.casefold(), sense)


def _id(languages: tuple[str, str], *key: str | int) -> str:
    return hashlib.sha256(repr((*languages, *key)).encode()).hexdigest()[:32]
