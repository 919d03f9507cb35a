"""When a cue is shown. Every format of subtitles says so in the note of its segments."""

import re

_TIME = r"(?:(\d{1,4}):)?(\d\d?):(\d\d?)[.,](\d{1,3})"
_CUE = re.compile(rf"^{_TIME} --> {_TIME}$", re.MULTILINE)


def read_times(note: str) -> tuple[float, float] | None:
    """Its start and its end, in seconds."""
    cue = _CUE.search(note)
    return cue and (_seconds(*cue.groups("0")[:4]), _seconds(*cue.groups("0")[4:]))


def _seconds(hours: str, minutes: str, seconds: str, fraction: str) -> float:
    return 3600 * int(hours) + 60 * int(minutes) + float(f"{seconds}.{fraction}")
