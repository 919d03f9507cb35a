"""Numbers keep their digits, and take the separators that the translations have shown.

A mapping of separators has keys such as `group,`, `decimal.` and `time:`, which name a role
and the source's character; the value is the target's character.
"""

from collections.abc import Container, Mapping, Sequence
from unicodedata import category

import regex

from redraft.language.facts import in_any_language, language
from redraft.text.tokens.token import Kind, Token

_CURRENCIES = {"AUD", "BRL", "CAD", "CHF", "CNY", "DKK", "EUR", "GBP", "INR", "JPY", "MXN", "NOK"}
_CURRENCIES |= {"PLN", "SEK", "USD"}
_SEPARATOR = regex.compile(r"(\D)")
_TIME = regex.compile(r"\d\d?:\d\d")
_AMOUNT = regex.compile(
    r"(?:(?!0)\d{1,3}(?P<group>[^\d:/\-])\d{3}(?:(?P=group)\d{3})*|\d+)"
    r"(?:(?!(?P=group))(?P<decimal>[.,٫])\d+)?"
)
_IP_ADDRESS = regex.compile(r"(?:(?:25[0-5]|2[0-4]\d|1?\d?\d)(?:\.|$)){4}")
_LONGEST_LIST = 16  # Tokens.
_OTHER = {".": ",", ",": "."}


def digits(number: str) -> str:
    """What two ways of writing one number have in common."""
    if number.isascii() and number.isdigit():
        return number
    point = "." * number.startswith(".")  # `.5` is not `5`.
    return point + "".join(str(int(character)) for character in number if character.isdecimal())


def is_label(tokens: Sequence[Token], index: int, kept: Container[str]) -> bool:
    """Whether `3.11` is a version, a section or a time here, and so no decimal fraction.

    `kept` holds the target's words: a capitalised word that is among them is a name.
    """
    if tokens[index].surface.count(".") != 1 or "," in tokens[index].surface:
        return False
    after = tokens[index + 1].surface if index + 1 < len(tokens) else " "
    if after in _CURRENCIES or after == "%" or category(after[0]) == "Sc":
        return False
    if after.lower() in ("am", "pm", "a.m", "p.m"):
        return True
    if _is_listed_with_label(tokens, index, kept):
        return True
    if index == 0:
        return after.istitle() and len(after) > 2
    return _names_label(tokens[index - 1], kept)


def _is_listed_with_label(tokens: Sequence[Token], index: int, kept: Container[str]) -> bool:
    """Both numbers are labels in `Python 2.4 or 2.5`, and in `from 2.4 to version 2.5`."""
    links, labels = in_any_language("links"), in_any_language("labels")
    start, end = index, index + 1
    while start and index - start < _LONGEST_LIST and _is_in_list(tokens[start - 1], links):
        start -= 1
    while end < min(len(tokens), index + 3) and tokens[end].surface.lower() in links:
        end += 1
    following = [token.surface.lower() for token in tokens[end : end + 2]]
    if end > index + 1 and following[1:] and following[0] in labels and "." in following[1]:
        return True
    first = tokens[start]
    if start == index or not start or first.kind is not Kind.NUMBER or "." not in first.surface:
        return False
    return _names_label(tokens[start - 1], kept)


def _is_in_list(token: Token, links: Container[str]) -> bool:
    return token.kind is Kind.NUMBER or token.surface.lower() in links


def _names_label(before: Token, kept: Container[str]) -> bool:
    if before.surface.lower() in in_any_language("labels") or before.surface == "§":
        return True
    is_name = before.kind is Kind.WORD and not before.surface.islower() and before.surface in kept
    return is_name and before.surface not in _CURRENCIES


def observe(source: str, target: str, lang: str) -> dict[str, str]:
    """What one number, as written in the source and in the target, shows of the format."""
    shown = {}
    if not source[0].isascii():
        shown["digits"] = "ascii" if target[0].isascii() else "kept"
    ours, theirs = _SEPARATOR.split(source), _SEPARATOR.split(target)
    if list(map(len, ours)) == list(map(len, theirs)):
        roles = _roles(source, lang)
        for separator, written in zip(ours[1::2], theirs[1::2], strict=True):
            if separator in roles:
                shown[roles[separator] + separator] = written
    return shown


def localize(number: str, lang: str, separators: Mapping[str, str]) -> str:
    """A number of the source language `lang`, written as the target writes it."""
    written = {}
    for separator, role in _roles(number, lang).items():
        written[separator] = separators.get(role + separator, separator)
        # One character cannot both group and mark fractions. The decimal mark has the say.
        if role == "group":
            decimal = separators.get("decimal" + _OTHER.get(separator, _decimal_mark(lang)))
            if written[separator] == decimal:
                written[separator] = _OTHER.get(written[separator], separator)
        elif role == "decimal" and role + separator not in separators:
            taken = separators.get("group" + _OTHER.get(separator, "")) == separator
            written[separator] = _OTHER.get(separator, separator) if taken else separator
    if separators.get("digits") == "ascii":
        written |= {digit: str(int(digit)) for digit in number if digit.isdecimal()}
    return "".join(written.get(character, character) for character in number)


def _decimal_mark(lang: str) -> str:
    return "." if language(lang).decimal_point else ","


def _roles(number: str, lang: str) -> dict[str, str]:
    """The role of each separator. Dates, versions and IP addresses have none."""
    if _TIME.fullmatch(number):
        return {":": "time"}
    match = _AMOUNT.fullmatch(number)
    if not match or _IP_ADDRESS.fullmatch(number):
        return {}
    group, decimal = match["group"], match["decimal"]
    if group == _decimal_mark(lang) and not decimal and number.count(group) == 1:
        return {group: "decimal"}
    roles = {group: "group"} if group else {}
    if decimal and (group or decimal in (_decimal_mark(lang), "٫")):
        roles[decimal] = "decimal"
    return roles
