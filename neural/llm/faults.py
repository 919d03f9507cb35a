"""Tells a translation from what an LLM writes in its place, by the two texts alone.

A model that obeys a segment, or answers it, seldom keeps its length, its shape and the language.
"""

import regex

from redraft.formats.languages import script_of
from redraft.text.languages import CLOSED_CLASS, primary
from redraft.text.morphology import morphology
from redraft.text.source import Source
from redraft.text.tokens import Kind

REFUSED = "refused to translate"
WRONG_LANGUAGE = "answered in the wrong language"
UNRELATED = "wrote something other than a translation"

_RATIO, _SLACK = 2.2, 16  # One side may be so many times as long as the other, and so much more.
_DENSE = regex.compile(r"[\p{Han}\p{Hangul}]")  # Each says as much as several letters.
_ASKS = regex.compile(r"(?r)[?？؟]\W*\Z")
_QUESTION = regex.compile(r"[?？؟;;՞]|か。?\Z")
_UNMARKED_QUESTIONS = ("th", "lo", "km", "my")
_SCRIPTS = {"hans": "Han", "hant": "Han", "jpan": "Han Hira Kana", "kore": "Hang Han"}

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
    if _is_foreign(source, draft):
        return WRONG_LANGUAGE
    shorter, longer = sorted(map(_length, (source, draft)))
    is_answered = _ASKS.search(source.text) and not _QUESTION.search(draft.text)
    if (
        longer > _RATIO * shorter + _SLACK
        or (longer and not shorter)
        or draft.text.count("\n") > source.text.count("\n")
        or (is_answered and primary(draft.lang) not in _UNMARKED_QUESTIONS)
    ):
        return UNRELATED
    return ""


def _is_refusal(source: Source, draft: Source) -> bool:
    if not (known := _REFUSALS.get(primary(source.lang))) or not _DECLINES.search(draft.text):
        return False
    return not regex.search(rf"(?i)(?:\b|(?=n['’]t))(?:{known[1]})\b", source.text)


def _is_foreign(source: Source, draft: Source) -> bool:
    """By its script, its function words and the dictionary. Words of the source may be names."""
    lang, given, written = primary(draft.lang), _words(source), _words(draft)
    common = CLOSED_CLASS.get(primary(source.lang), frozenset()) - CLOSED_CLASS.get(lang, set())
    copied = {word.casefold() for word in given}
    if not (new := [word for word in written if word.casefold() not in copied]):
        is_cognate = primary(source.lang) == lang or len(written) < 3
        return not is_cognate and any(word.casefold() in common for word in written)
    if script := script_of(draft.lang):
        letters = "".join(rf"\p{{{name}}}" for name in _SCRIPTS.get(script, script).split())
        if 2 * sum(bool(regex.search(f"[{letters}]", word)) for word in new) < len(new):
            return True
    folded = [word.casefold() for word in new]
    own = CLOSED_CLASS.get(lang, frozenset())
    native = sum(word in own for word in folded)
    foreign = max(
        sum(w in other and w not in own for w in folded) for other in CLOSED_CLASS.values()
    )
    if not (dictionary := morphology(lang)).has_dictionary:
        return False
    unknown = sum(not dictionary.knows(word) for word in new)
    is_strange = 2 * unknown > len(new) and (foreign > native or unknown > 3)
    return is_strange or (bool(own) and foreign > max(1, 2 * native))


def _words(text: Source) -> list[str]:
    return [token.surface for token in text.tokens if token.kind is Kind.WORD]


def _length(text: Source) -> int:
    words = "".join(_words(text))
    return len(words) + 2 * len(_DENSE.findall(words))
