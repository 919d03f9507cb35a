"""How nearly the memory has a project's segments: summed up as a quote, and for each row."""

from dataclasses import dataclass
from typing import Literal
from urllib.parse import quote as escape

from fastapi import APIRouter, Response

from redraft.projects.quote.analysis import Analysis, Line, figures, summed
from redraft.projects.quote.fuzzy import FuzzyIndex
from redraft.server.editor.opening import OpenDocument, Opened, OpenedProject
from redraft.server.editor.quality.places import by_languages, places_in
from redraft.server.editor.shown import as_json
from redraft.server.jobs import Bulk

router = APIRouter()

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


@router.get("/projects/{id}/quote", response_model=Quote)
def quote_project(
    project: OpenedProject, bulk: Bulk, format: Literal["json", "xlsx"] = "json"
) -> Quote | Response:
    """Words, characters and segments by band. The project's own post-edits are no matches."""
    name = project.project.name
    with bulk.job(project.project.workspace, "analysis", name):
        lines = [line for group in by_languages(project.documents()) for line in _analyze(group)]
    if format == "xlsx":
        # openpyxl would add a tenth to the server's start.
        from redraft.projects.quote.spreadsheet import MEDIA_TYPE, write_spreadsheet

        disposition = f"attachment; filename*=UTF-8''{escape(f'{name} quote.xlsx', safe='')}"
        headers = {"Content-Disposition": disposition}
        return Response(write_spreadsheet(lines), media_type=MEDIA_TYPE, headers=headers)
    languages = {
        lang: figures(summed(line for line in lines if line.target_lang == lang))
        for lang in dict.fromkeys(line.target_lang for line in lines)
    }
    files = [FileQuote(line.name, line.target_lang, figures(line.tally)) for line in lines]
    return Quote(files, languages, figures(summed(lines)))


@router.get("/documents/{id}/matches", response_model=dict[int, int])
def best_matches(opened: Opened, bulk: Bulk) -> Response:
    """By position, the per cent of each segment's best match, if it has one other than its own."""
    document = opened.document
    system = opened.engine.system(document.workspace)
    with bulk.job(document.workspace, "analysis", document.name):
        index = FuzzyIndex.of_system(system)
        segments = (place.segment for place in places_in([opened])) if index else ()
        matches = {it.position: index.best(it.source, but=it.postedit) for it in segments}
    return as_json({position: match for position, match in matches.items() if match})


def _analyze(documents: list[OpenDocument]) -> list[Line]:
    """Of one language pair."""
    first, own = documents[0], {opened.document.id for opened in documents}
    system = first.engine.system(first.document.workspace)
    index = FuzzyIndex.of_system(system, lambda postedit: postedit.context.document not in own)
    analysis = Analysis(index, first.document.source_lang)
    return [
        Line(
            opened.document.name,
            opened.document.target_lang,
            analysis.add((it.source, it.state == "imported") for it in opened.segments()),
        )
        for opened in documents
    ]
