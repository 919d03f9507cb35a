"""The paired tags of a translation that is partly typed."""

from collections import Counter
from collections.abc import Sequence

from redraft.text.source import Source
from redraft.text.tags import walk


def paired_tags(source: Source) -> list[str]:
    return [tag.surface for pair in walk(source.elements) for tag in (pair.open, pair.close)]


def without_tags(text: str, tags: Sequence[str]) -> str:
    for tag in tags:
        text = text.replace(tag, "", 1)
    return text


def with_owed_tags(rest: str, typed: str, whole: str, source: Source) -> str:
    """The `rest` of a translation, with exactly the tags that `typed` lacks.

    Those that `whole` has within the typed part come first, in its order.
    """
    tags = paired_tags(source)
    surplus = Counter({tag: typed.count(tag) + rest.count(tag) for tag in tags})
    surplus.subtract(tags)
    rest = without_tags(rest, list(surplus.elements()))
    owed = "".join(sorted((-surplus).elements(), key=whole.find))
    space = rest[: len(rest) - len(rest.lstrip())]
    return space + owed + rest.lstrip()
