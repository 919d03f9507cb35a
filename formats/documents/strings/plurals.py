"""Giving a plural message the forms of the target language in place of the source's."""

from collections.abc import Callable, Collection, Mapping
from typing import NamedTuple

import regex

from redraft.formats.documents.core.locales import Locales
from redraft.formats.documents.core.runs import Span
from redraft.formats.documents.core.skeleton import Skeleton
from redraft.formats.documents.plural_forms import form_name, hides_count
from redraft.language.plurals import CATEGORIES

_SEPARATOR = regex.compile(r"\s*,?\s*")
_SEPARATOR_BEFORE = regex.compile(_SEPARATOR.pattern, regex.REVERSE)


class Form(NamedTuple):
    span: Span  # The whole entry.
    name: Span  # Where it says its category.
    text: str
    add: Callable[[Skeleton, str, str], None]  # Adds its text, given a category and a note on it.


class Wanted(NamedTuple):
    """A form of the target."""

    name: str  # For the segment's note.
    source: str  # The category of the source's form that it translates.


def target_forms(texts: Mapping[str, str], locales: Locales) -> dict[str, Wanted]:
    """By category, given the source's texts. `zero` stays: frameworks use it in any language.

    A form comes from the source's plural if the source lacks it, or if it does not show a count
    that the target needs: Russian's `one` is also for 21, so it cannot translate `One file`.
    """
    plural, numbers = _plural_of(texts), {"zero": [0.0]} if "zero" in texts else {}
    wanted = {}
    for category, served in (numbers | locales.numbers).items():
        is_own = category in texts and not (
            locales.serves_more(category) and hides_count(texts[category], texts[plural])
        )
        wanted[category] = Wanted(form_name(served), category if is_own else plural)
    return wanted


def add_plural(
    skeleton: Skeleton,
    locales: Locales,
    forms: Mapping[str, Form],
    comma: str = "",
    elsewhere: Collection[str] = (),
) -> None:
    """Missing forms are copies of the plural, unless the file has them `elsewhere`."""
    wanted = target_forms({category: form.text for category, form in forms.items()}, locales)
    category = _plural_of(forms)
    plural, kept = forms[category], category if category in wanted else "other"
    if kept != category:
        skeleton.replace(plural.name, kept)
    for category, form in forms.items():
        if form is not plural and (category not in wanted or wanted[category].source != category):
            skeleton.replace(_with_separator(skeleton.text, form.span, plural.span), "")
    for category, (name, source) in wanted.items():
        if category in (source, kept):
            forms[source].add(skeleton, category, name)
        elif category in forms or category not in elsewhere:
            separator = comma + (skeleton.indent_at(plural.span.start) or " ")
            twin = skeleton.duplicate(plural.span, separator)
            twin.replace(plural.name, category)
            plural.add(twin, category, name)


def is_plural(names: Collection[str]) -> bool:
    return set(names) <= set(CATEGORIES) and bool(set(names) - {"zero"})


def _plural_of(categories: Collection[str]) -> str:
    """`other`, which Polish and Russian files may lack: only fractions take it there."""
    return max(categories, key=CATEGORIES.index)


def _with_separator(text: str, form: Span, plural: Span) -> Span:
    """With the separator on the side of the plural, which stays and is sure to have one."""
    if form.start < plural.start:
        after = _SEPARATOR.match(text, form.end)
        return Span(form.start, after.end() if after else form.end)
    before = _SEPARATOR_BEFORE.match(text, plural.end, form.start)
    return Span(before.start() if before else form.start, form.end)
