"""Fills the place of a wished word, and makes the words around it agree."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from rapidfuzz.distance import Postfix

from redraft.engine.wishes.agreement import Opening, agree_after, has_agreement, slots_before
from redraft.engine.wishes.find import Wish
from redraft.engine.wishes.gender import StandIn, find_stand_in
from redraft.engine.wishes.judge import Judge, Panel
from redraft.engine.wishes.lattice import Slot, best_wording, filled
from redraft.engine.wishes.masking import fill_in
from redraft.engine.wishes.nouns import like_stand_in
from redraft.engine.wishes.wording import Wording
from redraft.language.facts import language
from redraft.text.preparing.source import Source

if TYPE_CHECKING:
    from redraft.neural.encoders.masked import MaskedModel

_OBLIQUE = 1  # In nats: the cost of a stand-in with an ending of case.
_NEIGHBOUR = 1.5  # In nats: what more it costs to change a word beside a correction.
_HEAD = 5  # Compounds that end in so many of the same letters have the same last part.
_UNLIKELY = 5  # In nats. A form that costs so much more than another is not worth judging.
_NGRAMS = 0.5  # The weight of the n-gram models beside a neural judge.
_NO_NOUN = "A new {0} is here."  # A source that says nothing of the gender of its noun.


@dataclass
class Judges:
    """The models that are at hand for one sentence. Each is made when it is first needed."""

    source: Source
    ngrams: Callable[[], Judge]
    neural: Callable[[str], Judge] | None  # For the translations of any source, if there is one.
    has_bitext: bool  # Whether the n-gram models have seen enough text to know everyday nouns.
    masked: "MaskedModel | None" = None  # It judges where there is no neural model.

    @cached_property
    def main(self) -> Judge:
        return self._panel(self.source.text)

    def stand_in(self, noun: str, seen_after: Sequence[str], lang: str) -> StandIn | None:
        ngrams = self.ngrams() if self.has_bitext else None
        return find_stand_in(noun, seen_after, lang, ngrams, self.neural and self.neural(_NO_NOUN))

    def of_stand_in(self, stand_in: StandIn, wish: Wish) -> Judge:
        """They read a source with the stand-in in it, lest they expect the old noun's article."""
        source, (first, end) = self.source, wish.span
        if first == end:
            return self.main
        own = stand_in.plural if wish.plural else stand_in.singular
        noun = stand_in.english[wish.plural] if source.lang == "en" else own[0]
        start, stop = source.spans[first][0], source.spans[end - 1][1]
        return self._panel(source.text[:start] + noun + source.text[stop:])

    def _panel(self, source: str) -> Judge:
        ngrams = self.ngrams()
        return Panel((self.neural(source), 1), (ngrams, _NGRAMS)) if self.neural else ngrams


def rewrite(
    wording: Wording,
    first: int,
    ways: Sequence[list[Slot]],
    judges: Judges,
    typed: int,
    wish: Wish,
) -> str:
    """The best of some ways to fill the place that begins at position `first`.

    Nothing before the offset `typed` changes.
    """
    if judges.masked and not judges.neural:
        return fill_in(wording, _as_taught(ways, wish)[0], judges.masked, typed)
    first = next((j for j, span in enumerate(wording.spans) if span[0] == ways[0][0].start), first)
    before = [slot for slot in slots_before(wording, first) if slot.start >= typed]
    if wish.kept_articles and not (judges.neural or judges.has_bitext):
        before = []  # A few post-edits know no case but the one that they have seen.
    if not wish.is_term:  # A correction is there to save edits, so in doubt its neighbours stay.
        before = [_dearer(slot, wording.text) for slot in before if has_agreement(wording, first)]
    noun = _noun(wording, first, ways)
    seen_after = [use.rpartition(" ")[0] for use in wish.uses]
    if noun and not wish.is_term and _is_alike(wording, first, noun, wish):
        return best_wording(wording.text, _as_taught(ways, wish)[0], judges.main).text
    if noun and (stand_in := judges.stand_in(noun, seen_after, wording.lang)):
        slot = ways[0][0]
        if wish.taught and wish.kept_articles and stand_in == _stand_in_for(wording, first, judges):
            return filled(wording.text, slot, next(iter(slot.options)))
        return _by_stand_in(wording, before, slot, stand_in, wish, judges)
    text, ways = wording.text, _as_taught(ways, wish)
    verdicts = [best_wording(text, [*before, *way], judges.main) for way in ways]
    best = 0
    if len(verdicts) > 1:
        scores = judges.main.score([verdict.text for verdict in verdicts], whole=True)
        best = max(range(len(scores)), key=lambda n: scores[n] - verdicts[n].cost)
    verdict, old_start = verdicts[best], text[: max(slot.end for slot in ways[best])]
    if (
        verdict.text == text
        or not judges.neural
        or not (wish.is_term or has_agreement(wording, first))
    ):
        return verdict.text
    old = Opening(old_start, judges.main)
    return agree_after(verdict.text, verdict.end, wording.lang, judges.main, old)


def _as_taught(ways: Sequence[list[Slot]], wish: Wish) -> Sequence[list[Slot]]:
    """Only the form that a translator wrote, if one is known. It is the first option."""
    (slot, *others), *_ = ways
    if not wish.taught:
        return ways
    return [[slot._replace(options={next(iter(slot.options)): 0}), *others]]


def _dearer(slot: Slot, text: str) -> Slot:
    written = text[slot.start : slot.end]
    costs = {form: cost + _NEIGHBOUR * (form != written) for form, cost in slot.options.items()}
    return slot._replace(options=costs)


def _is_alike(wording: Wording, j: int, noun: str, wish: Wish) -> bool:
    """Whether the new noun is known to take the same articles as the one at position `j`."""
    words, old, new = wording.morphology, wording.words[j].lower(), noun.lower()
    is_same_head = words.compounds and Postfix.similarity(old, new) >= _HEAD
    are_infinitives = all(words.is_verb(each) and words.base(each) == each for each in (old, new))
    # One article may serve two genders, but two articles do not.
    was_seen = wording.words[j - 1].lower() in wish.kept_articles or len(wish.kept_articles) > 1
    return is_same_head or are_infinitives or was_seen


def _stand_in_for(wording: Wording, j: int, judges: Judges) -> StandIn | None:
    return judges.stand_in(wording.words[j], wording.words[max(j - 1, 0) : j], wording.lang)


def _noun(wording: Wording, first: int, ways: Sequence[list[Slot]]) -> str | None:
    """The word that gives the new phrase its gender, if the phrase is a noun's."""
    if len(ways) > 1 or len(ways[0]) > 1 or first in wording.starts:
        return None
    phrase = next(iter(ways[0][0].options)).split()
    if language(wording.lang).capital_nouns:
        return phrase[0] if len(phrase) == 1 and phrase[0][0].isupper() else None
    has_determiner = any(wording.is_determiner(j) for j in range(max(first - 2, 0), first))
    return phrase[0] if (has_determiner) and phrase[0].islower() else None


def _by_stand_in(
    wording: Wording,
    before: list[Slot],
    slot: Slot,
    stand_in: StandIn,
    wish: Wish,
    judges: Judges,
) -> str:
    plural, lang, judge = wish.plural, wording.lang, judges.of_stand_in(stand_in, wish)
    forms = stand_in.plural if plural else stand_in.singular
    stood_in = slot._replace(options={form: _OBLIQUE * bool(n) for n, form in enumerate(forms)})
    text, end, _ = best_wording(wording.text, [*before, stood_in], judge)
    if judges.neural:
        text = agree_after(text, end, lang, judge, Opening(wording.text[: slot.end], judges.main))
    form = max((form for form in forms if text[:end].endswith(form)), key=len)
    start = end - len(form)
    earlier = text[:start].split()
    taught = wish.form_after(earlier[-1]) if earlier and not plural else None
    taught = wish.taught if plural and wish.taught else taught
    if taught and taught in slot.options:
        options = {taught: 0.0}
    else:
        options = like_stand_in(slot.options, stand_in, form, plural, lang)
    least = min(options.values())
    likely = {option: cost for option, cost in options.items() if cost < least + _UNLIKELY}
    return best_wording(text, [Slot(start, end, likely)], judges.main).text
