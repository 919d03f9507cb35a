"""Sorting a job's segments into the bands that a quote is made of."""

from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple, get_args

from redraft.projects.quote.counting import Count, count
from redraft.projects.quote.fuzzy import FuzzyIndex
from redraft.projects.segments.repetitions import Identity, identity
from redraft.text.pacing import checkpoint

Band = Literal["repetitions", "exact", "95-99", "85-94", "75-84", "new"]
BANDS: tuple[Band, ...] = get_args(Band)
FUZZY: dict[Band, int] = {"95-99": 95, "85-94": 85, "75-84": 75}  # With the least match of each.
TITLES = {band: f"{band.replace('-', '–')}%" if band in FUZZY else band.title() for band in BANDS}

Tally = Mapping[Band, Count]


class Quoted(NamedTuple):
    source: str
    key: str = ""
    note: str = ""
    is_final: bool = False  # Whether its file has a final translation of it.


class Line(NamedTuple):
    """One file in one target language."""

    name: str
    target_lang: str
    tally: Tally
    hours: float | None = None  # None until the team has timed enough of its work.


class Analysis:
    """Of the files of one language pair, in turn: a later one may repeat an earlier one."""

    def __init__(self, index: FuzzyIndex, source_lang: str) -> None:
        self._index, self._lang = index, source_lang
        self._seen: set[Identity] = set()

    def add(self, segments: Iterable[Quoted]) -> Tally:
        tally = dict.fromkeys(BANDS, Count())
        for segment in segments:
            checkpoint()
            tally[self._band(*segment)] += count(segment.source, self._lang)
        return tally

    def _band(self, source: str, key: str, note: str, is_final: bool) -> Band:
        """A repetition is a segment that confirming an earlier one would fill."""
        if not is_final:
            if (string := identity(source, key, note)) in self._seen:
                return "repetitions"
            self._seen.add(string)
        match = 100 if is_final else self._index.best(source)
        if match == 100:
            return "exact"
        return next((band for band, least in FUZZY.items() if match >= least), "new")


def summed(lines: Iterable[Line]) -> Tally:
    tallies = [line.tally for line in lines]
    return {band: sum((tally[band] for tally in tallies), Count()) for band in BANDS}


def total_hours(lines: Iterable[Line]) -> float | None:
    hours = [line.hours for line in lines]
    return None if None in hours or not hours else round(sum(filter(None, hours)), 3)


def figures(tally: Tally) -> dict[str, dict[str, int]]:
    """By unit, and then by band. `fuzzy` is the sum of its three bands."""
    counts = {
        "total": sum(tally.values(), Count()),
        "fuzzy": sum((tally[band] for band in FUZZY), Count()),
        **{str(band): tally[band] for band in BANDS},
    }
    return {
        unit: {name: getattr(each, unit) for name, each in counts.items()}
        for unit in ("words", "characters", "segments")
    }
