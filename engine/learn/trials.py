"""Puts what the earlier post-edits proposed for a draft on trial, before the new post-edit.

It makes no difference whether a proposal was applied, offered as a hint, or not shown at all.
"""

from collections.abc import Iterator
from operator import attrgetter

from redraft.engine.corrections.fit import Fit
from redraft.engine.corrections.phrases import Phrases
from redraft.engine.corrections.proposals import Proposal, followed, propose
from redraft.engine.corrections.uses import History
from redraft.engine.learn.derive import Reading
from redraft.memory.lesson import Derived, Trial
from redraft.memory.workspace import Workspace


class Trials:
    def __init__(self, reading: Reading, derived: Derived, workspace: Workspace) -> None:
        self._reading, lang = reading, reading.lang
        is_fair = bool(derived.draft) and not derived.doubtful
        context = reading.postedit.context
        self._history = history = History(reading.source, lang, workspace, context, is_read=is_fair)
        self._draft = Phrases(derived.draft, derived.sure_draft_links, history.content, lang)
        self._target = Phrases(derived.target, derived.sure_links, history.content, lang)

    def stored(self) -> tuple[Trial, ...]:
        """Of the proposals for one place and one outcome, only the likeliest counts."""
        ranked = sorted(self.of_proposals(), key=lambda it: (it[1].is_standing, it[1].log_odds))
        best = {(proposal.drafted.span[0], trial.was_wanted): trial for proposal, trial in ranked}
        telling = (trial for trial in best.values() if trial.was_decided or trial.is_standing)
        return *telling, *self._of_followed()

    def of_proposals(self) -> Iterator[tuple[Proposal, Trial]]:
        for proposal in propose(self._history, self._draft, self._reading.senses):
            chosen = self._target.of(proposal.span)
            if chosen and not proposal.is_part and proposal.fitting.fit > Fit.NONE:
                key = attrgetter("forms" if proposal.is_new_form else "lemmas")
                wanted, kept = (
                    key(chosen) == key(it) for it in (proposal.chosen, proposal.drafted)
                )
                log_odds = round(proposal.log_odds, 3)
                yield proposal, Trial(log_odds, proposal.is_standing, wanted, wanted or kept)

    def _of_followed(self) -> Iterator[Trial]:
        """Our own drafts learn too, so a correction may be in one before it is proposed."""
        if not self._reading.postedit.draft:
            for span, phrase, _ in followed(self._history, self._draft):
                if chosen := self._target.of(span):
                    yield Trial(0, True, chosen.lemmas == phrase.lemmas, was_decided=False)
