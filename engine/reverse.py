"""What a workspace holds for one direction of a language pair also serves the other."""

from typing import ClassVar

from redraft.store.records import PostEdit, Record, Term
from redraft.store.terms import is_in_capitals


class _ReversedPostEdit(PostEdit):
    __slots__ = ()
    is_reversed: ClassVar[bool] = True


class _ReversedTerm(Term):
    __slots__ = ()
    is_reversed: ClassVar[bool] = True


def reverse(record: Record) -> Record | None:
    """The record with its sides swapped, under the same id. None if it has a direction of its own.

    What was shown and what a reviewer replaced are in the wrong language now, and are left out.
    """
    languages = record.target_lang, record.source_lang
    if isinstance(record, PostEdit):
        return _ReversedPostEdit(
            record.id,
            *languages,
            record.target,
            record.source,
            record.context,
            created=record.created,
            origin=record.origin,
        )
    if isinstance(record, Term) and not record.forbidden:
        return _ReversedTerm(
            record.id,
            *languages,
            record.target,
            record.source,
            record.workspace,
            untranslatable=record.untranslatable,
            note=record.note,
            variants=() if record.untranslatable else record.synonyms,
            domain=record.domain,
            part_of_speech=record.part_of_speech,
            enforced=record.enforced,
            match_case=record.match_case
            if record.untranslatable
            else is_in_capitals(record.target),
        )
    return None
