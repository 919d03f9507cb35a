"""From the decoder's forms back to text: protected spans, case, spaces and tags."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import regex

from redraft.text import numbers
from redraft.text.forms import CLASS_FORMS, split_form
from redraft.text.languages import NO_SPACES, primary
from redraft.text.pair import BETWEEN_SCRIPTS
from redraft.text.patterns import PRINTF
from redraft.text.recase import restore_case
from redraft.text.source import Source
from redraft.text.spacing import Word, spaces_between
from redraft.text.tags import project, walk
from redraft.text.tokens import Kind, Token

_POSITIONAL = regex.compile(rf"% {PRINTF} | \{{ (?:[:!][^{{}}]*)? \}}", regex.VERBOSE)


@dataclass(frozen=True, slots=True)
class Rendered:
    text: str
    spans: list[tuple[int, int]]  # One for each target form.


def render(
    source: Source,
    forms: list[str],
    links: list[tuple[int, int]],
    lang: str,
    separators: Mapping[str, str],
) -> Rendered:
    """Links are (source, target). A class form takes the text of the token it is linked to."""
    if not source.tokens and not forms:
        return Rendered(source.text, [])
    words = [Word(form, split_form(form)[1]) for form in forms]
    for i, j in sorted(links):
        words[j].links.append(i)
    _fill_classes(words, source, separators)
    restore_case(words, source)
    between_scripts = separators.get(BETWEEN_SCRIPTS, "" if primary(lang) in NO_SPACES else " ")
    gaps = _gaps(source, words, spaces_between(words, source, between_scripts))

    pieces, spans, position = [gaps[0]], [], len(gaps[0])
    for word, gap in zip(words, gaps[1:], strict=True):
        pieces += (word.text, gap)
        spans.append((position, position + len(word.text)))
        position += len(word.text) + len(gap)
    return Rendered("".join(pieces), spans)


def _fill_classes(words: Sequence[Word], source: Source, separators: Mapping[str, str]) -> None:
    ordered: dict[Kind, list[Word]] = defaultdict(list)
    for word in words:
        if word.form in CLASS_FORMS:
            word.origin = next((i for i in word.links if source.forms[i] == word.form), None)
            word.text = ""
            if word.origin is not None and (series := _series(source.tokens[word.origin])):
                ordered[series].append(word)
    for members in ordered.values():
        origins = sorted(word.origin for word in members if word.origin is not None)
        for word, origin in zip(members, origins, strict=True):
            word.origin = origin

    kept = {word.text for word in words}
    for word in words:
        if word.origin is not None:
            token = source.tokens[word.origin]
            word.text = token.surface
            if token.kind is Kind.NUMBER and not numbers.is_label(source.tokens, word.origin, kept):
                word.text = numbers.localize(token.surface, source.lang, separators)


def _series(token: Token) -> Kind | None:
    """Tokens of one series mean what they do by their order, so they must keep it."""
    if token.kind in (Kind.OPEN, Kind.CLOSE):
        return Kind.TAG
    if token.kind is Kind.SYNTAX or _POSITIONAL.fullmatch(token.surface):
        return token.kind
    return None


def _gaps(source: Source, words: Sequence[Word], spaces: Sequence[str]) -> list[str]:
    """What stands before, between and after the words: whitespace and paired tags."""
    text = source.text
    start = min(
        (t.start for t in [*source.tokens[:1], *(e.open for e in source.elements)]), default=0
    )
    end = max(
        (t.end for t in [*source.tokens[-1:], *(e.close for e in source.elements)]), default=0
    )
    gaps = ["", *spaces, ""][: len(words) + 1]
    if source.elements:
        _insert_tags(gaps, source, words, (start, end))
    gaps[0] = text[:start] + gaps[0]
    gaps[-1] += text[end:]
    return gaps


def _insert_tags(
    gaps: list[str], source: Source, words: Sequence[Word], extent: tuple[int, int]
) -> None:
    count = len(source.tokens)
    linked: list[Sequence[int]] = [word.links for word in words]
    if not any(linked):
        linked = [[index * count // len(words)] for index in range(len(words))]
    placed: dict[int, list[Token]] = defaultdict(list)
    for position, tag in project(source.elements, linked, (0, count), (0, len(words))):
        placed[position].append(tag)

    boundary = {e.open: e.start for e in walk(source.elements)}
    boundary |= {e.close: e.end for e in walk(source.elements)}
    for position, tags in placed.items():
        index = boundary[tags[0]]
        start = source.tokens[index - 1].end if index else extent[0]
        end = source.tokens[index].start if index < count else extent[1]
        edges = (position == 0, position == len(words))
        same_edges = edges == (index == 0, index == count)
        original = source.text[start:end] if same_edges else ""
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
