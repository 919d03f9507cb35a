"""Numbers that a translation has lost or added. One may be converted, or become a word."""

import re
from collections.abc import Callable, Iterator

from redraft.language.facts import language
from redraft.projects.checks.finding import Fault
from redraft.projects.checks.pair import Pair, Side
from redraft.text.numbers.spelled import implies_one, is_spelled
from redraft.text.numbers.values import (
    LONGEST,
    Amount,
    is_equivalent,
    read_amounts,
    surplus,
    value_of,
)

_DIGITS = re.compile(r"\d+")
_NAME = re.compile(r"(?<=[A-Z]{2}-)\d+")  # As in COVID-19, which other languages do not number.
_NOUN = re.compile(r"\s?[^\W\d_]")
_IN_WORD = re.compile(r"(?<=[A-Za-z])\d+")


def check_numbers(pair: Pair) -> Iterator[Fault]:
    source, target = pair.source, pair.target
    if not source.text:
        return
    ours, theirs = read_amounts(source.prose, source.lang), read_amounts(target.prose, target.lang)
    lost, added = surplus(ours, theirs), surplus(theirs, ours)
    if not lost and not added:
        return
    for is_same in _is_equal, is_equivalent:
        _cancel(lost, added, is_same)
    _cancel_parts(lost, added)
    _cancel_parts(added, lost)
    # The form for one number may say it or not, and each branch of a message may repeat one.
    free = {str(pair.number)}
    if pair.has_branches:
        free |= {"0", "1", "2"} | {it.value for it in ours} & {it.value for it in theirs}
    lost, added = ([it for it in side if it.value not in free] for side in (lost, added))
    if not added:
        lost = [it for it in lost if not _is_implied(it, source, target)]
    if not lost:
        added = [it for it in added if not _is_implied(it, target, source)]
    for number in _unspelled(lost, source, target):
        yield Fault("numbers", f"The number {number} is missing.", number)
    for number in _unspelled(added, target, source):
        if lost or number not in _NAME.findall(target.prose):
            yield Fault("numbers", f"The number {number} is not in the source.", number)


def _is_implied(number: Amount, own: Side, other: Side) -> bool:
    """Whether it is a 1 that counts a noun, which the other side says with `a` or with nothing."""
    if number.written != "1" or not _NOUN.match(own.prose, number.start + 1):
        return False
    return language(other.lang).bare_singular or implies_one(other.prose, other.lang)


def _is_equal(one: Amount, other: Amount) -> bool:
    """A billion is no `Billion`. Where one side has no such word, it may have an unknown one."""
    return one.value == other.value and len({one.factor, other.factor} - {1}) < 2


def _cancel(
    ours: list[Amount], theirs: list[Amount], is_same: Callable[[Amount, Amount], bool]
) -> None:
    """Takes each number that has a twin out of both lists."""
    for number in list(ours):
        if twin := next((other for other in theirs if is_same(number, other)), None):
            ours.remove(number)
            theirs.remove(twin)


def _cancel_parts(ours: list[Amount], theirs: list[Amount]) -> None:
    """`7.3.2026` is `2026-03-07`, and `5 100-watt bulbs` has two numbers."""

    def parts(number: Amount) -> list[Amount]:
        return sorted(Amount("", value_of(part)) for part in _DIGITS.findall(number.written))

    for number in [each for each in ours if len(parts(each)) > 1]:
        own, rest = parts(number), list(theirs)
        twins = [other for other in theirs if parts(other) == own]
        if len(own) > 2 and twins:  # A date, in another order.
            ours.remove(number)
            theirs.remove(twins[0])
            continue
        _cancel(own, rest, _is_equal)
        if not own:
            ours.remove(number)
            theirs[:] = rest


def _unspelled(numbers: list[Amount], own: Side, other: Side) -> Iterator[str]:
    """Those that the other side does not have in words either.

    `Q3` may become `the third quarter`, but in `sda3, the third` that word is spoken for.
    """
    for number in numbers:
        values = filter(None, (number.value, number.also))
        wholes = [int(value) for value in values if value.isdigit() and len(value) <= LONGEST]
        if number.written in _IN_WORD.findall(own.prose):
            wholes = [whole for whole in wholes if not is_spelled(whole, own.prose, own.lang)]
        if not any(is_spelled(whole, other.prose, other.lang) for whole in wholes):
            yield number.written
