"""How nearly the memory has a project's segments: summed up as a quote, and for each row."""

from dataclasses import dataclass

from redraft.projects.actor import OpenDocument, OpenProject
from redraft.projects.places import by_languages, places_in
from redraft.projects.quote.analysis import Analysis, Line, Quoted, figures, summed
from redraft.projects.quote.fuzzy import FuzzyIndex

Figures = dict[str, dict[str, int]]


@dataclass
class FileQuote:
    name: str
    target_lang: str
    figures: Figures


@dataclass
class Quote:
    files: list[FileQuote]
    languages: dict[str, Figures]
    figures: Figures

    @classmethod
    def of(cls, lines: list[Line]) -> "Quote":
        languages = {
            lang: figures(summed(line for line in lines if line.target_lang == lang))
            for lang in dict.fromkeys(line.target_lang for line in lines)
        }
        files = [FileQuote(line.name, line.target_lang, figures(line.tally)) for line in lines]
        return cls(files, languages, figures(summed(lines)))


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
    return [
        Line(
            opened.document.name,
            opened.document.target_lang,
            analysis.add(
                Quoted(it.source, it.key, it.note, it.was_final) for it in opened.segments()
            ),
        )
        for opened in documents
    ]
