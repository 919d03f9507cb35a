"""Offers the terms that were not put in: those that only suggest, and senses that are in doubt."""

from collections.abc import Iterable, Iterator

from redraft.engine.aligner import Aligner
from redraft.engine.corrections.corrector import Offer
from redraft.engine.wishes.wording import Wording
from redraft.memory.glossary import TermHit
from redraft.store.records import Term


def term_offers(hits: Iterable[TermHit], wording: Wording, aligner: Aligner) -> Iterator[Offer]:
    """For each term that has none of its likely senses in a translation, an offer of each."""
    for hit in hits:
        likely = hit.senses[: hit.likely]
        if not any(_has(wording, sense) for sense in likely) and (
            place := _place(hit, wording, aligner)
        ):
            start, end = wording.spans[place[0]][0], wording.spans[place[-1]][1]
            for target in dict.fromkeys(sense.target for sense in likely):
                yield Offer(wording.text[start:end], target, start, ())


def term_warnings(hits: Iterable[TermHit], wording: Wording) -> Iterator[str]:
    """Of each term that is required, and that a translation lacks as its sense is in doubt."""
    for hit in hits:
        is_open = hit.is_required and not hit.is_settled
        if is_open and not any(_has(wording, sense) for sense in hit.senses):
            targets = " or ".join(dict.fromkeys(f"“{sense.target}”" for sense in hit.senses))
            yield f"The term “{hit.term.source}” has several senses, so none was put in: {targets}."


def _has(wording: Wording, term: Term) -> bool:
    return any(any(wording.occurrences(phrase)) for phrase in (term.target, *term.variants))


def _place(hit: TermHit, wording: Wording, aligner: Aligner) -> list[int]:
    """The words that translate the term, if they stand together. A guess will do for a hint."""
    links = aligner.links(wording.text)
    for some in (links.sure, links.guessed):
        linked = {j for i, j in some if hit.span[0] <= i < hit.span[1]}
        if place := sorted(filter(wording.is_content, linked)):
            between = range(place[0], place[-1])
            is_whole = all(j in linked for j in between if wording.is_content(j))
            return place if is_whole and wording.is_plain_between(place[0], place[-1]) else []
    return []
