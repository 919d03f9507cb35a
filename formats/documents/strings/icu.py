"""Giving the plurals of an ICU message, as ARB and FormatJS have them, the target's branches."""

import re
from collections.abc import Iterator, Mapping
from itertools import pairwise

from redraft.formats.documents.core.locales import Locales
from redraft.formats.documents.core.runs import Span
from redraft.formats.documents.core.skeleton import Skeleton
from redraft.formats.documents.strings.plurals import target_forms
from redraft.language.plurals import CATEGORIES, cldr_numbers
from redraft.text.tokens.messages import depth_change, find_syntax

_PLURAL = re.compile(r"\{\s*\w+\s*,\s*plural\s*,")
_KEY = re.compile(r"(=?[\w.-]+)\s*\{\Z")
_LIMIT = 5000  # Characters. Each level of nested plurals multiplies a message's length.
_SYNTAX = re.compile(r"\{\s*\w+\s*,\s*(?:plural|select|selectordinal|number|date|time)\s*[,}]")
_QUOTING = re.compile(r"(?<!')'(\{\s*\w+\s*\})'(?!')|(?<=[^\W\d_])'(?=\{\s*\w|<\w|#)")


def is_icu(file: Skeleton) -> bool:
    """Whether it is ARB or FormatJS, or has a message that only ICU's syntax allows."""
    is_named = file.file.suffix == ".arb" or '"defaultMessage"' in file.text
    return is_named or bool(_SYNTAX.search(file.text))


def with_safe_apostrophes(translation: str, source: str) -> str:
    """A straight apostrophe before a placeholder would turn that into text, as in `l'{name}`.

    Some readers take a doubled one for one and others for two, but all show a curly one.
    """

    def curl(found: re.Match[str]) -> str:
        if not found[1]:
            return "’"
        return found[0] if found[0] in source else f"‘{found[1]}’"

    return _QUOTING.sub(curl, translation)


def with_plural_forms(text: str, locales: Locales) -> str:
    """A branch that is missing starts as a copy of `other`, and one too many is removed."""
    parts, done = [], 0
    for syntax in _outer_messages(text) if "plural" in text else ():
        keys = [_KEY.search(text, *span) for span in syntax[:-1]]
        if not (keys[0] and all(keys)):
            continue
        branches = {
            key[1]: key[0] + with_plural_forms(text[before.end : after.start], locales) + "}"
            for key, (before, after) in zip(keys, pairwise(syntax), strict=True)
            if key
        }
        if "other" in branches and _PLURAL.match(text, syntax[0].start):
            wanted = _target_branches(branches, locales)
            branches = wanted if wanted != branches else branches
        new, old = " ".join(branches.values()), Span(keys[0].start(), syntax[-1].start + 1)
        if "".join(new.split()) != "".join(text[old.start : old.end].split()) and len(new) < _LIMIT:
            parts += [text[done : old.start], new]
            done = old.end
    return "".join([*parts, text[done:]])


def _target_branches(branches: Mapping[str, str], locales: Locales) -> dict[str, str]:
    """By key. Each starts with its key."""
    wanted = {key: branch for key, branch in branches.items() if key not in CATEGORIES[1:]}
    texts = {key: branch.partition("{")[2] for key, branch in branches.items() if key in CATEGORIES}
    forms = target_forms(texts, locales)
    for category, numbers in locales.numbers.items():
        source = forms[category].source
        own = cldr_numbers(locales.source).get(category, [])
        if category in branches and source != category and len(own) == 1:
            # `One file` is still right for 1, though not for the other numbers of its category.
            key = f"={own[0]}"
            wanted.setdefault(key, key + branches[category].removeprefix(category))
        if category in branches or any(f"={n}" not in branches for n in numbers):
            wanted[category] = category + branches[source].removeprefix(source)
    return wanted


def _outer_messages(text: str) -> Iterator[list[Span]]:
    """The head, the separators and the tail of each message that is inside no other."""
    depth, syntax = 0, []
    for start, end, _ in find_syntax(text):
        before, depth = depth, depth + depth_change(text[start:end])
        if max(before, depth) == 1:
            syntax.append(Span(start, end))
        if not depth:
            yield syntax
            syntax = []
