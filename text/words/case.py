"""Telling a word's own case from the case that its place gives it."""

import itertools
import json
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from redraft.language.facts import language
from redraft.text.cutting.sentences import STOPS
from redraft.text.tokens.token import Kind, Token
from redraft.text.words.forms import CLASS_FORM, CONTINUES, JOINER, QUOTES, split_form

_TRANSPARENT = (CLASS_FORM[Kind.TAG], CLASS_FORM[Kind.EMOJI])
_NUMBER = CLASS_FORM[Kind.NUMBER]
# The forms after which a sentence may start, other than at the start of the text.
_ENDS = frozenset(mark + stop for stop in STOPS for mark in ("", JOINER, "\u00a0", "\u202f"))
_COLONS = frozenset(mark + ":" for mark in (JOINER, "\u00a0", "\u202f"))
_LIST_MARKS = (JOINER + "." + CONTINUES, JOINER + ".", JOINER + ")")


class Truecaser:
    """The usual case of target words in the middle of a sentence."""

    def __init__(self, usual: Mapping[str, str] | None = None) -> None:
        self._usual = dict(usual or {})

    @classmethod
    def train(cls, sentences: Iterable[list[Token]]) -> "Truecaser":
        counts: Counter[str] = Counter()
        for tokens in sentences:
            # Only a word that follows a word or a comma is sure to show its own case.
            words = [
                token.surface
                for before, token in itertools.pairwise(tokens)
                if token.kind is Kind.WORD and (before.kind <= Kind.PREFIX or before.surface == ",")
            ]
            if not all(map(str.isupper, words)):
                counts.update(words)
        # The commonest spelling comes last, and so wins; a tie goes to lower case.
        return cls({word.lower(): word for word in sorted(counts, key=lambda w: (counts[w], w))})

    def usual(self, word: str) -> str | None:
        """The word's commonest spelling, or None if it has not been seen."""
        return self._usual.get(word.lower())

    def save(self, path: Path) -> None:
        path.write_text(json.dumps(sorted(self._usual.values())), encoding="utf-8")

    @classmethod
    def load(cls, path: Path) -> "Truecaser":
        return cls({word.lower(): word for word in json.loads(path.read_bytes())})


def first_word(forms: Sequence[str], start: int = 0) -> int | None:
    """The word that opens the sentence at `start`, after any quotes, tags or list number.

    None if a number, a placeholder or the like opens it. The forms are target forms.
    """
    if start == 0 and len(forms) > 2 and forms[0] == _NUMBER and forms[1] in _LIST_MARKS:
        start = 2
    for index in range(start, len(forms)):
        if forms[index] in _TRANSPARENT:
            continue
        text = split_form(forms[index])[1]
        if text[0].isalpha():
            return index
        if len(text) > 3 or text.isalnum() or text in ",;:" or text in STOPS:
            return None
    return None


def later_starts(forms: Sequence[str]) -> list[int]:
    """The words that open a sentence after a stop, or a quotation after a colon."""
    starts = (
        first_word(forms, index + 1)
        for index, form in enumerate(forms[:-1])
        if form in _ENDS or (form in _COLONS and opens_quote(forms[index + 1]))
    )
    return [start for start in starts if start is not None]


def opens_quote(form: str) -> bool:
    return len(form) == 2 and form[0] in QUOTES and not form[1].isalpha()


def capitalize(word: str) -> str:
    """Give a capital to a word that has none; `iPhone` stays as it is."""
    return word[0].title() + word[1:] if word.islower() else word


def is_capitalized(word: str) -> bool:
    return word[0].istitle() and (len(word) == 1 or word[1:] == word[1:].lower())


def is_title(tokens: Sequence[Token], lang: str) -> bool:
    """Whether every word but the function words has a capital, as in `Add to Folder`."""
    function_words = language(lang).closed_class
    return not language(lang).capital_nouns and not any(
        t.kind is Kind.WORD and t.surface.islower() and t.surface not in function_words
        for t in tokens
    )


def shouted_words(tokens: Sequence[Token]) -> tuple[set[int], bool]:
    """The words that are in capitals for emphasis, and whether the whole text is.

    A short word that stands alone is taken for an acronym.
    """
    upper = {
        i for i, token in enumerate(tokens) if token.surface.isupper() and token.kind <= Kind.PREFIX
    }
    if not upper:
        return upper, False
    words = [token.surface for token in tokens if token.kind <= Kind.PREFIX]
    if len(upper) == len(words) and sum(map(len, words)) >= 3:
        return upper, True
    long = {i for i in upper if len(tokens[i].surface) >= 4 and "." not in tokens[i].surface}
    shouted = set(long)
    for step in (1, -1):  # Short words in the same run of capitals are shouted too.
        for index in sorted(upper)[::step]:
            if index - step in shouted and len(tokens[index].surface) > 1:
                shouted.add(index)
    return shouted, False
