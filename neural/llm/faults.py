"""Tells a translation from what an LLM writes in its place, by the two texts alone.

A model that obeys a segment, or answers it, seldom keeps its length, its shape and the language.
"""

import regex

from redraft.language.tags import primary
from redraft.neural.llm.language import is_foreign, words_of
from redraft.text.preparing.source import Source

REFUSED = "refused to translate"
WRONG_LANGUAGE = "answered in the wrong language"
UNRELATED = "wrote something other than a translation"

_RATIO = 2.2  # One side may have so many times as many letters as the other,
_ADDED, _DROPPED = 16, 10  # and so many more, since short texts vary most.
_DENSE = regex.compile(r"[\p{Han}\p{Hangul}]")  # Each says as much as several letters.
_ASKS = regex.compile(r"(?r)[?？؟]\W*\Z")
_QUESTION = regex.compile(r"[?？؟;;՞]|か。?\Z")
_UNMARKED_QUESTIONS = ("th", "lo", "km", "my")

# How a model declines in each language, and the words of a source that may truly say as much.
_REFUSALS = {
    "en": (
        r"I(?:['’]m| am) (?:sorry|unable|not able)|I (?:can['’]?t|cannot|won['’]t|apologi[sz]e)"
        r"|as an AI",
        r"sorry|n['’]t|not|no|never|unable|apolog\w+|afraid|regret\w*|unfortunately|cannot|AI"
        r"|excuse|pardon|forgive|fail\w*|hardly",
    ),
    "de": (
        r"tut mir leid|(?:ich kann|kann ich)\b[^.,]{0,60}\b(?:nicht|kein\w*)"
        r"|als (?:KI|Sprachmodell)",
        r"leid\w*|nichts?|kein\w*|nie|entschuldig\w+|verzeih\w+|bedau\w+|KI|unmöglich|kaum",
    ),
    "fr": (
        r"je suis désolée?|je ne (?:peux|suis pas en mesure)|en tant qu['’]IA",
        r"désolée?s?|ne|n|pas|pardon|excus\w+|regret\w*|impossible|IA",
    ),
    "es": (
        r"lo siento|no puedo|como (?:una )?IA",
        r"siento|no|perd[oó]n\w*|disculp\w+|lament\w+|IA",
    ),
    "it": (r"mi dispiace|non posso", r"dispiace|non|scus\w+|purtroppo|impossibile"),
    "pt": (r"sinto muito|desculpe|não posso", r"sinto|desculp\w+|não|perdão|lament\w+"),
    "nl": (r"het spijt me|ik kan\b[^.,]{0,60}\bniet", r"spijt|sorry|niet|geen|helaas|excuses"),
    "ru": (r"извините|я не могу", r"извин\w+|прости\w*|не|нет|сожалени\w+"),
}
_DECLINES = regex.compile(rf"(?i)\b(?:{'|'.join(said for said, _ in _REFUSALS.values())})\b")


def fault_of(source: Source, draft: Source) -> str:
    """What is wrong with a draft, in words that follow "The LLM". Empty if nothing is."""
    if _is_refusal(source, draft):
        return REFUSED
    if is_foreign(source, draft):
        return WRONG_LANGUAGE
    given, written = _length(source), _length(draft)
    is_answered = _ASKS.search(source.text) and not _QUESTION.search(draft.text)
    if (
        not written
        or written > _RATIO * given + _ADDED
        or given > _RATIO * written + _DROPPED
        or draft.text.count("\n") > source.text.count("\n")
        or (is_answered and primary(draft.lang) not in _UNMARKED_QUESTIONS)
    ):
        return UNRELATED
    return ""


def _is_refusal(source: Source, draft: Source) -> bool:
    if not (known := _REFUSALS.get(primary(source.lang))) or not _DECLINES.search(draft.text):
        return False
    return not regex.search(rf"(?i)(?:\b|(?=n['’]t))(?:{known[1]})\b", source.text)


def _length(text: Source) -> int:
    words = "".join(words_of(text))
    return len(words) + 2 * len(_DENSE.findall(words))
