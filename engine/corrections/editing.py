"""Makes one correction in a draft, as a small edit that must pass the check."""

from collections.abc import Collection

from redraft.engine.corrections.check import Check
from redraft.engine.corrections.fit import Fit
from redraft.engine.corrections.phrases import Phrase, lemma
from redraft.engine.corrections.proposals import Proposal
from redraft.engine.wishes.find import Wish
from redraft.engine.wishes.repair import Repairer
from redraft.engine.wishes.substitution import Substitution
from redraft.engine.wishes.wording import Wording


class Editor:
    """For one sentence, and one thread at a time. The first `typed` characters always stay."""

    def __init__(self, repairer: Repairer, check: Check, lang: str) -> None:
        self._repairer, self._check, self._lang = repairer, check, lang
        self._refused: set[Wish] = set()  # A completion does not try these again at each key.

    def edit(self, text: str, proposal: Proposal, wish: Wish, typed: int) -> str:
        """Empty if the change cannot be made soundly."""
        wording = Wording(text, self._lang)
        place = _place(wording, proposal.drafted)
        if not place or not wording.is_plain_between(place[0], place[-1]) or wish in self._refused:
            return ""
        if proposal.fitting.fit is not Fit.SNUG and self._is_bound(wording, proposal, wish):
            return ""
        edited = self._made(wording, place, proposal, wish, typed) or ""
        if edited in ("", text) or not edited.startswith(text[:typed]):
            return ""
        if self._check.fault(text, edited, taught=[edited], settled=range(*proposal.span)):
            self._refused.add(wish)
            return ""
        return edited

    def refit(
        self, text: str, wish: Wish, phrase: Phrase, pasted: Collection[str] | None, typed: int
    ) -> str:
        """Makes the words around a phrase agree with it, if it is among the `pasted` words."""
        wording = Wording(text, self._lang)
        place = _place(wording, phrase)
        if not place or not (pasted is None or wording.words[place[0]] in pasted):
            return text
        return self._repairer.refit(wording, wish, place, typed)

    def _is_bound(self, wording: Wording, proposal: Proposal, wish: Wish) -> bool:
        """Whether the drafted words are only a piece: of a name, or of a word with hyphens."""
        before, after = proposal.drafted.frame
        is_joined = after == "-" or (before == "-" and not proposal.fitting.guide.lesson.deliberate)
        return is_joined or self._repairer.is_name(wording, wish)

    def _made(
        self, wording: Wording, place: list[int], proposal: Proposal, wish: Wish, typed: int
    ) -> str | None:
        fit, text, guide = proposal.fitting
        is_whole = not (guide.chosen.is_apart or proposal.drafted.is_apart)
        if proposal.is_new_form or (fit is Fit.SNUG and is_whole):
            # A translator has written these very words between the same two others.
            return wording.edited(dict.fromkeys(place, "") | {place[0]: text})
        substitution = Substitution(wording, wish, place, self._repairer.judges, typed)
        if not proposal.is_part:
            return substitution.made()
        assert guide.drafted
        parts = wording.morphology.around(wording.words[place[0]], guide.drafted.text)
        return substitution.in_compound(*parts) if parts else None


def _place(wording: Wording, phrase: Phrase) -> list[int]:
    """Where a phrase of the draft is now. Other edits may have moved it, or changed its ending."""
    lemmas = [lemma(word, wording.lang) for word in wording.words]
    wanted = [lemma(form, wording.lang) for form in phrase.forms]
    starts = (j for j in range(len(lemmas)) if lemmas[j : j + len(wanted)] == wanted)
    start = min(starts, key=lambda j: abs(j - phrase.span[0]), default=None)
    return [] if start is None else list(range(start, start + len(wanted)))
