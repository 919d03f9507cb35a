"""Fills the place of a wished word, and makes the words around it agree."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from redraft.engine.wishes.agreement import agree_after, slots_before
from redraft.engine.wishes.find import Wish
from redraft.engine.wishes.gender import StandIn, find_stand_in, has_genders
from redraft.engine.wishes.judge import Judge
from redraft.engine.wishes.lattice import Slot, best_wording
from redraft.engine.wishes.wording import Wording
from redraft.text.languages import CAPITAL_NOUNS

_OTHER_ENDING = 5  # In nats: the cost of a noun that does not end as its stand-in does.
_OBLIQUE = 1  # In nats: the cost of a stand-in with an ending of case.
_PLAIN = 3  # Where the stand-in has no ending, one costs the noun this many times as much.
_NO_NOUN = "A new {0} is here."  # A source that says nothing of the gender of its noun.


@dataclass
class Judges:
    """The models that are at hand for one sentence. Each is made when it is first needed."""

    make: Callable[[str], Judge]  # All of them together, for the translations of any source.
    source: str
    neural: Callable[[str], Judge] | None  # The neural model alone, if there is one.
    is_fluent: bool  # Whether they have seen enough text to know everyday nouns.

    @cached_property
    def main(self) -> Judge:
        return self.make(self.source)

    def stand_in(self, noun: str, seen_after: Sequence[str], lang: str) -> StandIn | None:
        if not self.is_fluent or not has_genders(lang):
            return None
        return find_stand_in(noun, seen_after, lang, self.make(_NO_NOUN))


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
    first = next((j for j, span in enumerate(wording.spans) if span[0] == ways[0][0].start), first)
    before = [slot for slot in slots_before(wording, first) if slot.start >= typed]
    noun = _noun(wording, first, ways)
    seen_after = [use.rpartition(" ")[0] for use in wish.uses]
    if noun and (stand_in := judges.stand_in(noun, seen_after, wording.lang)):
        return _by_stand_in(wording, before, ways[0][0], stand_in, wish, judges)
    text = wording.text
    verdicts = [best_wording(text, [*before, *way], judges.main) for way in ways]
    best = 0
    if len(verdicts) > 1:
        scores = judges.main.score([verdict.text for verdict in verdicts], whole=True)
        best = max(range(len(scores)), key=lambda n: scores[n] - verdicts[n].cost)
    verdict, old_start = verdicts[best], text[: max(slot.end for slot in ways[best])]
    if verdict.text == text or not judges.neural:
        return verdict.text
    return agree_after(verdict.text, verdict.end, old_start, wording.lang, judges.main)


def _noun(wording: Wording, first: int, ways: Sequence[list[Slot]]) -> str | None:
    """The word that gives the new phrase its gender, if the phrase is a noun's."""
    if len(ways) > 1 or len(ways[0]) > 1 or first in wording.starts:
        return None
    phrase = next(iter(ways[0][0].options)).split()
    if wording.lang in CAPITAL_NOUNS:
        return phrase[0] if len(phrase) == 1 and phrase[0][0].isupper() else None
    has_determiner = any(wording.is_determiner(j) for j in range(max(first - 2, 0), first))
    return phrase[0] if has_determiner and phrase[0].islower() else None


def _by_stand_in(
    wording: Wording,
    before: list[Slot],
    slot: Slot,
    stand_in: StandIn,
    wish: Wish,
    judges: Judges,
) -> str:
    plural = wish.plural
    forms = stand_in.plural if plural else stand_in.singular
    stood_in = slot._replace(options={form: _OBLIQUE * bool(n) for n, form in enumerate(forms)})
    text, end, _ = best_wording(wording.text, [*before, stood_in], judges.main)
    if judges.neural:
        text = agree_after(text, end, wording.text[: slot.end], wording.lang, judges.main)
    form = max((form for form in forms if text[:end].endswith(form)), key=len)
    options, earlier = dict(slot.options), text[: end - len(form)].split()
    if earlier and not plural and (taught := wish.form_after(earlier[-1])) in options:
        options = {taught: 0}
    elif form != forms[0] or (wording.lang not in CAPITAL_NOUNS and plural):
        # The stand-in has an ending of case or number, which the noun shares if it can.
        options = {
            option: cost + _OTHER_ENDING * (not option.split()[0].endswith(form[-1]))
            for option, cost in options.items()
        }
    elif not plural:
        options = {option: cost * _PLAIN for option, cost in options.items()}
    return best_wording(text, [Slot(end - len(form), end, options)], judges.main).text
