"""Making a term from what a person or a term base says of it."""

import hashlib
from collections.abc import Iterable

from redraft.store.records import DEFAULT_WORKSPACE, Record, Term, check_text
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
) -> Term:
    """A checked term, under the id that makes it replace the term that it revises.

    The options are the fields of `Term`. By default, case matters in a source such as `ON`.
    """
    source, target = check_text(source, "source").strip(), check_text(target, "target").strip()
    if forbidden and untranslatable:
        raise InputError("a term is either forbidden or untranslatable, not both")
    if untranslatable and target not in ("", source):
        raise InputError("an untranslatable term stays as its source: leave its target empty")
    target = source if untranslatable else target
    if not source and not forbidden:
        raise InputError("the source of a term cannot be empty")
    if not target:
        raise InputError("the target of a term cannot be empty")
    others = tuple(dict.fromkeys(v for v in map(str.strip, variants) if v not in ("", target)))
    if others and (forbidden or untranslatable):
        raise InputError("a forbidden or untranslatable term has no variants: leave them out")
    return Term(
        term_id(languages, source, target if forbidden else None),
        *languages,
        source,
        target,
        workspace,
        forbidden,
        untranslatable,
        others,
        note.strip(),
        is_in_capitals(source) if match_case is None else match_case,
    )


def term_id(languages: tuple[str, str], source: str, forbidden: str | None = None) -> str:
    """A source has one id for its preferred target, and one for each target that is forbidden."""
    key = (*languages, source) if forbidden is None else (*languages, source, forbidden)
    return hashlib.sha256(repr(key).encode()).hexdigest()[:32]


def contrary_ids(term: Term) -> list[str]:
    """The ids under which a term that says the opposite of this one would be stored."""
    languages = term.source_lang, term.target_lang
    targets = [None] if term.forbidden else [term.target, *term.variants]
    return [term_id(languages, term.source, target) for target in targets]


def contradicts(new: Term, old: Record) -> bool:
    """Whether one of two terms of the same source forbids what the other asks for."""
    return (
        isinstance(old, Term)
        and new.forbidden != old.forbidden
        and old.target in (new.target, *new.variants)
    )


def is_in_capitals(source: str) -> bool:
    """`ON` and `IT` are other words than `on` and `it`. One capital may only start a sentence."""
    return source.isupper() and sum(map(str.isupper, source)) > 1
