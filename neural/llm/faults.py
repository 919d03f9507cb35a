"""Tells a translation from what an LLM writes in its place, by the two texts alone.

A model that obeys a segment, or answers it, seldom keeps its length, its shape and the language.
"""

from functools import cache

import regex

from redraft.language.detection import is_wrong_language
from redraft.language.facts import any_pattern, language
from redraft.text.preparing.source import Source

REFUSED = "refused to translate"
WRONG_LANGUAGE = "answered in the wrong language"
UNRELATED = "wrote something other than a translation"

_RATIO = 2.2  # One side may have so many times as many letters as the other,
_ADDED, _DROPPED = 16, 10  # and so many more, since short texts vary most.
_DENSE = regex.compile(r"[\p{Han}\p{Hangul}]")  # Each says as much as several letters.
_ASKS = regex.compile(r"(?r)[?？؟]\W*\Z")
_QUESTION = regex.compile("[?？؟;\N{GREEK QUESTION MARK}՞]")
_WORD = regex.compile(r"[\p{L}\p{M}]+")


def fault_of(source: Source, draft: Source) -> str:
    """What is wrong with a draft, in words that follow "The LLM". Empty if nothing is."""
    if _is_refusal(source, draft):
        return REFUSED
    if is_wrong_language(source.prose, draft.prose, (source.lang, draft.tag)):
        return WRONG_LANGUAGE
    given, written = _length(source), _length(draft)
    is_answered = _ASKS.search(source.text) and not _may_ask(draft)
    if (
        not written
        or written > _RATIO * given + _ADDED
        or given > _RATIO * written + _DROPPED
        or draft.text.count("\n") > source.text.count("\n")
        or is_answered
    ):
        return UNRELATED
    return ""


def _may_ask(text: Source) -> bool:
    facts = language(text.lang)
    if facts.unmarked_questions or _QUESTION.search(text.text):
        return True
    return "?" in facts.endings and bool(regex.search(rf"(?:{facts.endings['?']})\Z", text.text))


def _is_refusal(source: Source, draft: Source) -> bool:
    if not (regret := language(source.lang).regret) or not _refusal().search(draft.text):
        return False
    words = (token.surface.rstrip("'’") for token in source.tokens)
    return not any(regex.fullmatch(regret, word, regex.IGNORECASE) for word in words)


@cache
def _refusal() -> regex.Pattern[str]:
    """A model declines in whatever language it likes."""
    return regex.compile(rf"(?i)\b{any_pattern('refusal')}\b")


def _length(text: Source) -> int:
    words = "".join(_WORD.findall(text.prose))
    return len(words) + 2 * len(_DENSE.findall(words))
