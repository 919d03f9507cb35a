"""Nested keys and values, as JSON and YAML have them, and the conventions of their frameworks."""

import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field

from yaml import safe_load

from redraft.formats.documents.core.locales import Locales
from redraft.formats.documents.core.runs import Span
from redraft.formats.documents.core.skeleton import Skeleton
from redraft.formats.documents.strings.icu import is_icu, with_plural_forms, with_safe_apostrophes
from redraft.formats.documents.strings.plurals import Form, add_plural, is_plural
from redraft.language.plurals import CATEGORIES
from redraft.language.tags import is_plain_code, primary, underscored

MAX_DEPTH = 100

# The placeholder of the number by which a form is chosen.
_COUNT = re.compile(r"\{[ -]*(?:n|(?:smart_)?count)\b|%(?:\d\$)?d")
_DATE_PARTS = {"year", "month", "day"}
MESSAGES = ("message", "defaultMessage")  # In browser extensions and in FormatJS.


@dataclass(slots=True, eq=False)
class Entry:
    key: str  # In a list, its index.
    key_span: Span  # Empty in a list.
    span: Span  # Of the value.
    text: str | None = None  # None unless the value is a string.
    quote: Callable[[str], str] = str
    comment: str = ""
    comma: str = ""  # What parts its children, beside whitespace.
    children: list["Entry"] = field(default_factory=list)
    holds_anchor: bool = False  # In YAML, whether it or a value within it is named for reuse.

    @property
    def is_list(self) -> bool:
        return (
            bool(self.children) and self.children[0].key_span.start == self.children[0].key_span.end
        )

    def child(self, key: str) -> "Entry | None":
        return next((child for child in self.children if child.key == key), None)


def add_tree(skeleton: Skeleton, locales: Locales, root: Entry) -> Entry:
    """Returns the entry that holds the strings.

    Rails and others put them all under the language's code, which must become the target's.
    """
    if is_icu(skeleton):
        _guard_apostrophes(root)
    top = root.children[0] if len(root.children) == 1 else root
    is_tag = is_plain_code(top.key) and top.key.startswith(primary(top.key))  # Not `ID` or `ger`.
    if top.children and is_tag and locales.is_source(top.key):
        # Unquoted, YAML would read the code of Norwegian as false.
        is_bare = skeleton[top.key_span] == top.key
        is_misread = is_bare and safe_load(locales.target) != locales.target
        name = f'"{locales.target}"' if is_misread else locales.target
        skeleton.replace(top.key_span, skeleton[top.key_span].replace(top.key, name))
        root = top
    messages = [message for entry in root.children if (message := _message(entry))]
    if len(messages) < len(root.children):
        _add_children(skeleton, locales, root, "")
        return root
    for entry, message in zip(root.children, messages, strict=True):
        _add(skeleton, locales, message, entry.key, _description(entry))
    return root


def messages_in(parent: Entry) -> list[list[Entry]]:
    """Its children, in groups that belong together: a plural's forms, or a string and its notes."""
    stems = {form: stem for stem, forms in _plurals(parent).items() for form in forms.values()}
    groups: defaultdict[tuple[bool, str], list[Entry]] = defaultdict(list)
    for child in parent.children:
        groups[child in stems, stems.get(child, child.key.removeprefix("@"))].append(child)
    return list(groups.values())


def _guard_apostrophes(entry: Entry) -> None:
    quote, source = entry.quote, entry.text or ""
    entry.quote = lambda text: quote(with_safe_apostrophes(text, source))
    for child in entry.children:
        _guard_apostrophes(child)


def _add_children(skeleton: Skeleton, locales: Locales, parent: Entry, path: str) -> None:
    siblings = {child.key: child for child in parent.children}
    plurals = _plurals(parent)
    for entry in parent.children:
        key = path + entry.key
        stem = _stem(entry.key)
        if entry.key == "@@locale":
            skeleton.replace(entry.span, entry.quote(underscored(locales.target)))
        elif (
            entry.key.startswith("@@")
            or entry.key == "$schema"
            or (entry.key.startswith("@") and entry.children)
        ):
            continue
        elif entry in plurals.get(stem, {}).values():
            if entry is [*plurals[stem].values()][-1]:
                forms = {
                    c: _form(skeleton, locales, e, path + stem, c) for c, e in plurals[stem].items()
                }
                # i18next falls back on the bare key, which then is the singular.
                elsewhere = ["one"] if stem[:-1] in siblings else []
                add_plural(skeleton, locales, forms, parent.comma, elsewhere)
        elif entry.key == "order" and {it.text for it in entry.children} == _DATE_PARTS:
            for part in entry.children:
                _add_date_part(skeleton, part, f"{key}.{part.key}")
        elif entry.children:
            _add_children(skeleton, locales, entry, f"{key}.")
        else:
            _add(skeleton, locales, entry, key, _description(siblings.get(f"@{entry.key}")))


def _add(skeleton: Skeleton, locales: Locales, entry: Entry, key: str, note: str) -> None:
    if entry.text:
        note = "\n".join(filter(None, [entry.comment, note]))
        # A file that is read in its own language is a finished translation.
        is_finished = locales.source == locales.target
        text = entry.text if is_finished else with_plural_forms(entry.text, locales)
        skeleton.add_string(entry.span, text, entry.quote, key=key, note=note)


def _add_date_part(skeleton: Skeleton, entry: Entry, key: str) -> None:
    """Rails reads these names. As a symbol none is translated, but a translator may swap them."""

    def quote(symbol: str) -> str:
        name = symbol.strip(" :")
        return entry.quote(name) if name in _DATE_PARTS else skeleton[entry.span]

    note = "The order of a date: write :year, :month or :day"
    skeleton.add_string(entry.span, f":{entry.text}", quote, key=key, note=note)


def _stem(key: str) -> str:
    """What comes before the plural category: `file_` in i18next's `file_one`; nothing in Rails."""
    return key[: key.rfind("_") + 1]


def _plurals(parent: Entry) -> dict[str, dict[str, Entry]]:
    groups: defaultdict[str, dict[str, Entry]] = defaultdict(dict)
    for entry in parent.children:
        if entry.text is not None and (name := entry.key[len(_stem(entry.key)) :]) in CATEGORIES:
            groups[_stem(entry.key)][name] = entry
    if len(groups[""]) < len(parent.children):
        del groups[""]
    # Ordinals have categories of their own.
    return {
        stem: forms
        for stem, forms in groups.items()
        if is_plural(forms) and _is_counted(forms) and not stem.endswith("_ordinal_")
    }


def _is_counted(forms: dict[str, Entry]) -> bool:
    """A lone `other` may be the last choice of a list, and `one` and `two` may be steps.

    Keys such as `relation_one` and `relation_many` are choices too, unless there are `few` as well.
    """
    is_bare = all(entry.key in CATEGORIES for entry in forms.values())
    if len(forms) > 1 and ("other" in forms or ("many" in forms and (is_bare or "few" in forms))):
        return True
    return any(_COUNT.search(entry.text or "") for entry in forms.values())


def _form(skeleton: Skeleton, locales: Locales, entry: Entry, stem: str, category: str) -> Form:
    def add(skeleton: Skeleton, category: str, usage: str) -> None:
        _add(skeleton, locales, entry, stem + category, usage)

    end = entry.key_span.start + len(skeleton[entry.key_span].rstrip("\"'"))
    return Form(
        Span(entry.key_span.start, entry.span.end),
        Span(end - len(category), end),
        entry.text or "",
        add,
    )


def _message(entry: Entry) -> Entry | None:
    """The text of an entry that holds nothing else but notes for translators."""
    if any(child.key not in (*MESSAGES, "description", "placeholders") for child in entry.children):
        return None
    return next((child for child in entry.children if child.key in MESSAGES), None)


def _description(entry: Entry | None) -> str:
    found = entry and entry.child("description")
    return (found and found.text) or ""
