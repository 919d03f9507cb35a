"""What the engine can say about a segment: a suggestion, near matches, and a concordance."""

from dataclasses import asdict, replace
from datetime import UTC, datetime
from typing import Annotated

from fastapi import APIRouter, Query, Response
from pydantic import BaseModel, Field

from redraft.engine.translate.translation import Hint, Span
from redraft.memory.sharing import lent
from redraft.projects.quote import project as quotes
from redraft.projects.segments import suggestions
from redraft.projects.segments.phrases import Phrase, Word
from redraft.server.jobs import Bulk
from redraft.server.projects.opening import Opened, Position
from redraft.server.projects.shown import as_json
from redraft.server.schemas import TERM_LIMIT, Scope, StoredPostEdit, StoredTerm, Text
from redraft.store.records import PostEdit
from redraft.store.shares import Shares

router = APIRouter(prefix="/documents/{id}")

_CONCORDANCE = 15  # Hits from each of the post-edits and the bitext.
_UNDATED = datetime.fromtimestamp(0, UTC)  # For a pair of the corpus. The page shows no date.


class Suggestion(BaseModel):
    """Spans are offsets in code points."""

    text: str
    exact: bool = Field(description="Whether a post-edit has this very source.")
    in_context: bool = Field(description="Whether that also has its key, or its neighbours.")
    takes_draft: bool = Field(description="Whether the server has an LLM that should draft it.")
    match: int = Field(description="Per cent, of the best match other than its own. 0 if under 75.")
    words: list[Word]
    phrases: list[Phrase]
    postedits: dict[str, StoredPostEdit] = Field(description="Those that the phrases name.")
    terms: list[StoredTerm]
    warnings: list[str]
    hints: list[Hint]
    expected_edit_rate: float | None
    doubtful: list[Span]


class Drafted(BaseModel, extra="forbid"):
    draft: Text


class Match(BaseModel):
    postedit: StoredPostEdit
    similarity: float


class BitextHit(BaseModel):
    source: str
    target: str


class Concordance(BaseModel):
    postedits: list[StoredPostEdit]
    bitext: list[BitextHit]


@router.get("/segments/{position}/suggestion")
def suggest(position: Position, opened: Opened, translator: Scope = "") -> Suggestion:
    """Translate a segment at once, and say where each phrase comes from."""
    return _suggestion(suggestions.suggest(opened.by(translator), position))


@router.post("/segments/{position}/suggestion")
def suggest_from_draft(
    position: Position, body: Drafted, opened: Opened, translator: Scope = ""
) -> Suggestion:
    """The same, from a draft that the LLM has written ahead."""
    return _suggestion(suggestions.suggest(opened.by(translator), position, body.draft))


@router.get("/segments/{position}/matches")
def find_matches(position: Position, opened: Opened, translator: Scope = "") -> list[Match]:
    """The post-edits nearest to a segment, other than its own. Repetitions are listed once."""
    found = suggestions.near_matches(opened.by(translator), position)
    return [Match(postedit=_shown(it), similarity=score) for it, score in found]


@router.get("/matches", response_model=dict[int, int])
def best_matches(opened: Opened, bulk: Bulk) -> Response:
    """By position, the per cent of each segment's best match, if it has one other than its own."""
    with bulk.job(opened.document.workspace, "analysis", opened.document.name):
        return as_json(quotes.best_matches(opened))


@router.get("/concordance")
def search_concordance(
    query: Annotated[str, Query(min_length=1, max_length=TERM_LIMIT)], opened: Opened
) -> Concordance:
    """Find words in the workspace's post-edits and in the model's bitext."""
    engine = opened.engine
    own, *shared = (
        engine.store.list_postedits(
            name, limit=_CONCORDANCE, query=query, languages=engine.model.languages
        )[0]
        for name in Shares(engine.store.database).layers(opened.document.workspace)
    )
    postedits = [*own, *(lent(it, "") for each in shared for it in each)][:_CONCORDANCE]
    pairs = engine.concordance(query, _CONCORDANCE)
    return Concordance(
        postedits=[_shown(postedit) for postedit in postedits],
        bitext=[BitextHit(source=source, target=target) for source, target in pairs],
    )


def _suggestion(it: suggestions.Suggestion) -> Suggestion:
    return Suggestion(
        text=it.translation.text,
        exact=it.translation.exact_match is not None,
        in_context=it.in_context,
        takes_draft=it.takes_draft,
        match=it.match,
        words=it.words,
        phrases=it.phrases,
        postedits={postedit.id: _shown(postedit) for postedit in it.postedits},
        terms=[StoredTerm(**asdict(term)) for term in it.terms],
        warnings=it.translation.warnings,
        hints=it.translation.hints,
        expected_edit_rate=it.translation.expected_edit_rate,
        doubtful=it.translation.doubtful,
    )


def _shown(postedit: PostEdit) -> StoredPostEdit:
    dated = replace(postedit, created=postedit.created or _UNDATED)
    return StoredPostEdit(**asdict(dated), **asdict(postedit.context))
