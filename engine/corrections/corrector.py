"""Decides which proposals to follow in a draft, and follows them. It alone applies a correction."""

import logging
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from redraft.engine.aligner import Aligner
from redraft.engine.corrections.check import Check
from redraft.engine.corrections.editing import wish_for
from redraft.engine.corrections.fit import Fit, has_ending, is_noun
from redraft.engine.corrections.pasting import keeps_wrong_article, paste
from redraft.engine.corrections.phrases import Phrase, Phrases, lemma
from redraft.engine.corrections.proposals import Proposal, followed, propose, propose_for
from redraft.engine.corrections.respelling import Respeller
from redraft.engine.corrections.uses import History, likeness
from redraft.engine.wishes.find import AS_PLURAL, Wish
from redraft.engine.wishes.lattice import Slot, filled
from redraft.engine.wishes.repair import Repairer
from redraft.engine.wishes.wording import Wording
from redraft.text.preparing.source import Source
from redraft.text.words.morphology import morphology

_log = logging.getLogger(__name__)

# In log odds. A change must be about twice as likely to help as to harm, which leaves a margin for
# what the odds get wrong. A hint harms no one, and needs far less.
_APPLIED, _HINTED = 0.7, -1.5
_UNOPPOSED = -1  # What a trusted correction needs against a word that no one has rejected.
# The likeness that a source word needs to its use in a post-edit: where the draft has the very word
# that was rejected there, and where it has another, which suggests another sense.
_SAME_WORD, _OTHER_WORD = 0.45, 0.6
_FRESH = 0.5  # The recency of the tenth latest post-edit.
_TEACHERS = 3  # So many are asked for their sense.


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
        self._repairer, self._check = repairer, check
        self._source, self._lang = history.source, history.lang
        # The glossary outranks the post-edits.
        self._terms = {i for wish in repairer.wishes.words for i in range(*wish.span)}
        self._keeps_to_nouns = False
        self._refused: set[Wish] = set()  # A completion does not try these again at each key.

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
        neural model's, whose synonyms also give way to the nouns that a consistent team confirms.
        """
        self._keeps_to_nouns = is_own and self._history.is_consistent
        applied: list[Wish] = []
        offers: list[Offer] = []
        if self._history.uses and (draft := self._phrases(text)):
            spans = Wording(text, self._lang).spans
            taken: set[int] = set()
            for proposal in self._ranked(draft):
                place = range(*proposal.drafted.span)
                if spans[place.start][0] < typed or not taken.isdisjoint(place):
                    continue
                wish = self._wish(proposal)
                if self._is_due(proposal) and (edited := self._edit(text, proposal, wish, typed)):
                    text = edited
                    applied.append(wish)
                    taken.update(place)
                elif self._is_hint(proposal):
                    start = spans[place.start][0]
                    new = proposal.fitting.text
                    offers.append(Offer(proposal.drafted.text, new, start, wish.postedits))
            for span, phrase, run in followed(self._history, draft):
                if self._history.is_consistent and self._terms.isdisjoint(range(*span)):
                    applied.append(wish := wish_for(span, phrase, run, self._source, self._lang))
                    if taken.isdisjoint(range(*phrase.span)):
                        text = self._refit(text, wish, phrase, pasted, typed)
        return self._respell(Corrected(text, applied, offers), typed)

    def expected(self) -> Iterator[Wish]:
        """The corrections that are due if a draft makes the same mistakes again."""
        taken = set(self._terms)
        for span, uses in self._history.uses.items():
            mistakes = (use.drafted for use in uses if use.drafted and use.is_change)
            if taken.isdisjoint(range(*span)) and (drafted := next(mistakes, None)):
                found = propose_for(span, drafted, self._history, self._aligner.senses)
                for proposal in [each for each in found if self._is_due(each)][:1]:
                    taken.update(range(*span))
                    yield replace(self._wish(proposal), rejected=(drafted.text,))

    def _phrases(self, text: str) -> Phrases | None:
        forms = self._aligner.forms(text).target
        if len(forms) != len(Wording(text, self._lang).words):
            return None  # An access key has cut a word in two.
        return Phrases(forms, self._aligner.links(text).sure, self._history.content, self._lang)

    def _ranked(self, draft: Phrases) -> list[Proposal]:
        """Those that are worth a hint at least, the most pressing first."""
        contains, forbidden = morphology(self._lang).contains, self._repairer.wishes.forbidden
        found = [
            proposal
            for proposal in propose(self._history, draft, self._aligner.senses)
            if (proposal.is_standing or proposal.log_odds + self._history.bias > _HINTED)
            and self._terms.isdisjoint(range(*proposal.span))
            and not any(contains(proposal.chosen.text, word) for word in forbidden)
        ]
        return sorted(
            found,
            key=lambda each: (
                not self._is_trusted(each),
                each.fitting.fit <= Fit.LOOSE,
                -each.log_odds,
            ),
        )

    def _is_trusted(self, proposal: Proposal) -> bool:
        """Where corrections last, one is enough. In a new document that takes a light edit.

        Anywhere else, a word that was the only edit of a recent post-edit holds for a while.
        """
        history = self._history
        here = [
            use
            for use in proposal.teachers
            if use.lesson.deliberate
            and use.lesson.postedit.context.document == history.context.document
        ]
        is_fresh = any(use.lesson.edits == 1 and history.recency(use) >= _FRESH for use in here)
        is_consistent = history.is_document_consistent if here else history.is_consistent
        return proposal.is_standing and (is_consistent or is_fresh)

    def _is_due(self, proposal: Proposal) -> bool:
        fit, log_odds = proposal.fitting.fit, proposal.log_odds + self._history.bias
        if self._is_trusted(proposal) and (proposal.was_rejected or log_odds > _UNOPPOSED):
            return fit > Fit.NONE and self._has_sense(proposal)
        if self._keeps_to_nouns and self._is_unanimous_noun(proposal):
            return fit > Fit.NONE and log_odds > _UNOPPOSED and self._has_sense(proposal)
        return log_odds > _APPLIED and fit > Fit.LOOSE and self._has_sense(proposal)

    def _is_unanimous_noun(self, proposal: Proposal) -> bool:
        """Whether the translators have confirmed this noun each time that the phrase came up."""
        is_live = not proposal.teachers[0].lesson.postedit.is_imported
        is_unanimous = len(proposal.teachers) == len(self._history.uses[proposal.span])
        return is_live and is_unanimous and is_noun(proposal.drafted, self._lang)

    def _is_hint(self, proposal: Proposal) -> bool:
        """A hint replaces words as they stand, so it is never half of a compound or of a verb."""
        is_whole = not (proposal.is_part or proposal.chosen.is_apart or proposal.drafted.is_apart)
        return is_whole and proposal.fitting.fit > Fit.NONE and self._has_sense(proposal)

    def _has_sense(self, proposal: Proposal) -> bool:
        """Whether the source phrase means here what it meant where it was corrected."""
        if not (ours := self._aligner.senses):
            return True
        least = _SAME_WORD if proposal.was_rejected else _OTHER_WORD
        known = [use for use in proposal.teachers if use.lesson.senses]
        for use in known or proposal.teachers[:_TEACHERS]:
            theirs = use.lesson.senses or self._aligner.senses_of(
                Source(use.lesson.postedit.source, self._source.lang)
            )
            if likeness(ours, len(self._source.forms), proposal.span, theirs, use.span[0]) >= least:
                return True
        return False

    def _wish(self, proposal: Proposal) -> Wish:
        return wish_for(
            proposal.span, proposal.drafted, proposal.teachers, self._source, self._lang
        )

    def _edit(self, text: str, proposal: Proposal, wish: Wish, typed: int) -> str:
        """Empty if the change cannot be made soundly."""
        wording = Wording(text, self._lang)
        place = _place(wording, proposal.drafted)
        if not place or not wording.is_plain_between(place[0], place[-1]) or wish in self._refused:
            return ""
        if proposal.fitting.fit is not Fit.SNUG and self._is_bound(wording, proposal, wish):
            return ""
        edited = self._written(wording, place, proposal, wish, typed)
        if not edited or not edited.startswith(text[:typed]):
            return ""
        settled = range(*proposal.span)
        if fault := self._check.fault(text, edited, [proposal.chosen.text, edited], settled):
            _log.debug("A correction was not made, since it %s.", fault)
            self._refused.add(wish)
            return ""
        return edited if edited != text else ""

    def _written(
        self, wording: Wording, place: list[int], proposal: Proposal, wish: Wish, typed: int
    ) -> str:
        """With the chosen words in their form, and their neighbours agreeing. Empty if in doubt."""
        repairer = self._repairer
        if proposal.is_part:
            others = _other_parts(wording.words[place[0]], proposal, self._lang)
            return repairer.put_in_compound(wording, wish, place[0], *others, typed) or ""
        if proposal.is_new_form:
            slot = Slot(wording.spans[place[0]][0], wording.spans[place[-1]][1], {})
            return filled(wording.text, slot, proposal.fitting.text)
        if not repairer.has_neural_judge:
            pasted = paste(wording, place, proposal)
            if pasted or not self._is_trusted(proposal):
                return pasted
        edited = repairer.put(wording, wish, place, typed)
        is_guess = not repairer.has_neural_judge
        if is_guess and keeps_wrong_article(Wording(edited, self._lang), place[0], proposal):
            return ""
        return "" if not wish.taught and self._lacks_ending(edited, proposal, wish) else edited

    def _lacks_ending(self, edited: str, proposal: Proposal, wish: Wish) -> bool:
        """Whether the judge has found no form for a word, and left it as a dictionary has it."""
        word, lang = proposal.drafted.text.lower(), self._lang
        if is_noun(proposal.drafted, lang):
            is_due = wish.plural and has_ending(word, lang) and not wish.target.endswith(AS_PLURAL)
        else:
            is_due = word not in morphology(lang).lemmas(word)[:1]
        return is_due and wish.target in Wording(edited, lang).words

    def _is_bound(self, wording: Wording, proposal: Proposal, wish: Wish) -> bool:
        """Whether the drafted words are only a piece: of a name, or of a word with hyphens."""
        before, after = proposal.drafted.frame
        is_joined = after == "-" or (before == "-" and not proposal.fitting.guide.lesson.deliberate)
        return is_joined or self._repairer.is_name(wording, wish)

    def _refit(
        self, text: str, wish: Wish, phrase: Phrase, pasted: Collection[str] | None, typed: int
    ) -> str:
        wording = Wording(text, self._lang)
        place = _place(wording, phrase)
        if not place or not (pasted is None or wording.words[place[0]] in pasted):
            return text
        # A neural model has chosen the word's own ending, and only its neighbours may be off.
        wish = replace(wish, verbatim=self._repairer.has_neural_judge)
        return self._repairer.refit(wording, wish, place, typed)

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


def _place(wording: Wording, phrase: Phrase) -> list[int]:
    """Where a phrase of the draft is now. Other edits may have moved it, or changed its ending."""
    lemmas = [lemma(word, wording.lang) for word in wording.words]
    wanted = [lemma(form, wording.lang) for form in phrase.forms]
    starts = (j for j in range(len(lemmas)) if lemmas[j : j + len(wanted)] == wanted)
    start = min(starts, key=lambda j: abs(j - phrase.span[0]), default=None)
    return [] if start is None else list(range(start, start + len(wanted)))


def _other_parts(compound: str, proposal: Proposal, lang: str) -> tuple[int, int]:
    """Whether a compound has a part before the rejected word, and one after it."""
    rejected = proposal.fitting.guide.drafted
    assert rejected
    forms = [form.casefold() for form in morphology(lang).forms(rejected.text)]
    word = compound.casefold()
    return int(not word.startswith(tuple(forms))), int(not word.endswith(tuple(forms)))
