"""How nearly the memory has a project's segments: summed up as a quote, and for each row."""

from dataclasses import dataclass
from statistics import fmean

from redraft.projects.actor import OpenDocument, OpenProject
from redraft.projects.places import by_languages, places_in
from redraft.projects.quote.analysis import Analysis, Line, Quoted, figures, summed, total_hours
from redraft.projects.quote.fuzzy import FuzzyIndex
from redraft.projects.quote.hours import LATEST, Pace
from redraft.store.effort import Shares
from redraft.store.segments import StoredSegment

Figures = dict[str, dict[str, int]]


@dataclass
class FileQuote:
    name: str
    target_lang: str
    figures: Figures
    hours: float | None


@dataclass
class Quote:
    files: list[FileQuote]
    languages: dict[str, Figures]
    figures: Figures
    hours: float | None  # None until the team has timed enough of its work.

    @classmethod
    def of(cls, lines: list[Line]) -> "Quote":
        languages = {
            lang: figures(summed(line for line in lines if line.target_lang == lang))
            for lang in dict.fromkeys(line.target_lang for line in lines)
        }
        files = [
            FileQuote(line.name, line.target_lang, figures(line.tally), line.hours)
            for line in lines
        ]
        return cls(files, languages, figures(summed(lines)), total_hours(lines))


def analyze(project: OpenProject) -> list[Line]:
    """The project's own post-edits are no matches, so working on it does not change its quote."""
    documents = project.documents()
    own = {it.document.id for it in documents}
    own.update(project.actor.projects.former_documents(project.project.id))
    return [line for group in by_languages(documents) for line in _analyze(group, own)]


def best_matches(opened: OpenDocument) -> dict[int, int]:
    """By position, the per cent of each segment's best match, if it has one other than its own."""
    index = FuzzyIndex.of_system(opened.engine.system(opened.document.workspace))
    segments = (place.segment for place in places_in([opened])) if index else ()
    matches = {it.position: index.best(it.source, but=it.postedit) for it in segments}
    return {position: match for position, match in matches.items() if match}


def _analyze(documents: list[OpenDocument], own: set[str]) -> list[Line]:
    """Of one language pair."""
    first = documents[0]
    system = first.engine.system(first.document.workspace)
    index = FuzzyIndex.of_system(system, lambda postedit: postedit.context.document not in own)
    analysis = Analysis(index, first.document.source_lang)
    postedits = Shares(first.actor.database, first.document.workspace).latest_suggested(4 * LATEST)
    # A pair that is new to the team is quoted at its pace in the others.
    in_pair = [
        it for it in postedits if (it.source_lang, it.target_lang) == first.engine.model.languages
    ]
    pace, lines = Pace.of(in_pair) or Pace.of(postedits), []
    for opened in documents:
        segments, document = opened.segments(), opened.document
        tally = analysis.add(Quoted(it.source, it.key, it.note, it.was_final) for it in segments)
        hours = pace.hours(tally, _expected(segments)) if pace else None
        lines.append(Line(document.name, document.target_lang, tally, hours))
    return lines


def _expected(segments: list[StoredSegment]) -> float | None:
    """The mean score of those that are no exact match, by their lengths."""
    scored = [(it.expected, len(it.source)) for it in segments if it.expected]
    return fmean(*zip(*scored, strict=True)) if scored else None
