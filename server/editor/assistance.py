"""What the engine can say about a segment: a suggestion, near matches, and a concordance."""

from dataclasses import asdict
from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import BaseModel, Field

from redraft.memory.matches import is_in_context
from redraft.projects.quote.fuzzy import LEAST, exact_key, percent
from redraft.server.editor.opening import OpenDocument, Opened, Position
from redraft.server.editor.phrases import Phrase, Word, find_phrases, find_words
from redraft.server.schemas import TERM_LIMIT, Scope, StoredPostEdit, StoredTerm, Text
from redraft.server.service import languages
from redraft.store.records import Context, PostEdit
from redraft.store.segments import StoredSegment

router = APIRouter(prefix="/documents/{id}")

_MATCHES = 5
_CANDIDATES = 16  # For those, since a repeated segment has a post-edit for each of its places.
_CONCORDANCE = 15  # Hits from each of the post-edits and the bitext.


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
    return _suggestion(position, opened, translator, None)


@router.post("/segments/{position}/suggestion")
def suggest_from_draft(
    position: Position, body: Drafted, opened: Opened, translator: Scope = ""
) -> Suggestion:
    """The same, from a draft that the LLM has written ahead."""
    return _suggestion(position, opened, translator, body.draft)


def _suggestion(
    position: int, opened: OpenDocument, translator: str, draft: str | None
) -> Suggestion:
    segment = opened.segment(position)
    source, context = segment.source, opened.context(opened.caller.person(translator), segment)
    translation = opened.engine.translate(source, context, draft=draft, explain=True, ask_llm=False)
    phrases = find_phrases(source, translation, *languages(opened.engine))
    ids = {phrase.postedit for phrase in phrases if phrase.postedit}
    found = (opened.service.store.get_postedit(context.workspace, id) for id in sorted(ids))
    exact = opened.service.store.get_postedit(context.workspace, translation.exact_match or "")
    terms = opened.engine.terms_in(source, context.workspace)
    return Suggestion(
        text=translation.text,
        exact=translation.exact_match is not None,
        takes_draft=opened.engine.llm is not None and translation.exact_match is None,
        in_context=exact is not None and is_in_context(exact, context),
        match=_best_match(opened, segment, context),
        words=find_words(source, translation),
        phrases=phrases,
        postedits={postedit.id: _shown(postedit) for postedit in found if postedit},
        terms=[StoredTerm(**asdict(term)) for term in terms],
        warnings=translation.warnings,
    )


@router.get("/segments/{position}/matches")
def find_matches(position: Position, opened: Opened, translator: Scope = "") -> list[Match]:
    """The post-edits nearest to a segment, other than its own. Repetitions are listed once."""
    segment = opened.segment(position)
    context = opened.context(opened.caller.person(translator), segment)
    distinct: dict[tuple[str, str], Match] = {}
    for it, score in opened.engine.matches(segment.source, context, _CANDIDATES):
        if it.id != segment.postedit and (it.source, it.target) not in distinct:
            distinct[it.source, it.target] = Match(postedit=_shown(it), similarity=score)
    return list(distinct.values())[:_MATCHES]


@router.get("/concordance")
def search_concordance(
    query: Annotated[str, Query(min_length=1, max_length=TERM_LIMIT)], opened: Opened
) -> Concordance:
    """Find words in the workspace's post-edits and in the model's bitext."""
    engine = opened.engine
    postedits, _ = engine.store.list_postedits(
        opened.document.workspace, limit=_CONCORDANCE, query=query, languages=languages(engine)
    )
    pairs = engine.concordance(query, _CONCORDANCE)
    return Concordance(
        postedits=[_shown(postedit) for postedit in postedits],
        bitext=[BitextHit(source=source, target=target) for source, target in pairs],
    )


def _best_match(opened: OpenDocument, segment: StoredSegment, context: Context) -> int:
    found = opened.engine.matches(segment.source, context, 3)
    percents = (
        percent(similarity, is_exact=exact_key(it.source) == exact_key(segment.source))
        for it, similarity in found
        if it.id != segment.postedit
    )
    return max((each for each in percents if each >= LEAST), default=0)


def _shown(postedit: PostEdit) -> StoredPostEdit:
    return StoredPostEdit(**asdict(postedit), **asdict(postedit.context))
