"""The room and the time that a translation has.

Both are read from a segment's note. That is where developers write them, and where the formats
that have a field for them put it, so the translator sees what the check sees.
"""

import re
from collections.abc import Iterator

from redraft.formats.documents.core.tagging import TAG
from redraft.formats.documents.markup.cue_times import read_times
from redraft.language.facts import language
from redraft.projects.checks.finding import Fault
from redraft.projects.checks.pair import Pair

_LIMIT = re.compile(
    r"""\b (?: (?: at\ most | max (?:imum|\.)? (?:\ of)? :? ) \ ? (\d{1,6}) \ ? char
             | (?: max (?:imum|\.)? [\ _-]? (?: length | len | chars )
                 | char (?:acter)? [\ _] limit )
               \ ?[:=]?\ ? (\d{1,6}) \b )""",
    re.IGNORECASE | re.VERBOSE,
)
_BYTES = re.compile(r"\bat most (\d{1,6}) bytes", re.IGNORECASE)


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
    if times := read_times(pair.note):
        seconds, speed = times[1] - times[0], language(pair.target.lang).reading_speed
        if seconds > 0 and len(shown) > (fitting := int(round(seconds * speed, 3))):
            yield Fault(
                "speed",
                f"It has {len(shown)} characters for {seconds:.1f} seconds. "
                f"At {speed} a second, {fitting} can be read.",
            )
