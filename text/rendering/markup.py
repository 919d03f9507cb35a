"""Writing the paired tags and outer whitespace around a translation, whole or partly typed."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from redraft.text.preparing.source import Source
from redraft.text.tokens.tags import Element, project, tag_name, walk
from redraft.text.tokens.token import Kind, Token, Word
from redraft.text.words.forms import is_content_word

# Emphasis and links, which are of no use when empty.
_NEED_WORDS = ("*", "_", "~~", "[", "![", "<a ")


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
    # A pair that began with a comma would read badly, and in Markdown be no pair at all.
    edges = {i for element in walk(source.elements) for i in (element.start, element.end - 1)}
    linked = [word.sources if _may_bound(word, source, edges) else [] for word in words]
    linked = _without_articles(linked, source, words, lang)
    if not any(linked):
        return [[index * len(source.tokens) // len(words)] for index in range(len(words))]
    translated = {i for links in linked for i in links}
    bare = [
        element
        for element in walk(source.elements)
        if not element.children and translated.isdisjoint(range(element.start, element.end))
    ]
    free = [j for j, word in enumerate(words) if not linked[j] and is_content_word(word.form, lang)]
    for element, j in zip(bare, free, strict=False):
        linked[j] = [element.start]
    for element in bare[len(free) :]:
        if element.open.surface.startswith(_NEED_WORDS):
            _borrow_word(element, source, words, linked)
    return linked


def _without_articles(
    linked: list[list[int]], source: Source, words: Sequence[Word], lang: str
) -> list[list[int]]:
    """An aligner may give a noun its article too, which a tag around that noun should leave out."""
    content = {j for j, word in enumerate(words) if is_content_word(word.form, lang)}
    nouns = {i for j in content for i in linked[j] if is_content_word(source.forms[i], source.lang)}
    return [
        links
        if j in content or not words[j].text[:1].isalpha()
        else [i for i in links if i not in nouns]
        for j, links in enumerate(linked)
    ]


def _may_bound(word: Word, source: Source, edges: set[int]) -> bool:
    """Whether a pair may begin or end with it: a word, or punctuation that the source has there."""
    if word.origin is not None or any(map(str.isalnum, word.text)):
        return True
    twins = {i for i in word.links if source.tokens[i].kind is Kind.PUNCTUATION}
    return bool(twins & edges if word.text == "," else twins)


def _borrow_word(
    element: Element, source: Source, words: Sequence[Word], linked: list[list[int]]
) -> None:
    """Gives the element the translation of the nearest source word that is in no other."""
    taken = {i for other in source.elements for i in range(other.start, other.end)}
    distances = [
        (min(abs(i - element.start) for i in links), j)
        for j, links in enumerate(linked)
        if links and taken.isdisjoint(links) and words[j].text[:1].isalpha()
    ]
    if distances:
        linked[min(distances)[1]] = [element.start]


def _insert_tags(
    gaps: list[str], source: Source, linked: Sequence[Sequence[int]], extent: tuple[int, int]
) -> None:
    count = len(source.tokens)
    placed: dict[int, list[Token]] = defaultdict(list)
    for position, tag in project(source.elements, linked, (0, count), (0, len(linked))):
        placed[position].append(tag)

    # The pairs that hold only words, which may be written twice as a placeholder may not.
    closers = {
        e.open: e.close
        for e in walk(source.elements)
        if not e.children and all(t.kind < Kind.NUMBER for t in source.tokens[e.start : e.end])
    }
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
        filled = list(_fill_empty_marks(tags, source.bare, closers))
        space = gaps[position]
        written = _write_tags(filled, space, original, at_edge=any(edges))
        if filled != tags:  # Its words need spaces around them.
            written = " " * (position > 0) + written.strip() + (space or " " * edges[0])
        gaps[position] = written


def _fill_empty_marks(
    tags: Sequence[Token], text: str, closers: Mapping[Token, Token]
) -> Iterator[Token]:
    """Unlike `<b></b>`, empty quotes or `****` would show. They get the source's words."""
    yield tags[0]
    for before, tag in pairwise(tags):
        is_empty = closers.get(before) == tag and not tag_name(tag)
        yield tag._replace(surface=text[before.end : tag.end]) if is_empty else tag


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
