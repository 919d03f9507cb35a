"""Carrying a translation's tags over to a segment with other tags.

A tag's number means something only within its own segment. So when a source is split, joined or
reworded, each tag of the translation is matched to the new tag that looks the same and stands
around the same words. One that has no match is dropped: no tag may become text.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple, Protocol

import regex
from rapidfuzz import fuzz

from redraft.formats.documents.core.tagging import TAG, without_tags

_PAUSE = regex.compile(r"\p{Terminal_Punctuation}[\p{Pe}\p{Pf}\p{Pi}\"']*\s*$")
_GAP = regex.compile(r"\s+|(?<=\p{Terminal_Punctuation})(?=[\p{Han}\p{Hiragana}\p{Katakana}<])")


class Tagged(Protocol):
    @property
    def source(self) -> str: ...
    @property
    def looks(self) -> Mapping[str, str]: ...


class _Tag(NamedTuple):
    text: str  # The opening or standalone tag.
    look: frozenset[str]
    words: str  # Those within a pair.

    @property
    def is_pair(self) -> bool:
        return self.text.startswith("<g")


def carried(parts: Sequence[tuple[Tagged, str]], new: Tagged) -> list[str]:
    """Old segments' translations, in reading order, with the tags of the one that replaces them."""
    available, taken, texts = _tags(new), set[str](), []
    for old, translation in parts:
        renamed: dict[str, str | None] = {}
        for tag in _tags(old):
            if match := _match(tag, available, taken):
                taken.add(match.text)
            renamed[tag.text] = match and match.text
        text = _renamed(translation, renamed, new.source)
        # Formatting around a whole segment has no tag, but needs one within a longer segment.
        words = without_tags(old.source)
        for tag in reversed(available) if len(parts) > 1 and text else ():
            if tag.is_pair and words in tag.words and tag.text not in renamed.values():
                text = f"{tag.text}{text}{_closing(tag.text)}"
        texts.append(text)
    return texts


def without_strays(translation: str, source: str) -> str:
    """Without the tags that the source lacks."""
    return _renamed(translation, {}, source) if "<" in translation else translation


def halves(translation: str, old: Tagged, offset: int) -> tuple[str, str]:
    """A translation, cut so that each tag goes with the half of the source that has it.

    It stays whole, in the first half, if the second has none of its tags or no cut would part them.
    """
    first, second = (
        {tag for tag in TAG.findall(side) if tag in old.looks}
        for side in (old.source[:offset], old.source[offset:])
    )
    if not second.intersection(TAG.findall(translation)):
        return translation, ""

    def fits(start: int) -> bool:
        before, after = TAG.findall(translation[:start]), TAG.findall(translation[start:])
        is_open = sum(it.startswith("<g") - it.startswith("</") for it in before) > 0
        return not (is_open or second.intersection(before) or first.intersection(after))

    def cost(gap: tuple[int, int]) -> tuple[bool, float]:
        is_pause = _PAUSE.search(TAG.sub("", translation[: gap[0]]))
        return not is_pause, abs(gap[0] / len(translation) - offset / len(old.source))

    masked = TAG.sub(lambda tag: "<" * len(tag[0]), translation)  # A tag has a space in it.
    gaps = [gap.span() for gap in _GAP.finditer(masked) if fits(gap.start())]
    start, end = min(gaps, key=cost, default=(len(translation), len(translation)))
    return translation[:start], translation[end:]


def _tags(segment: Tagged) -> list[_Tag]:
    """In reading order."""
    words: dict[str, str] = {}
    within: list[str] = []
    for part in TAG.split(segment.source):
        if part in segment.looks:
            words[part] = ""
            within += [part] * part.startswith("<g")
        elif within and part == _closing(within[-1]):
            within.pop()
        else:
            words |= {tag: words[tag] + part for tag in within}
    return [
        _Tag(tag, frozenset(segment.looks[tag].split()), " ".join(text.split()))
        for tag, text in words.items()
    ]


def _match(tag: _Tag, available: Sequence[_Tag], taken: set[str]) -> _Tag | None:
    """Only a pair can serve twice, as when a bold phrase runs on across a join."""

    def candidates() -> Iterator[tuple[tuple[bool, bool, float], _Tag]]:
        for other in available:
            is_free, holds = other.text not in taken, tag.words in other.words
            is_alike = other.look == tag.look or (tag.is_pair and holds and other.look > tag.look)
            if other.is_pair == tag.is_pair and is_alike and (is_free or (tag.is_pair and holds)):
                yield (holds, is_free, fuzz.ratio(tag.words, other.words)), other

    return max(candidates(), key=lambda it: it[0], default=(None, None))[1]


def _renamed(translation: str, names: Mapping[str, str | None], source: str) -> str:
    """A tag that `names` does not have stays only if the source has it too."""
    own, parts = set(TAG.findall(source)), TAG.split(translation)
    opened: list[str | None] = []
    for index in range(1, len(parts), 2):
        tag = parts[index]
        if tag.startswith("</") and opened:
            parts[index] = _closing(opening) if (opening := opened.pop()) else ""
            continue
        new = names.get(tag, tag if tag in own else None)
        opened += [new] * tag.startswith("<g")
        # A standalone code may have been all that parted two words.
        parts_words = (
            tag.startswith("<x")
            and parts[index - 1][-1:].strip()
            and parts[index + 1][:1].isalnum()
        )
        parts[index] = new or " " * bool(parts_words)
    return "".join(parts)


def _closing(opening: str) -> str:
    return f"</{opening[1:].partition(' ')[0]}>"
