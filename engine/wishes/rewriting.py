"""Fills the place of a wished word, and makes the words around it agree."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from redraft.engine.wishes.agreement import Opening, agree_after, slots_before
from redraft.engine.wishes.find import Wish
from redraft.engine.wishes.gender import StandIn, find_stand_in
from redraft.engine.wishes.judge import Judge, Panel
from redraft.engine.wishes.lattice import Slot, best_wording
from redraft.engine.wishes.nouns import like_stand_in
from redraft.engine.wishes.wording import Wording
from redraft.language.facts import language
from redraft.text.preparing.source import Source

_OBLIQUE = 1  # In nats: the cost of a stand-in with an ending of case.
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
    first = next((j for j, span in enumerate(wording.spans) if span[0] == ways[0][0].start), first)
    before = [slot for slot in slots_before(wording, first) if slot.start >= typed]
    if wish.keeps_article and not (judges.neural or judges.has_bitext):
        before = []  # A few post-edits know no case but the one that they have seen.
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
    old = Opening(old_start, judges.main)
    return agree_after(verdict.text, verdict.end, wording.lang, judges.main, old)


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
    if taught and taught in slot.options:
        options = {taught: 0.0}
    else:
        options = like_stand_in(slot.options, stand_in, form, plural, lang)
    least = min(options.values())
    likely = {option: cost for option, cost in options.items() if cost < least + _UNLIKELY}
    return best_wording(text, [Slot(start, end, likely)], judges.main).text
