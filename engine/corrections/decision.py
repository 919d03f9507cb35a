"""Decides what becomes of a proposal: it is applied, offered as a hint, or dropped."""

from collections.abc import Iterable

from redraft.engine.aligner import Aligner
from redraft.engine.corrections.fit import Fit, is_noun
from redraft.engine.corrections.proposals import Proposal
from redraft.engine.corrections.uses import History, Use, likeness
from redraft.text.preparing.source import Source

# In log odds. A change must be about twice as likely to help as to harm, which leaves a margin for
# what the odds get wrong. A hint harms no one, and needs far less.
_APPLIED, _HINTED = 0.7, -1.5
_UNOPPOSED = -1  # What a trusted correction needs against a word that no one has rejected.
# The likeness that a source word needs to its use in a post-edit: where the draft has the very word
# that was rejected there, and where it has another, which suggests another sense.
_SAME_WORD, _OTHER_WORD = 0.45, 0.6
_FRESH = 0.5  # The recency of the tenth latest post-edit.
_UNREAD = 3  # So many imported post-edits are read by the encoder, to find their sense.


class Decider:
    """For one sentence."""

    def __init__(self, history: History, aligner: Aligner) -> None:
        self._history, self._aligner = history, aligner

    def ranked(self, proposals: Iterable[Proposal]) -> list[Proposal]:
        """Those that are worth a hint at least, the most pressing first."""

        def rank(proposal: Proposal) -> tuple[bool, bool, float]:
            return self.is_trusted(proposal), proposal.fitting.fit > Fit.LOOSE, proposal.log_odds

        sound = (each for each in proposals if each.fitting.fit > Fit.NONE)
        likely = (each for each in sound if each.is_standing or self._log_odds(each) > _HINTED)
        return sorted(filter(self._has_sense, likely), key=rank, reverse=True)

    def is_due(self, proposal: Proposal, *, is_own: bool = False) -> bool:
        """Whether a ranked proposal is to be applied.

        In a draft that `is_own`, our neural model's, a synonym also gives way to a noun that a
        consistent team has only confirmed.
        """
        log_odds, is_trusted = self._log_odds(proposal), self.is_trusted(proposal)
        if is_trusted and proposal.was_rejected:
            return True
        if is_trusted or (is_own and self._is_house_noun(proposal)):
            return log_odds > _UNOPPOSED
        return log_odds > _APPLIED and proposal.fitting.fit > Fit.LOOSE

    def is_trusted(self, proposal: Proposal) -> bool:
        """Where corrections last, one is enough. In a new document that takes a light edit.

        Anywhere else, a word that was the only edit of a recent post-edit holds for a while.
        """
        history = self._history
        light = (use for use in proposal.teachers if use.lesson.deliberate)
        here = [use for use in light if use.lesson.postedit.context.document == history.document]
        is_fresh = any(use.lesson.edits == 1 and history.recency(use) >= _FRESH for use in here)
        is_consistent = history.is_document_consistent if here else history.is_consistent
        return proposal.is_standing and (is_consistent or is_fresh)

    def _log_odds(self, proposal: Proposal) -> float:
        return proposal.log_odds + self._history.bias

    def _is_house_noun(self, proposal: Proposal) -> bool:
        """Whether a consistent team has confirmed this noun each time that the phrase came up."""
        history = self._history
        is_live = history.is_consistent and not proposal.teachers[0].lesson.postedit.is_imported
        is_unanimous = len(proposal.teachers) == len(history.uses[proposal.span])
        return is_live and is_unanimous and is_noun(proposal.drafted, history.lang)

    def _has_sense(self, proposal: Proposal) -> bool:
        """Whether the source phrase means here what it meant where it was corrected."""
        if not (ours := self._aligner.senses):
            return True
        least, size = (
            _SAME_WORD if proposal.was_rejected else _OTHER_WORD,
            len(self._aligner.source.forms),
        )
        teachers = [use for use in proposal.teachers if use.lesson.senses]
        return any(
            likeness(ours, size, proposal.span, self._senses(use), use.span[0]) >= least
            for use in teachers or proposal.teachers[:_UNREAD]
        )

    def _senses(self, use: Use) -> bytes:
        if use.lesson.senses:
            return use.lesson.senses
        source = Source.of(use.lesson.postedit.source, self._aligner.source.lang)
        # A post-edit of an earlier release may have been cut into other words.
        is_same = len(source.forms) == len(use.lesson.source)
        return self._aligner.senses_of(source) if is_same else b""
