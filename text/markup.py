"""Writing the source's paired tags and outer whitespace around a translation's words."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from redraft.text.content import is_content_word
from redraft.text.source import Source
from redraft.text.tags import project, tag_name, walk
from redraft.text.tokens import Kind, Token, Word


def fill_gaps(source: Source, words: Sequence[Word], spaces: Sequence[str], lang: str) -> list[str]:
    """What stands before, between and after the words: whitespace and paired tags."""
    text = source.bare
    start = min(
        (t.start for t in [*source.tokens[:1], *(e.open for e in source.elements)]), default=0
    )
    end = max(
        (t.end for t in [*source.tokens[-1:], *(e.close for e in source.elements)]), default=0
    )
    gaps = ["", *spaces, ""][: len(words) + 1]
    if source.elements:
        _insert_tags(gaps, source, _tag_links(source, words, lang), (start, end))
    gaps[0] = text[:start] + gaps[0]
    gaps[-1] += text[end:]
    return gaps


def _tag_links(source: Source, words: Sequence[Word], lang: str) -> list[list[int]]:
    """The source tokens of each word, with guesses where the links would leave a pair empty."""
    linked = [word.links if word.origin is None else [word.origin] for word in words]
    if not any(linked):
        return [[index * len(source.tokens) // len(words)] for index in range(len(words))]
    translated = {i for links in linked for i in links}
    bare = (
        element
        for element in walk(source.elements)
        if not element.children and translated.isdisjoint(range(element.start, element.end))
    )
    free = [j for j, word in enumerate(words) if not linked[j] and is_content_word(word.form, lang)]
    for element, j in zip(bare, free, strict=False):
        linked[j] = [element.start]
    return linked


def _insert_tags(
    gaps: list[str], source: Source, linked: Sequence[Sequence[int]], extent: tuple[int, int]
) -> None:
    count = len(source.tokens)
    placed: dict[int, list[Token]] = defaultdict(list)
    for position, tag in project(source.elements, linked, (0, count), (0, len(linked))):
        placed[position].append(tag)

    # An empty link or `****` would be broken, so such a pair keeps the source's words.
    elements = {e.open: e for e in walk(source.elements)}
    for tags in placed.values():
        for n, (tag, following) in enumerate(pairwise(tags)):
            if tag in elements and following == elements[tag].close and not tag_name(tag):
                tags[n + 1] = following._replace(surface=source.bare[tag.end : following.end])

    boundary = {e.open: e.start for e in walk(source.elements)}
    boundary |= {e.close: e.end for e in walk(source.elements)}
    for position, tags in placed.items():
        index = boundary[tags[0]]
        start = source.tokens[index - 1].end if index else extent[0]
        end = source.tokens[index].start if index < count else extent[1]
        edges = (position == 0, position == len(linked))
        same_edges = edges == (index == 0, index == count)
        original = source.bare[start:end] if same_edges else ""
        if "\n" in original and not any(edges):  # The line break is put back with the others.
            original = ""
        gaps[position] = _write_tags(tags, gaps[position], original, at_edge=any(edges))


def _write_tags(tags: Sequence[Token], space: str, original: str, *, at_edge: bool) -> str:
    """Tags hug their words, unless the source shows these very tags spaced otherwise."""
    closing = next((n for n, tag in enumerate(tags) if tag.kind is Kind.OPEN), len(tags))
    surfaces = [tag.surface for tag in tags]
    bare = "".join(surfaces)
    if "".join(original.split()) == "".join(bare.split()):
        abutting = 0 < closing < len(tags) and original == bare
        if at_edge or abutting or (space == " " and original != bare):
            return original
    return "".join([*surfaces[:closing], space, *surfaces[closing:]])
