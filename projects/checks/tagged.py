"""Finding a source's tags in a text as a program would: `%10` is no `%1`, and `%%d` no `%d`."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from redraft.projects.checks.printf import is_conversion, numbered
from redraft.text.tokens.escapes import spelled
from redraft.text.tokens.messages import depth_change, find_syntax

GAP = "\ufffc"  # Stands in the prose where a tag stood.

BY_NUMBER = re.compile(r"%\d+")  # As in Qt.
_BY_NAME = re.compile(r"[$:]\w+|%[A-Z]\w+")
_MUSTACHE = re.compile(r"\{\{[^{}]*\}\}")
_NUMBERED = re.compile(r"%\d+\$")


class Tagged(NamedTuple):
    wanted: Sequence[str]  # The tags that the text should have, as it should spell them.
    found: Sequence[str]  # Those of them that it has, in its order.
    prose: str
    messages: int = 0  # How many values choose among branches in it.


def read_tags(text: str, tags: Sequence[str]) -> Tagged:
    text, messages = _without_syntax(text) if "{" in text else (text, 0)
    if not tags:
        return Tagged((), (), text, messages)
    if "{{" in text:  # Spaces within double braces mean nothing.
        spellings = {"".join(tag.split()): tag for tag in tags}
        text = _MUSTACHE.sub(lambda it: spellings.get("".join(it[0].split()), it[0]), text)
    wanted = numbered(tags) if _NUMBERED.search(text) else tags
    sought = {*wanted, "%%"} if any(map(is_conversion, tags)) else {*wanted}
    parts = _splitter(frozenset(sought)).split(text)
    found = [tag for tag in parts[1::2] if tag in wanted]
    parts[1::2] = (spelled(tag) if is_escape(tag) else GAP for tag in parts[1::2])
    return Tagged(wanted, found, "".join(parts), messages)


def _without_syntax(text: str) -> tuple[str, int]:
    """The keywords and numbers that choose a branch are no prose. Also counts the choices."""
    selectors = set()
    for start, end, _ in reversed(find_syntax(text)):
        if depth_change(text[start:end]) > 0:
            selectors.add(text[start:end].split(",")[0])
        text = text[:start] + GAP + text[end:]
    return text, len(selectors)


def is_escape(tag: str) -> bool:
    """Whether it only spells a character, as `&amp;` does. A translation may do without that."""
    return tag == "&&" or (spelled(tag) != tag and len(spelled(tag)) == 1)


@lru_cache(maxsize=1024)
def _splitter(tags: frozenset[str]) -> re.Pattern[str]:
    def whole(tag: str) -> str:
        end = r"(?!\d)" if BY_NUMBER.fullmatch(tag) else r"(?!\w)" * bool(_BY_NAME.fullmatch(tag))
        return re.escape(tag) + end

    longest_first = sorted(tags, key=lambda tag: (-len(tag), tag))
    return re.compile(f"({'|'.join(map(whole, longest_first))})", re.ASCII)
