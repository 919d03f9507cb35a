"""Giving a plural message the forms of the target language in place of the source's."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

import regex

from redraft.formats.documents.core.locales import CATEGORIES, Locales
from redraft.formats.documents.core.runs import Span
from redraft.formats.documents.core.skeleton import Skeleton

_SEPARATOR = regex.compile(r"\s*,?\s*")
_SEPARATOR_BEFORE = regex.compile(_SEPARATOR.pattern, regex.REVERSE)


class Form(NamedTuple):
    span: Span  # The whole entry.
    name: Span  # Where it says its category.
    add: Callable[[Skeleton, str, str], None]  # Adds its text, given a category and a note on it.


def add_plural(
    skeleton: Skeleton, locales: Locales, forms: Mapping[str, Form], comma: str = ""
) -> None:
    """A form that the source lacks starts as a copy of `other`, and one too many is removed.

    `zero` stays, since most frameworks use it for 0 in any language.
    """
    other = forms["other"]
    for category in CATEGORIES:
        usage, form = locales.plurals.get(category, ""), forms.get(category)
        if form and (usage or category == "zero"):
            form.add(skeleton, category, usage)
        elif form:
            skeleton.replace(_with_separator(skeleton.text, form.span, other.span), "")
        elif usage:
            twin = skeleton.duplicate(
                other.span, comma + (skeleton.indent_at(other.span.start) or " ")
            )
            twin.replace(other.name, category)
            other.add(twin, category, usage)


def is_plural(names: set[str]) -> bool:
    return "other" in names and names <= set(CATEGORIES)


def _with_separator(text: str, form: Span, other: Span) -> Span:
    """With the separator on the side of `other`, which is sure to have one."""
    if form.start < other.start:
        after = _SEPARATOR.match(text, form.end)
        return Span(form.start, after.end() if after else form.end)
    before = _SEPARATOR_BEFORE.match(text, other.end, form.start)
    return Span(before.start() if before else form.start, form.end)
