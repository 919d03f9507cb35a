"""The changes that the post-edits propose for a draft, each with the odds that it is wanted.

A proposal is weighed against the draft's own words alone. If the translator wants neither, then
replacing one wrong word with another has cost nothing.
"""

import json
import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path

from redraft.engine.corrections.fit import Fit, Fitting, best_fitting
from redraft.engine.corrections.phrases import Lemmas, Phrase, Phrases
from redraft.engine.corrections.uses import History, Use, latest_run, likeness
from redraft.grammar.rules import Span
from redraft.language.morphology import morphology

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
_WEIGHTS: dict[str, float] = json.loads(WEIGHTS_FILE.read_bytes())

_DECAY = 0.85  # Each use counts this much less than the next nearer one.
_CONVENTION = 20  # Uses in a row.
_USUAL = 0.75  # The likeness of two uses of one word in one sense, taken where it is not known.
_UNLIKE = 0.55  # The likeness at which a use no longer speaks against a change.


@dataclass(frozen=True, slots=True)
class Proposal:
    span: Span  # Of the source phrase.
    drafted: Phrase
    teachers: Sequence[Use]  # The uses that chose the new words.
    fitting: Fitting
    features: dict[str, float]
    # Whether a translator has corrected the phrase to this, and no one has chosen otherwise since.
    is_standing: bool
    was_rejected: bool  # Whether a translator has replaced the very words that the draft has.
    is_part: bool = False  # Whether it is about one part of the drafted word, which is a compound.

    @property
    def chosen(self) -> Phrase:
        return self.fitting.guide.chosen

    @property
    def is_new_form(self) -> bool:
        """Whether the words stay, and only their ending or their capital changes."""
        return self.chosen.lemmas == self.drafted.lemmas

    @property
    def log_odds(self) -> float:
        return sum(_WEIGHTS.get(name, 0) * value for name, value in self.features.items())


def propose(history: History, draft: Phrases, senses: bytes) -> list[Proposal]:
    """For every source phrase, so they may overlap. `senses` are those of the source's words."""
    found: list[Proposal] = []
    for span, uses in history.uses.items():
        rejected = (use.drafted.lemmas for use in uses if use.drafted and use.is_change)
        # The very words that were rejected for this phrase need no link to show what they are.
        places = (draft.find(lemmas, span) for lemmas in dict.fromkeys(rejected))
        linked = draft.of(span)
        if drafted := linked or next(filter(None, places), None):
            record = _Record(span, drafted, uses, history, senses)
            found += record.proposals(is_linked=linked is not None)
        if span[1] - span[0] == 1 and len(at := draft.linked(span)) == 1:
            found += _Record(span, draft.word(at[0]), uses, history, senses).in_compound()
    return found


def propose_for(span: Span, drafted: Phrase, history: History, senses: bytes) -> list[Proposal]:
    """For one source phrase, supposing that a draft had these words for it."""
    return list(
        _Record(span, drafted, history.uses[span], history, senses).proposals(is_linked=False)
    )


def followed(history: History, draft: Phrases) -> Iterator[tuple[Span, Phrase, list[Use]]]:
    """The standing corrections of single words that a draft has already, each with its uses."""
    for span, uses in history.uses.items():
        if (phrase := draft.of(span)) and len(phrase.forms) == 1:
            run = latest_run(uses, phrase.lemmas)
            if any(_corrects(use, False) for use in run):
                yield span, phrase, run


class _Record:
    """The uses of one source phrase, as they bear on what a draft has for it."""

    def __init__(
        self, span: Span, drafted: Phrase, uses: Sequence[Use], history: History, senses: bytes
    ) -> None:
        self._span, self._drafted, self._uses = span, drafted, uses
        self._history, self._senses = history, senses

    def proposals(self, *, is_linked: bool) -> Iterator[Proposal]:
        drafted, uses, words = self._drafted, self._uses, morphology(self._history.lang)
        for lemmas in dict.fromkeys(use.chosen.lemmas for use in uses):
            if lemmas == drafted.lemmas:
                yield from self._new_forms()
                continue
            teachers = [use for use in uses if use.chosen.lemmas == lemmas]
            if len(lemmas) == len(drafted.lemmas) == 1 and _is_ending(*lemmas, *drafted.lemmas):
                continue  # It is a form of the draft's word that the dictionary lists on its own.
            if not any(self._had(use) for use in teachers):
                # They have never replaced the draft's words, so much more must be sure.
                teachers = [use for use in teachers if is_linked and self._may_replace(use)]
                if not teachers or words.contains(drafted.text, teachers[0].chosen.text):
                    continue
            opponents = [use for use in uses if _keeps(use, drafted, lemmas)]
            yield self._weighed(teachers, opponents)

    def in_compound(self) -> Iterator[Proposal]:
        """A standing correction also holds where the rejected word is part of a compound."""
        newest, word = self._uses[0], self._drafted
        teachers = latest_run(self._uses, newest.chosen.lemmas)
        contains = morphology(self._history.lang).contains
        teachers = [
            use
            for use in teachers
            if use.drafted
            and use.is_firm
            and use.lesson.deliberate
            and use.drafted.lemmas != use.chosen.lemmas
            and not self._had(use)
            and contains(word.text, use.drafted.text)
        ]
        if teachers and not contains(word.text, newest.chosen.text):
            part = Fitting(Fit.LOOSE, teachers[0].chosen.text, teachers[0])
            yield Proposal(self._span, word, teachers, part, {}, True, True, is_part=True)

    def _may_replace(self, use: Use) -> bool:
        """Words that can be told apart are replaced one by one, so that those between them stay."""
        start, end = self._span
        is_unit = end - start == 1 or (
            all(i in self._history.content for i in range(start, end))
            and min(len(use.chosen.forms), len(self._drafted.forms)) < end - start
        )
        is_known = use.is_same_form or bool(self._senses)
        is_whole = not self._drafted.is_shared and not self._drafted.holds(use.chosen.lemmas)
        return is_unit and is_known and is_whole and use.is_firm

    def _new_forms(self) -> Iterator[Proposal]:
        """An ending is learned only for the very words that were drafted, after the same word."""
        drafted = self._drafted
        alike = [
            use
            for use in self._uses
            if use.drafted
            and use.is_same_form
            and use.chosen.lemmas == drafted.lemmas
            and use.drafted.forms == drafted.forms
            and use.drafted.frame == use.chosen.frame
        ]
        opponents = [use for use in alike if use.chosen.forms == drafted.forms]
        changes = (use for use in alike if use.chosen.before.word == drafted.before.word)
        for forms in dict.fromkeys(use.chosen.forms for use in changes):
            if forms != drafted.forms:
                yield self._weighed([use for use in alike if use.chosen.forms == forms], opponents)

    def _weighed(self, teachers: Sequence[Use], opponents: Sequence[Use]) -> Proposal:
        drafted, chosen = self._drafted, teachers[0].chosen
        is_new_form = chosen.lemmas == drafted.lemmas
        made = [use for use in teachers if is_new_form or use.is_change or not use.lesson.draft]
        passed = [use for use in opponents if not use.is_change]
        others = [use for use in self._uses if use not in teachers and use not in opponents]
        fitting = best_fitting(teachers, drafted, self._history.lang)
        growth = len(chosen.forms) - len(drafted.forms)
        features = {
            "Bias": 1,
            "Made": self._count(made),
            "Confirmed": self._count(use for use in teachers if use not in made),
            "Passed": self._count(passed),
            "TakenBack": self._count(use for use in opponents if use not in passed),
            "Others": self._count(others),
            "Sense": max(map(self._likeness, teachers)) - _USUAL,
            "RivalSense": max([_UNLIKE, *map(self._likeness, opponents)]) - _UNLIKE,
            "Neighbours": max(use.neighbours for use in teachers),
            "RivalNeighbours": max((use.neighbours for use in opponents), default=0),
            "Recency": max(map(self._history.recency, teachers)),
            "Snug": fitting.fit is Fit.SNUG,
            "LightEdit": max(
                (use.lesson.edits**-0.5 for use in made if use.lesson.edits), default=0
            ),
            "Longer": max(growth, 0),
            "Shorter": max(-growth, 0),
            "SeveralWords": self._span[1] - self._span[0] > 1,
            "NewForm": is_new_form,
        }
        is_standing = _stands(
            list(takewhile(teachers.__contains__, self._uses)), self._uses, is_new_form
        )
        was_rejected = is_new_form or self._was_rejected()
        return Proposal(self._span, drafted, teachers, fitting, features, is_standing, was_rejected)

    def _was_rejected(self) -> bool:
        return any(
            self._had(use) and use.chosen.lemmas != self._drafted.lemmas for use in self._uses
        )

    def _had(self, use: Use) -> bool:
        """Whether its draft had the words that ours has."""
        return use.drafted is not None and use.drafted.is_form_of(self._drafted, self._history.lang)

    def _count(self, uses: Iterable[Use]) -> float:
        return math.log1p(sum(_DECAY ** self._uses.index(use) for use in uses))

    def _likeness(self, use: Use) -> float:
        if not (self._senses and use.lesson.senses):
            return _USUAL
        size = len(self._history.source.forms)
        return likeness(self._senses, size, self._span, use.lesson.senses, use.span[0])


def _keeps(use: Use, drafted: Phrase, rival: Lemmas) -> bool:
    """Whether it chose the draft's words. Where both phrases are in it, the longer one counts."""
    is_within = len(rival) > len(drafted.lemmas) and use.chosen.holds(rival)
    return use.chosen.lemmas != rival and use.chosen.holds(drafted.lemmas) and not is_within


def _stands(run: Sequence[Use], uses: Sequence[Use], is_new_form: bool = False) -> bool:
    """Whether the first of the uses, which all chose alike, hold a correction.

    It may be too old to see, so a long run counts as well. A memory's variants overrule nothing.
    """
    live = [use for use in run if len(run) == len(uses) or not use.lesson.postedit.is_imported]
    is_long = len(live) >= _CONVENTION and not live[0].lesson.postedit.is_imported
    return is_long or any(_corrects(use, is_new_form) for use in live)


def _corrects(use: Use, is_new_form: bool) -> bool:
    """An ending counts only if it was the one edit. Without an encoder, any edit must be light."""
    if is_new_form:
        return use.lesson.edits == 1
    return use.is_change and (use.lesson.deliberate or bool(use.lesson.senses))


def _is_ending(one: str, other: str) -> bool:
    """Whether one word is the other and a letter or two more."""
    return abs(len(one) - len(other)) <= 2 and (one.startswith(other) or other.startswith(one))
