"""Corrects a draft. No other part applies a correction."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from redraft.engine.aligner import Aligner
from redraft.engine.corrections.check import Check
from redraft.engine.corrections.decision import Decider
from redraft.engine.corrections.editing import Editor
from redraft.engine.corrections.phrases import Phrase, Phrases
from redraft.engine.corrections.proposals import Proposal, followed, propose, propose_for
from redraft.engine.corrections.respelling import Respeller
from redraft.engine.corrections.uses import History, Use
from redraft.engine.corrections.wishing import wish_for
from redraft.engine.wishes.find import Wish
from redraft.engine.wishes.repair import Repairer
from redraft.engine.wishes.wording import Wording
from redraft.grammar.rules import Span
from redraft.language.morphology import morphology


class Offer(NamedTuple):
    """A change that was not made, and that the translator may want."""

    old: str
    new: str
    near: int  # About where `old` begins in the text.
    postedits: Sequence[str]


class Corrected(NamedTuple):
    text: str
    applied: Sequence[Wish] = ()
    offers: Sequence[Offer] = ()


class Corrector:
    """For one sentence, and one thread at a time."""

    def __init__(
        self,
        history: History,
        respeller: Respeller | None,
        aligner: Aligner,
        repairer: Repairer,
        check: Check,
    ) -> None:
        self._history, self._respeller, self._aligner = history, respeller, aligner
        self._lang, self._forbidden = history.lang, repairer.wishes.forbidden
        self._decider, self._editor = Decider(history, aligner), Editor(repairer, check, self._lang)
        # The glossary outranks the post-edits.
        self._terms = {i for wish in repairer.wishes.words for i in range(*wish.span)}

    def correct(
        self,
        text: str,
        pasted: Collection[str] | None = (),
        typed: int = 0,
        *,
        is_own: bool = False,
    ) -> Corrected:
        """`pasted` are words that were put in with no regard for their neighbours; None is all.

        The first `typed` characters are a translator's, and stay. A text that `is_own` is our
        neural model's.
        """
        draft = self._phrases(text) if self._history.uses else None
        if not draft:
            return self._respell(Corrected(text), typed)
        applied: list[Wish] = []
        offers: list[Offer] = []
        spans, taken, decider = Wording(text, self._lang).spans, set[int](), self._decider
        for proposal in self._ranked(propose(self._history, draft, self._aligner.senses)):
            drafted, chosen = proposal.drafted, proposal.chosen
            place, start = range(*drafted.span), spans[drafted.span[0]][0]
            if start < typed or not taken.isdisjoint(place):
                continue
            wish, edited = self._wish(proposal.span, drafted, proposal.teachers), ""
            if decider.is_due(proposal, is_own=is_own):
                edited = self._editor.edit(text, proposal, wish, typed)
            if edited:
                text = edited
                applied.append(wish)
                taken.update(place)
            elif not (proposal.is_part or chosen.is_apart or drafted.is_apart):
                offers.append(Offer(drafted.text, proposal.fitting.text, start, wish.postedits))
        for span, phrase, run in followed(self._history, draft):
            if self._history.is_consistent and self._terms.isdisjoint(range(*span)):
                applied.append(wish := self._wish(span, phrase, run))
                if taken.isdisjoint(range(*phrase.span)):
                    text = self._editor.refit(text, wish, phrase, pasted, typed)
        return self._respell(Corrected(text, applied, offers), typed)

    def expected(self) -> Iterator[Wish]:
        """The corrections that are due if a draft makes the same mistakes again."""
        taken: set[int] = set()
        for span, uses in self._history.uses.items():
            mistakes = (use.drafted for use in uses if use.drafted and use.is_change)
            if taken.isdisjoint(range(*span)) and (drafted := next(mistakes, None)):
                found = propose_for(span, drafted, self._history, self._aligner.senses)
                if due := next(filter(self._decider.is_due, self._ranked(found)), None):
                    taken.update(range(*span))
                    yield replace(self._wish(span, drafted, due.teachers), rejected=(drafted.text,))

    def _phrases(self, text: str) -> Phrases | None:
        forms = self._aligner.forms(text).target
        if len(forms) != len(Wording(text, self._lang).words):
            return None  # An access key has cut a word in two.
        return Phrases(forms, self._aligner.links(text).sure, self._history.content, self._lang)

    def _ranked(self, proposals: Sequence[Proposal]) -> list[Proposal]:
        contains = morphology(self._lang).contains
        return self._decider.ranked(
            proposal
            for proposal in proposals
            if self._terms.isdisjoint(range(*proposal.span))
            and not any(contains(proposal.chosen.text, word) for word in self._forbidden)
        )

    def _wish(self, span: Span, drafted: Phrase, teachers: Sequence[Use]) -> Wish:
        return wish_for(span, drafted, teachers, self._history.source, self._lang)

    def _respell(self, corrected: Corrected, typed: int) -> Corrected:
        text, applied, offers = corrected.text, [*corrected.applied], [*corrected.offers]
        if not self._respeller:
            return corrected
        for habit in self._respeller.habits(text):
            places = [p for p in self._respeller.places(habit.respelling, text) if p[0] >= typed]
            for start, end, new in reversed(places):
                if habit.holds:
                    text = text[:start] + new + text[end:]
                elif habit.respelling.kind == "word":
                    offers.append(Offer(text[start:end], new, start, habit.postedits))
            if habit.holds and places and habit.respelling.kind == "word":
                applied.append(Wish((0, 0), habit.respelling.new, postedits=habit.postedits))
        return Corrected(text, applied, offers)
