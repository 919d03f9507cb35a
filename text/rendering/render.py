"""From the decoder's forms back to text: protected spans, case, spaces and tags."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import regex

from redraft.language.facts import language
from redraft.language.tags import primary
from redraft.text.numbers import separators as numbers
from redraft.text.preparing.access_keys import restore_access_key
from redraft.text.preparing.pair import BETWEEN_SCRIPTS
from redraft.text.preparing.quotes import match_quotes
from redraft.text.preparing.source import Source
from redraft.text.rendering.layout import restore_layout
from redraft.text.rendering.markup import fill_gaps
from redraft.text.rendering.recase import restore_case
from redraft.text.rendering.spacing import spaces_between
from redraft.text.rendering.tidying import drop_stray_punctuation, sort_into_branches
from redraft.text.tokens.escapes import may_have_escapes, restore_escapes
from redraft.text.tokens.patterns import PRINTF
from redraft.text.tokens.token import Kind, Token, Word
from redraft.text.words.forms import CLASS_FORMS, split_form

_POSITIONAL = regex.compile(rf"% {PRINTF} | \{{ (?:[:!][^{{}}]*)? \}}", regex.VERBOSE)


@dataclass(frozen=True, slots=True)
class Rendered:
    text: str
    spans: list[tuple[int, int]]  # One for each target form; empty if it was stray punctuation.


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
    lang = primary(lang)
    kept = drop_stray_punctuation(sort_into_branches(words, source), source, lang)
    match_quotes(kept, source, separators)
    restore_case(kept, source)
    between_scripts = separators.get(BETWEEN_SCRIPTS, "" if not language(lang).spaces else " ")
    gaps = fill_gaps(source, kept, spaces_between(kept, source, between_scripts), lang)
    if source.apostrophe or may_have_escapes(source.bare):
        restore_escapes(kept, source.tokens, source.apostrophe)
    restore_layout(gaps, kept, source)
    if source.access_key:
        restore_access_key(source.access_key, source.tokens, kept)

    pieces, written, position = [gaps[0]], {}, len(gaps[0])
    for word, gap in zip(kept, gaps[1:], strict=True):
        pieces += (word.text, gap)
        written[word] = (position, position + len(word.text))
        position += len(word.text) + len(gap)
    spans, end = [], len(gaps[0])
    for word in words:
        spans.append(written.get(word, (end, end)))
        end = spans[-1][1]
    return Rendered("".join(pieces), spans)


def _fill_classes(words: Sequence[Word], source: Source, separators: Mapping[str, str]) -> None:
    if set(CLASS_FORMS).isdisjoint(word.form for word in words):
        return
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
    return Kind.PLACEHOLDER if _POSITIONAL.fullmatch(token.surface) else None
