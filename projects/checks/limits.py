"""The room and the time that a translation has.

Both are read from a segment's note. That is where developers write them, and where the formats
that have a field for them put it, so the translator sees what the check sees.
"""

import re
from collections.abc import Iterator

from redraft.formats.documents.core.tagging import TAG
from redraft.projects.checks.finding import Fault
from redraft.projects.checks.pair import Pair

# Characters a second, spaces included. These are the usual ones for adults' programmes.
_SPEEDS = {"en": 20, "ar": 20, "hi": 22, "ja": 7, "ko": 12, "zh": 9}
_SPEED = 17

_LIMIT = re.compile(
    r"""\b (?: (?: at\ most | max (?:imum|\.)? (?:\ of)? :? ) \ ? (\d{1,6}) \ ? char
             | (?: max (?:imum|\.)? [\ _-]? (?: length | len | chars )
                 | char (?:acter)? [\ _] limit )
               \ ?[:=]?\ ? (\d{1,6}) \b )""",
    re.IGNORECASE | re.VERBOSE,
)
_BYTES = re.compile(r"\bat most (\d{1,6}) bytes", re.IGNORECASE)
_TIME = r"(?:(\d{1,4}):)?(\d\d?):(\d\d?)[.,](\d{1,3})"
_CUE = re.compile(rf"^{_TIME} --> {_TIME}$", re.MULTILINE)


def character_limit(note: str) -> int | None:
    limits = (int(found[1] or found[2]) for found in _LIMIT.finditer(note))
    return min(filter(None, limits), default=None)


def check_limits(pair: Pair) -> Iterator[Fault]:
    if not pair.note:
        return
    shown = TAG.sub("", pair.target.text)
    if (limit := character_limit(pair.note)) and len(shown) > limit:
        yield Fault("length", f"It has {len(shown)} characters, and the limit is {limit}.")
    if (stated := _BYTES.search(pair.note)) and (size := len(shown.encode())) > int(stated[1]):
        yield Fault("length", f"It has {size} bytes, and the limit is {stated[1]}.")
    if cue := _CUE.search(pair.note):
        seconds = _seconds(*cue.groups("0")[4:]) - _seconds(*cue.groups("0")[:4])
        speed = _SPEEDS.get(pair.target.lang, _SPEED)
        if seconds > 0 and len(shown) > (fitting := int(round(seconds * speed, 3))):
            yield Fault(
                "speed",
                f"It has {len(shown)} characters for {seconds:.1f} seconds. "
                f"At {speed} a second, {fitting} can be read.",
            )


def _seconds(hours: str, minutes: str, seconds: str, fraction: str) -> float:
    return 3600 * int(hours) + 60 * int(minutes) + float(f"{seconds}.{fraction}")
