"""The finished segments that break a term, and each of them rewritten so that it does not."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from redraft.language.tags import matches
from redraft.projects.actor import Actor, OpenDocument, OpenProject
from redraft.projects.checks.finding import Translated
from redraft.projects.checks.reports import checker_of
from redraft.projects.checks.terms import may_concern
from redraft.projects.errors import NotFoundError
from redraft.projects.places import Place, Row, by_languages, places_in
from redraft.projects.revision.former import guess_former
from redraft.projects.revision.rewrites import Progress, Rewording, Rewritten, rewrite
from redraft.projects.revision.terms import rewritten
from redraft.store.dismissals import Dismissals
from redraft.store.records import Term

_LISTED = 200  # For each term. Once those are settled, the next ones are listed.


@dataclass
class Breach:
    row: Row
    finding: str  # By which to dismiss it.


@dataclass
class BrokenTerm:
    term: Term
    former: str  # What its source seems to have been translated as.
    segments: int
    listed: list[Breach]


@dataclass
class Offer:
    before: str
    after: str | None  # None if the segment has to be mended by hand.
    doubtful: bool  # Whether it should be read with care, and so is not accepted unasked.


def find_term(actor: Actor, id: str) -> Term:
    address = actor.workspace, id
    if isinstance(term := actor.store.find("term", [address]).get(address), Term):
        return term
    raise NotFoundError("the glossary has no such term: it may have been deleted")


def broken_terms(project: OpenProject) -> list[BrokenTerm]:
    """Each term that the project's finished segments break, the most often broken first."""
    found = [it for group in by_languages(project.documents()) for it in _broken(group)]
    return sorted(found, key=lambda it: -it.segments)


def breaches_of(actor: Actor, term: Term) -> BrokenTerm:
    """The finished segments that break one term, in all of the workspace's projects."""
    pair = term.source_lang, term.target_lang
    documents = [it for it in actor.open_all() if all(map(matches, it.languages, pair))]
    return next(_broken(documents, term), BrokenTerm(term, "", 0, []))


def offer(opened: OpenDocument, position: int, term: Term, former: list[str]) -> Offer:
    """The segment with the term in place of the `former` words. Nothing is stored."""
    segment = opened.segment(position)
    before, context = segment.work.target or "", opened.context(segment, "")
    after = rewritten(opened.engine, segment.source, before, context, term, former)
    if after is None:
        return Offer(before, None, False)
    old, new = (
        {it.check for it in checker_of(opened).check_one([Translated(segment.source, text)], 0)}
        for text in (before, after)
    )
    # Without a word to replace, the place was guessed. And a term seldom costs or adds more words.
    is_guessed = not (former or term.forbidden)
    room = max(len(it.split()) for it in [term.target, *former])
    has_drifted = abs(len(after.split()) - len(before.split())) > room
    return Offer(before, after, is_guessed or has_drifted or bool(new - old - {"spelling"}))


def accept(
    actor: Actor, term: Term, rewordings: Sequence[Rewording], progress: Progress
) -> Rewritten:
    """Store the offers that were accepted."""
    summary = f"The {'forbidden ' * term.forbidden}term “{term.target}”"
    return rewrite(actor, rewordings, summary, "term", progress)


def _broken(documents: list[OpenDocument], only: Term | None = None) -> Iterator[BrokenTerm]:
    """The documents have one language pair. A breach that was dismissed is none."""
    if not documents:
        return
    engine, document = documents[0].engine, documents[0].document
    checker = checker_of(documents[0])
    found: defaultdict[Term, list[tuple[Place, str]]] = defaultdict(list)
    for place in places_in(documents):
        source = place.segment.source
        if place.segment.done and (not only or may_concern(only, source, place.target)):
            for term, finding in checker.broken_terms(source, place.target):
                found[term].append((place, finding))
    dismissals = Dismissals(engine.store.database, document.workspace)
    for term in [only] if only else found:
        dismissed = dismissals.among([finding for _, finding in found[term]])
        if breaches := [(place, id) for place, id in found[term] if id not in dismissed]:
            listed = [Breach(place.row(), id) for place, id in breaches[:_LISTED]]
            pairs = [(it.row.source, it.row.target) for it in listed]
            yield BrokenTerm(term, guess_former(engine, term, pairs), len(breaches), listed)
