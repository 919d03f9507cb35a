"""A source and its translation, as the aligner and the rule extractor see them."""

import itertools
from collections import defaultdict, deque
from collections.abc import Sequence
from dataclasses import dataclass

import regex

from redraft.language.facts import in_any_language, language
from redraft.language.tags import primary
from redraft.text.numbers import separators as numbers
from redraft.text.preparing import quotes
from redraft.text.preparing.source import Source
from redraft.text.tokens.tags import Element, hide_pairs, walk
from redraft.text.tokens.token import Kind, Token
from redraft.text.tokens.tokenizer import tokenize
from redraft.text.words.case import Truecaser, first_word, is_capitalized, later_starts
from redraft.text.words.forms import CLASS_FORM, is_unspaced, marked_forms, split_form

Range = tuple[int, int]

_LETTERS = regex.compile(r"\p{L}+")

# The key, among the separators, of the space between Chinese or Japanese and other scripts.
BETWEEN_SCRIPTS = "scripts"


@dataclass(slots=True)
class Pair:
    source: list[str]
    target: list[str]
    anchors: list[tuple[int, int]]  # Each source class token and its twin in the target.
    separators: dict[str, str]  # What the pair shows of number formats, quotes and spacing.
    zones: list[tuple[Range, Range]]  # The tokens inside the same tags on either side.


def make_pair(source: Source, target: str, lang: str, truecaser: Truecaser) -> Pair:
    tag, lang = lang, primary(lang)
    if source.access_key:
        target = source.access_key.hide(target)
    written = Source.of(target, tag)
    tokens, elements = list(written.tokens), written.elements
    if written.access_key:  # The source has none like it, so its mark is text.
        tokens, elements = hide_pairs(target, tokenize(target, lang))
    anchors = _anchor(source.tokens, tokens)
    separators = _separators(source, tokens, anchors, lang)
    # With no twin to take its text from, a number or a code has to be a word like any other.
    twinned = {index for _, index in anchors}
    for index, token in enumerate(tokens):
        if token.kind >= Kind.NUMBER and index not in twinned and _can_be_word(token):
            tokens[index] = token._replace(kind=Kind.WORD)
    forms = list(written.copies) if tokens == written.tokens else marked_forms(tokens, lang)
    separators |= quotes.observe(source, forms)
    _truecase(forms, tokens, source, lang, truecaser)
    return Pair(source.forms, forms, anchors, separators, _zones(source.elements, elements))


def target_forms(text: str, source: Source, lang: str, truecaser: Truecaser) -> list[str]:
    return make_pair(source, text, lang, truecaser).target


def _can_be_word(token: Token) -> bool:
    return token.kind is Kind.NUMBER or (token.kind is Kind.CODE and token.surface[0] not in "`<")


def _identity(token: Token) -> tuple[str, str]:
    text = numbers.digits(token.surface) if token.kind is Kind.NUMBER else token.surface
    return CLASS_FORM[token.kind], text


def _anchor(source: Sequence[Token], target: Sequence[Token]) -> list[tuple[int, int]]:
    """Pair equal class tokens; those that are repeated, in order."""
    waiting: dict[tuple[str, str], deque[int]] = defaultdict(deque)
    for index, token in enumerate(target):
        if token.kind >= Kind.NUMBER:
            waiting[_identity(token)].append(index)
    if not waiting:
        return []
    return [
        (index, twins.popleft())
        for index, token in enumerate(source)
        if token.kind >= Kind.NUMBER and (twins := waiting.get(_identity(token)))
    ]


def _zones(source: Sequence[Element], target: Sequence[Element]) -> list[tuple[Range, Range]]:
    if not source:
        return []
    waiting: dict[str, deque[Element]] = defaultdict(deque)
    for element in walk(target):
        waiting[element.open.surface].append(element)
    zones = []
    for element in walk(source):
        if twins := waiting.get(element.open.surface):
            twin = twins.popleft()
            zones.append(((element.start, element.end), (twin.start, twin.end)))
    return zones


def _separators(
    source: Source, target: Sequence[Token], anchors: Sequence[tuple[int, int]], lang: str
) -> dict[str, str]:
    shown: dict[str, str] = {}
    kept = {token.surface for token in target} if anchors else set()
    for i, j in anchors:
        token = source.tokens[i]
        if token.kind is Kind.NUMBER and not numbers.is_label(source.tokens, i, kept):
            shown |= numbers.observe(token.surface, target[j].surface, source.lang)
    if not language(lang).spaces:
        for left, right in itertools.pairwise(target):
            if Kind.PUNCTUATION not in (left.kind, right.kind) and is_unspaced(
                left.surface[-1]
            ) != is_unspaced(right.surface[0]):
                shown[BETWEEN_SCRIPTS] = " " if right.space else ""
    return shown


def _truecase(
    forms: list[str], tokens: Sequence[Token], source: Source, lang: str, truecaser: Truecaser
) -> None:
    """Take away the capitals that `render` will give back."""

    def respell(index: int, word: str) -> None:
        forms[index] = forms[index].replace(split_form(forms[index])[1], word)

    if source.shouted:
        copied = set(_LETTERS.findall(source.bare))
        for index, token in enumerate(tokens):
            word = token.surface
            if token.kind > Kind.PREFIX or not word.isupper() or not word[0].isalpha():
                continue
            if word in copied:  # A name or an acronym, unless the whole text is in capitals.
                if source.all_capitals:
                    respell(index, truecaser.usual(word) or word)
            elif source.all_capitals or len(word) > 3:
                respell(index, truecaser.usual(word) or word.lower())

    starts = later_starts(forms)
    if not source.starts_lower and (first := first_word(forms)) is not None:
        starts.append(first)
    for index in starts:
        word = split_form(forms[index])[1]
        if is_capitalized(word) and _is_lower_elsewhere(word, source, lang, truecaser):
            respell(index, word.lower())


def _is_lower_elsewhere(word: str, source: Source, lang: str, truecaser: Truecaser) -> bool:
    if word in language(lang).polite:
        return in_any_language("second_person").isdisjoint(source.forms)
    if usual := truecaser.usual(word):
        return usual.islower()
    return word.lower().replace("’", "'") in language(lang).function_words
