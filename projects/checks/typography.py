"""Slips of the hand: a word or a space twice, and the wrong mark at the end."""

from collections.abc import Iterator

import regex

from redraft.language.facts import language
from redraft.language.morphology import morphology
from redraft.projects.checks.finding import Fault
from redraft.projects.checks.pair import Pair, Side
from redraft.projects.checks.tagged import GAP
from redraft.text.words.forms import is_unspaced

_SPACES = regex.compile(r"(?<=\S)[ \u00a0]{2,}+(?=\S)")
_OUTER = "\"'“”„‘’‚«»‹›()[],.;:!?¿¡…。、：！？"
_LONGEST_REPEATED = 7  # Letters. Where words are repeated for effect, they are short ones.

_STOP, _QUESTION, _COLON, _ELLIPSIS = "a full stop", "a question mark", "a colon", "an ellipsis"
_MARKS = {
    _STOP: ".。．।۔։።។။",
    _QUESTION: "?？؟፧\u037e",
    "an exclamation mark": "!！",
    _COLON: ":：",
    _ELLIPSIS: "…",
}
_NAMES = {mark: name for name, marks in _MARKS.items() for mark in marks}
# Whatever may follow a sentence's last mark. It is matched from the end.
_TAIL = regex.compile(rf"(?r)[\s\p{{Pe}}\p{{Pi}}\p{{Pf}}\p{{Cf}}\"'＂‚„{GAP}]*+")
_LAST_WORD = regex.compile(r"(?r)[\w.]*+")
_ADDRESS = regex.compile(r"(?r)://\S*+\Z")
_SHORTENED = regex.compile(rf"(?:[\d{GAP}]\s?\p{{Ll}}{{1,3}}\.|\(\p{{L}}{{1,6}}\.\))\s*\Z")
_END = 200  # Characters in which a language's patterns are looked for.
_SHORT_LABEL, _SHORT_WORD = 2, 4  # Words, and letters.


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
    if {theirs, ours} == {_ELLIPSIS, _STOP}:
        return  # Where a sentence ends with the name of a menu item, its ellipsis is the stop.
    if {theirs, *_readings(source)} & {ours, *_readings(target)} or _is_shortened(source, target):
        return
    if not ours:
        message = f"The source ends with {theirs}, and the translation does not."
    elif not theirs:
        message = f"The translation ends with {ours}, and the source does not."
    else:
        message = f"The source ends with {theirs}, and the translation with {ours}."
    yield Fault("punctuation", message)


def _doubled(side: Side) -> list[str]:
    chunks, facts = side.prose.split(), language(side.lang)
    doubled = []
    for n in range(1, len(chunks)):
        if chunks[n][0].lower() not in chunks[n - 1][:2].lower():
            continue  # As nearly all do.
        first, second = chunks[n - 1].lstrip(_OUTER), chunks[n].rstrip(_OUTER)
        # `Sie sie` are two words, unless the capital is only the sentence's.
        is_same = first == second or (n == 1 and first.lower() == second)
        if is_same and second[:1].isalpha() and (len(second) > 2 or not is_unspaced(second[0])):
            doubled.append(second)
    allowed = set(facts.twice)
    if doubled and facts.twice_before_noun:
        found = regex.findall(facts.twice_before_noun, side.prose)
        allowed |= {word for word, following in found if following not in facts.closed_class}
    if facts.never_twice:
        allowed |= {word for word in doubled if len(word) <= _LONGEST_REPEATED} - facts.never_twice
    return [word for word in doubled if word not in allowed]


def _body(side: Side) -> str:
    tail = _TAIL.match(side.prose)
    return side.prose[: tail.start()] if tail else side.prose


def _last_mark(side: Side) -> str:
    body = _body(side)
    return _ELLIPSIS if body.endswith("...") else _NAMES.get(body[-1:], "")


def _readings(side: Side) -> Iterator[str]:
    """What else its end may stand for. An empty name is no mark at all."""
    body, mark = _body(side), _last_mark(side)
    for meant, pattern in language(side.lang).endings.items():
        if regex.search(rf"(?:{pattern})\Z", body[-_END:]):
            yield _NAMES.get(meant, "")
    if mark and (before := _NAMES.get(body[-2:-1])):  # As in `?!`.
        yield before
    if mark == _STOP and _is_abbreviation(_last_word(body), side.lang):
        yield ""
    # What ends with a value has its colon within, and has no stop lest that seem part of the value.
    has_value = side.prose.rstrip("\"'”’“»」 \u00a0").endswith(GAP) and not side.text.endswith(">")
    if mark in ("", _COLON) and (has_value or side.text.endswith("/>") or _ADDRESS.search(body)):
        yield from ("", _STOP)


def _last_word(body: str) -> str:
    found = _LAST_WORD.match(body)
    return found[0].removesuffix(".") if found else ""


def _is_abbreviation(word: str, lang: str) -> bool:
    is_letters = regex.fullmatch(r"(?:\p{L}\.)+\p{L}|\d*\p{Ll}", word) is not None
    return is_letters or word.lower() in language(lang).abbreviations


def _is_shortened(source: Side, target: Side) -> bool:
    """Whether it ends in a word that was cut short to fit, which no list can foresee.

    That is so in a short label, for a unit after a number, and for a remark in brackets.
    """
    if (_last_mark(source), _last_mark(target)) != ("", _STOP):
        return False
    word = _last_word(_body(target))
    if _SHORTENED.search(target.prose[-_END:]):
        return True
    is_short = len(source.words) <= _SHORT_LABEL and len(word) <= _SHORT_WORD
    return is_short and word.isalpha() and not morphology(target.lang).knows(word)
