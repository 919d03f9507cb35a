"""Quotation marks that match each other, in the style that the translations have shown."""

from collections.abc import Iterable, Mapping, Sequence

from redraft.text.preparing.source import Source
from redraft.text.tokens.token import Word
from redraft.text.words.forms import JOINER, split_form

_DOUBLE = frozenset('"“”„«»「」')
_PARTNER = {'"': '"', "“": "”", "„": "“", "«": "»", "»": "«", "「": "」"}
_KEY, _AND = "quotes", "|"


def observe(source: Source, target: Sequence[str]) -> dict[str, str]:
    """The target's first pair of quotes, under a key for the source's."""
    key = _key(source)
    quotes = [form for form in target if quote_side(form)] if key else []
    if key and [quote_side(form) for form in quotes[:2]] == ["open", "close"]:
        return {key: _AND.join(quotes[:2])}
    return {}


def match_quotes(words: Sequence[Word], source: Source, separators: Mapping[str, str]) -> None:
    """Rules from different texts each bring their own quotes: make them all one kind."""
    quotes = [word for word in words if quote_side(word.form)]
    if not quotes or is_nested(quote_side(word.form) for word in quotes):
        return
    if pair := learned(source, separators):
        opening, closing = pair
    else:
        opening = quotes[0].form
        _, mark, space = split_form(opening)
        copied = all(word.form in source.copies for word in quotes)
        if copied or quote_side(opening) != "open" or mark not in _PARTNER:
            return
        closing = space + _PARTNER[mark]
    for word in quotes:
        word.form = opening if quote_side(word.form) == "open" else closing
        word.text = split_form(word.form)[1]


def quote_side(form: str) -> str | None:
    """A double quote leans on what it encloses. One that touches both neighbours is left alone."""
    if len(form) == 2:
        before, mark, _ = split_form(form)
        if mark in _DOUBLE:
            return "close" if before else "open"
    return None


def learned(source: Source, separators: Mapping[str, str]) -> list[str]:
    """The forms of the opening and the closing quote, if the translations have shown any."""
    pair = separators.get(_key(source) or _KEY + '"')
    return pair.split(_AND) if pair else []


def is_nested(sides: Iterable[str | None]) -> bool:
    return "open open close close" in " ".join(map(str, sides))


def _key(source: Source) -> str | None:
    """Sources often keep straight quotes for code and curly ones for prose."""
    if '"' + JOINER not in source.forms:
        return None
    return _KEY + source.tokens[source.forms.index('"' + JOINER)].surface
