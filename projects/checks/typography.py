"""Slips of the hand: a word or a space twice, and the wrong mark at the end."""

from collections.abc import Iterator

import regex

from redraft.language.facts import language
from redraft.projects.checks.finding import Fault
from redraft.projects.checks.pair import Pair, Side
from redraft.projects.checks.tagged import GAP
from redraft.text.words.forms import is_unspaced

_SPACES = regex.compile(r"(?<=\S)[ \u00a0]{2,}+(?=\S)")
_OUTER = "\"'“”„‘’‚«»‹›()[],.;:!?¿¡…"
# Words that may rightly come twice.
_TWICE = {
    "en": "had that",
    "fr": "nous vous",
    "it": "piano via",
    "nl": "dat die je",
    "pt": "se",
}
# A German relative pronoun before an article, as in `Leute, die die Zeitung lesen`.
_RELATIVE = regex.compile(r"(?:[,–(]|\b(?:und|oder)) *(?:\w+ )?(das|der|die|den|dem) \1 (\w*)")

_MARKS = {
    "a full stop": ".。．।۔։።។။",
    "a question mark": "?？؟\u037e",
    "an exclamation mark": "!！",
    "a colon": ":：",
    "an ellipsis": "…",
}
_NAMES = {mark: name for name, marks in _MARKS.items() for mark in marks}
# Whatever may follow a sentence's last mark. It is matched from the end.
_TAIL = regex.compile(rf"(?r)[\s\p{{Pe}}\p{{Pi}}\p{{Pf}}\p{{Cf}}\"'＂{GAP}]*+")
_LAST_WORD = regex.compile(r"(?r)[\w.]*+")
_NO_FULL_STOP = ("th", "lo")


def check_doubled(pair: Pair) -> Iterator[Fault]:
    if _SPACES.search(pair.target.prose) and not _SPACES.search(pair.source.prose):
        yield Fault("doubled", "There are two spaces in a row.", "  ")
    doubled = _doubled(pair.target)
    for word in doubled if doubled and not _doubled(pair.source) else ():
        if f"{word} {word}" not in pair.source.prose:
            yield Fault("doubled", f"The word “{word}” comes twice in a row.", f"{word} {word}")


def check_punctuation(pair: Pair) -> Iterator[Fault]:
    source, target = pair.source, pair.target
    if not source.words or (theirs := _last_mark(source)) == (ours := _last_mark(target)):
        return
    if {theirs, ours} == {"an ellipsis", "a full stop"}:
        return  # Where a sentence ends with the name of a menu item, its ellipsis is the stop.
    if (theirs, ours, target.lang) == ("", "a colon", "de") and target.words[:1] == ["So"]:
        return  # German heads the steps of a task with `So drucken Sie:`.
    if {theirs, ours} == {"", "a full stop"}:
        has_stop, other = (source, target) if theirs else (target, source)
        if _ends_abbreviated(has_stop) or other.lang in _NO_FULL_STOP:
            return
    if not ours:
        message = f"The source ends with {theirs}, and the translation does not."
    elif not theirs:
        message = f"The translation ends with {ours}, and the source does not."
    else:
        message = f"The source ends with {theirs}, and the translation with {ours}."
    yield Fault("punctuation", message)


def _doubled(side: Side) -> list[str]:
    chunks = side.prose.split()
    allowed = _TWICE.get(side.lang, "").split()
    doubled = []
    for n in range(1, len(chunks)):
        if chunks[n][0].lower() not in chunks[n - 1][:2].lower():
            continue  # As nearly all do.
        first, second = chunks[n - 1].lstrip(_OUTER), chunks[n].rstrip(_OUTER)
        # `Sie sie` are two words, unless the capital is only the sentence's.
        is_same = first == second or (n == 1 and first.lower() == second)
        if is_same and second[:1].isalpha() and not is_unspaced(second[0]):
            doubled.append(second)
    if doubled and side.lang == "de":
        found = _RELATIVE.findall(side.prose)
        allowed = [
            word for word, following in found if following not in language("de").closed_class
        ]
    return [word for word in doubled if word not in allowed]


def _body(side: Side) -> str:
    tail = _TAIL.match(side.prose)
    return side.prose[: tail.start()] if tail else side.prose


def _last_mark(side: Side) -> str:
    body = _body(side)
    if body.endswith("..."):
        return "an ellipsis"
    if side.lang == "el" and body.endswith(";"):
        return "a question mark"
    return _NAMES.get(body[-1:], "")


def _ends_abbreviated(side: Side) -> bool:
    found = _LAST_WORD.match(_body(side))
    word = found[0].removesuffix(".").lower() if found else ""
    is_dotted = regex.fullmatch(r"(?:\p{L}\.)+\p{L}", word) is not None
    return is_dotted or word in language(side.lang).abbreviations
