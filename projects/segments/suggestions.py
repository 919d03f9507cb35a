"""What the engine can say about a segment: a suggestion, and near matches."""

from dataclasses import dataclass

from redraft.engine.translate.translation import Translation
from redraft.memory.matches import exact_key, is_in_context
from redraft.projects.actor import OpenDocument
from redraft.projects.quote.fuzzy import LEAST, percent
from redraft.projects.segments.phrases import Phrase, Word, find_phrases, find_words
from redraft.store.records import Context, PostEdit, Term
from redraft.store.segments import StoredSegment

_MATCHES = 5
_CANDIDATES = 16  # For those, since a repeated segment has a post-edit for each of its places.


@dataclass(frozen=True, slots=True)
class Suggestion:
    translation: Translation
    in_context: bool  # Whether its exact match also has its key, or its neighbours.
    takes_draft: bool  # Whether there is an LLM that should draft it.
    match: int  # Per cent, of the best match other than its own. 0 if it is too far.
    words: list[Word]
    phrases: list[Phrase]
    postedits: list[PostEdit]  # Those that the phrases name.
    terms: list[Term]


def suggest(opened: OpenDocument, position: int, draft: str | None = None) -> Suggestion:
    """Translate a segment without waiting for an LLM, which may have written `draft` ahead."""
    segment, engine, store = opened.segment(position), opened.engine, opened.actor.store
    source, context = segment.source, opened.context(segment)
    translation = engine.translate(source, context, draft=draft, explain=True, ask_llm=False)
    phrases = find_phrases(source, translation, *engine.model.languages)
    ids = {phrase.postedit for phrase in phrases if phrase.postedit}
    system = engine.system(context.workspace)

    def postedit(id: str) -> PostEdit | None:
        return system.lent(id) or store.get_postedit(context.workspace, id)

    found, exact = map(postedit, sorted(ids)), postedit(translation.exact_match or "")
    return Suggestion(
        translation,
        in_context=exact is not None and is_in_context(exact, context),
        takes_draft=engine.llm is not None and translation.exact_match is None,
        match=_best_match(opened, segment, context),
        words=find_words(source, translation),
        phrases=phrases,
        postedits=list(filter(None, found)),
        terms=engine.terms_in(source, context.workspace, context.domain),
    )


def near_matches(opened: OpenDocument, position: int) -> list[tuple[PostEdit, float]]:
    """The post-edits nearest to a segment, other than its own. Repetitions are listed once."""
    segment = opened.segment(position)
    distinct: dict[tuple[str, str], tuple[PostEdit, float]] = {}
    for it, score in opened.engine.matches(segment.source, opened.context(segment), _CANDIDATES):
        if it.id != segment.postedit:
            distinct.setdefault((it.source, it.target), (it, score))
    return list(distinct.values())[:_MATCHES]


def _best_match(opened: OpenDocument, segment: StoredSegment, context: Context) -> int:
    found = opened.engine.matches(segment.source, context, 3)
    percents = (
        percent(similarity, is_exact=exact_key(it.source) == exact_key(segment.source))
        for it, similarity in found
        if it.id != segment.postedit
    )
    return max((each for each in percents if each >= LEAST), default=0)
