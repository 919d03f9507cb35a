"""Offers the terms that were not put in: those that only suggest, are in doubt, or did not fit."""

from collections.abc import Iterable, Iterator

from redraft.engine.aligner import Aligner
from redraft.engine.corrections.corrector import Offer
from redraft.engine.wishes.find import Wish
from redraft.engine.wishes.locate import Locator
from redraft.engine.wishes.wording import Wording
from redraft.memory.glossary import TermHit
from redraft.store.records import Term


def term_offers(hits: Iterable[TermHit], wording: Wording, aligner: Aligner) -> Iterator[Offer]:
    """For each term that has none of its likely senses in a translation, an offer of each."""
    for hit in hits:
        likely = hit.senses[: hit.likely]
        if not any(map(wording.has, _targets(likely))) and (place := _place(hit, wording, aligner)):
            start, end = wording.spans[place[0]][0], wording.spans[place[-1]][1]
            for target in dict.fromkeys(sense.target for sense in likely):
                yield Offer(wording.text[start:end], target, start, ())


def term_warnings(hits: Iterable[TermHit], wording: Wording) -> Iterator[str]:
    """Of each term that is required, and that a translation lacks."""
    for hit in hits:
        if hit.is_required and not any(map(wording.has, _targets(hit.senses))):
            targets = " or ".join(dict.fromkeys(f"“{sense.target}”" for sense in hit.senses))
            why = (
                "did not fit, so it was not"
                if hit.is_settled or hit.lacks_forms
                else "has several senses, so none was"
            )
            yield f"The term “{hit.term.source}” {why} put in: {targets}."


def _targets(senses: Iterable[Term]) -> list[str]:
    return [phrase for sense in senses for phrase in (sense.target, *sense.variants)]


def _place(hit: TermHit, wording: Wording, aligner: Aligner) -> list[int]:
    """The words that translate the term, if they stand together. A guess will do for a hint."""
    place = Locator(aligner, wording, ()).find(Wish(hit.span, hit.term.target), guess=True)
    guessed = (j for i, j in aligner.links(wording.text).guessed if hit.span[0] <= i < hit.span[1])
    if not (place := place or sorted(set(filter(wording.is_content, guessed)))):
        return []
    is_whole = all(j in place for j in range(place[0], place[-1]) if wording.is_content(j))
    return place if is_whole and wording.is_plain_between(place[0], place[-1]) else []
