"""Makes one correction in a draft, as a small edit that must pass the check."""

from collections.abc import Collection
from dataclasses import replace

from rapidfuzz.distance import Postfix, Prefix

from redraft.engine.corrections.check import Check
from redraft.engine.corrections.fit import Fit, has_ending, is_noun
from redraft.engine.corrections.pasting import keeps_wrong_article, paste
from redraft.engine.corrections.phrases import Phrase, lemma
from redraft.engine.corrections.proposals import Proposal
from redraft.engine.wishes.find import AS_PLURAL, Wish
from redraft.engine.wishes.lattice import Slot, filled
from redraft.engine.wishes.repair import Repairer
from redraft.engine.wishes.wording import Wording
from redraft.text.words.morphology import morphology

_ENDING = 3  # The most letters of a verb's lemma that an ending replaces.
_SUFFIX = 2  # The last letters that one form of two verbs has in common.


class Editor:
    """For one sentence, and one thread at a time. The first `typed` characters always stay."""

    def __init__(self, repairer: Repairer, check: Check, lang: str) -> None:
        self._repairer, self._check, self._lang = repairer, check, lang
        self._refused: set[Wish] = set()  # A completion does not try these again at each key.

    def edit(
        self, text: str, proposal: Proposal, wish: Wish, typed: int, *, is_trusted: bool
    ) -> str:
        """Empty if the change cannot be made soundly.

        Only a proposal that `is_trusted` is worth the risk of a judge that is no translation model.
        """
        wording = Wording(text, self._lang)
        place = _place(wording, proposal.drafted)
        if not place or not wording.is_plain_between(place[0], place[-1]) or wish in self._refused:
            return ""
        if proposal.fitting.fit is not Fit.SNUG and self._is_bound(wording, proposal, wish):
            return ""
        edited = self._as_taught(wording, place, proposal)
        if not edited and (is_trusted or self._repairer.has_neural_judge):
            edited = self._judged(wording, place, proposal, wish, typed)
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
        # A neural model has chosen the word's own ending, and only its neighbours may be off.
        wish = replace(wish, verbatim=self._repairer.has_neural_judge)
        return self._repairer.refit(wording, wish, place, typed)

    def _is_bound(self, wording: Wording, proposal: Proposal, wish: Wish) -> bool:
        """Whether the drafted words are only a piece: of a name, or of a word with hyphens."""
        before, after = proposal.drafted.frame
        is_joined = after == "-" or (before == "-" and not proposal.fitting.guide.lesson.deliberate)
        return is_joined or self._repairer.is_name(wording, wish)

    def _as_taught(self, wording: Wording, place: list[int], proposal: Proposal) -> str:
        """Empty if a judge is needed, or would do better."""
        if proposal.is_new_form:
            slot = Slot(wording.spans[place[0]][0], wording.spans[place[-1]][1], {})
            return filled(wording.text, slot, proposal.fitting.text)
        return "" if self._repairer.has_neural_judge else paste(wording, place, proposal)

    def _judged(
        self, wording: Wording, place: list[int], proposal: Proposal, wish: Wish, typed: int
    ) -> str:
        """Empty if the judge's wording goes against what the draft or the post-edits show."""
        repairer, first = self._repairer, place[0]
        if proposal.is_part:
            others = _other_parts(wording.words[first], proposal, self._lang)
            return repairer.put_in_compound(wording, wish, first, *others, typed) or ""
        edited = Wording(repairer.put(wording, wish, place, typed), self._lang)
        if not repairer.has_neural_judge and keeps_wrong_article(edited, first, proposal):
            return ""
        new = set(edited.words).difference(wording.words)
        return (
            edited.text
            if wish.taught or _has_like_form(new, proposal.drafted, wish, self._lang)
            else ""
        )


def _has_like_form(new: Collection[str], drafted: Phrase, wish: Wish, lang: str) -> bool:
    """Whether the wished word, one of the `new` ones, is inflected as the drafted one is."""
    word, words = drafted.text.lower(), morphology(lang)
    is_bare = wish.target.lower() in map(str.lower, new)
    if is_noun(drafted, lang):
        needs_ending = (
            wish.plural and has_ending(word, lang) and not wish.target.endswith(AS_PLURAL)
        )
        return not (needs_ending and is_bare)
    if word in words.lemmas(word)[:1]:
        return is_bare or words.separate(wish.target) is not None
    # A verb's ending shows its form, unless a prefix does, as in a German participle.
    [base, *_] = drafted.lemmas
    has_prefix = Prefix.similarity(word, base) < len(base) - _ENDING
    return not is_bare and (has_prefix or any(Postfix.similarity(word, w) >= _SUFFIX for w in new))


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
