"""Finding the segments of an earlier reading of a file in the present one."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from redraft.formats.documents.core.monolingual import Monolingual
from redraft.formats.documents.core.units import Ids
from redraft.formats.documents.segment import Document, Segment


class Found(NamedTuple):
    indexes: dict[int, int]  # From that of an earlier segment to its present one.
    lost: list[int]  # Those whose text this release reads otherwise. Any others are not needed.


def segment_ids(segments: Iterable[Segment]) -> list[str]:
    """The segments of a bilingual file have no ids of their own, so their sources name them."""
    ids = Ids()
    return [segment.id or ids.next("", segment.source) for segment in segments]


def cut_as(document: Document, ids: Sequence[str]) -> dict[str, int]:
    """Cut a document as these ids say. Returns the index of each segment that it then has."""
    if isinstance(document, Monolingual):
        document.recut(ids)
    return {id: index for index, id in enumerate(segment_ids(document.segments))}


def find_again(document: Document, earlier: Sequence[Segment]) -> Found:
    ids = segment_ids(earlier)
    if not isinstance(document, Monolingual):
        before, now = _messages(earlier), _messages(document.segments)
        if len(before) == len(now):  # It has only had a text respelled, or got other plural forms.
            pairs = (_same_forms(*pair) for pair in zip(before, now, strict=True))
            return Found({old: new for forms in pairs for old, new in forms.items()}, [])
    elif not document.is_prose:
        # A plural form may have come to translate another of the source's forms.
        by_key = {segment.key: segment.id for segment in document.segments if segment.key}
        known = cut_as(document, ids)
        named = zip(ids, earlier, strict=True)
        ids = [id if id in known else by_key.get(segment.key, id) for id, segment in named]
    indexes = cut_as(document, ids)
    found = {old: indexes[id] for old, id in enumerate(ids) if id in indexes}
    return Found(found, [old for old in range(len(ids)) if old not in found])


def _messages(segments: Sequence[Segment]) -> list[dict[int, str]]:
    """The names of each message's plural forms, by index. Most have one, with no name."""
    messages: list[dict[int, str]] = []
    for index, segment in enumerate(segments):
        form, last = segment.plural_form, messages[-1].values() if messages else [""]
        if not form or form in last or "" in last:
            messages.append({})
        messages[-1][index] = form
    return messages


def _same_forms(old: dict[int, str], new: dict[int, str]) -> dict[int, int]:
    """By place, or if their count has changed, by the numbers that they share."""
    if len(old) == len(new):
        return dict(zip(old, new, strict=True))

    def numbers(name: str) -> set[str]:
        return set(re.findall(r"\d+", name.partition("=")[2]))

    return {max(old, key=lambda at: len(numbers(old[at]) & numbers(new[n]))): n for n in new}
