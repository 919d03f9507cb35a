"""Chooses among options at several places of a text together, by beam search."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import regex

from redraft.engine.wishes.judge import Judge

_BEAM, _MARGIN = 6, 12  # The most hypotheses, and the nats by which one may be behind the best.
_FAR, _FAR_BEAM = 30, 2  # Few hypotheses are worth carrying across so many characters.
# They end at a comma, since a relative pronoun after it still agrees with the old word.
_NEXT_WORDS = regex.compile(r"(?:\s*[^\s,]+){0,2},?")
_WRONGLY_ELIDED = regex.compile(r"(?i)\b[cdjlmnst]['’][bcdfgjklmnpqrstvwxz]")
_LEANING = regex.compile(r"(?i)\w+['’][bcdfgjklmnpqrstvwxz]")
_APOSTROPHES = ("'", "’")


class Slot(NamedTuple):
    """A stretch of the text, and what may stand there. An empty option deletes it."""

    start: int
    end: int
    options: Mapping[str, float]  # The cost of each, in nats.


class Verdict(NamedTuple):
    text: str
    end: int  # The offset in it at which the last slot's option ends.
    cost: float  # Of its options.


def best_wording(text: str, slots: Sequence[Slot], judge: Judge) -> Verdict:
    """The slots must not overlap. Each option is judged with the words that follow it."""
    slots = sorted(slots, key=lambda slot: slot.start)
    given = text[: text.rfind(" ", 0, max(slots[0].start - 1, 0)) + 1].rstrip()
    beam = [Verdict(text[: slots[0].start], 0, 0)]
    for slot, following in zip(slots, [*slots[1:], None], strict=True):
        between = text[slot.end : following.start if following else None]
        was_elided = text[: slot.end].endswith(_APOSTROPHES)
        grown = [
            _extend(hypothesis, option, cost, between, was_elided)
            for hypothesis in beam
            for option, cost in slot.options.items()
        ]
        grown = [
            each for each in grown if not _WRONGLY_ELIDED.search(each.text, len(given))
        ] or grown
        shown = [
            each.text[: each.end] + _NEXT_WORDS.findall(each.text, each.end)[0] for each in grown
        ]
        whole = not following and shown == [each.text for each in grown]
        scores = judge.score(shown, given, whole=whole) if len(grown) > 1 else [0.0]
        totals = [score - each.cost for score, each in zip(scores, grown, strict=True)]
        ranked = sorted(range(len(grown)), key=lambda n: -totals[n])
        kept = ranked[: _FAR_BEAM if len(between) > _FAR else _BEAM]
        beam = [grown[n] for n in kept if totals[n] > totals[ranked[0]] - _MARGIN]
    return beam[0]


def is_wrongly_elided(text: str, start: int) -> bool:
    """Whether the word at an offset has lost its vowel, and leans on a consonant."""
    return _LEANING.match(text, start) is not None


def filled(text: str, slot: Slot, option: str) -> str:
    before, was_elided = Verdict(text[: slot.start], 0, 0), text[: slot.end].endswith(_APOSTROPHES)
    return _extend(before, option, 0, text[slot.end :], was_elided).text


def _extend(before: Verdict, option: str, cost: float, between: str, was_elided: bool) -> Verdict:
    if not option:
        text = before.text.removesuffix(" ")
        between = between if text else between.lstrip(" ")
    else:
        text = before.text + option
        if option.endswith(_APOSTROPHES):
            between = between.removeprefix(" ")
        elif was_elided:
            between = " " + between
    return Verdict(text + between, len(text), before.cost + cost)
