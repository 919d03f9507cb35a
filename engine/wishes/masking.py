"""Chooses the form of a new word, and of its neighbours, with a masked language model.

It serves the pairs that have no translation model. Each question costs such a model a pass of its
own, so the places are settled one at a time: the word, those before it, and those after it.
"""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from rapidfuzz.distance import Levenshtein, Prefix

from redraft.engine.wishes.agreement import has_agreement, slots_before
from redraft.engine.wishes.lattice import Slot, filled, is_wrongly_elided
from redraft.engine.wishes.wording import Wording
from redraft.text.words.morphology import cased_like

if TYPE_CHECKING:
    from redraft.neural.encoders.masked import MaskedModel

_MOST_FORMS = 5
_AFTER = 3  # How many words after the new one may agree with it.
_SHORT = 6  # In letters. No article is longer, even with its preposition.
_BETTER = 1  # In nats: how much better another form must fit, so that in doubt a word stays.
_BECAUSE = 2.5  # In nats: how much of that lead it must owe to the new word.


def fill_in(wording: Wording, way: Sequence[Slot], model: "MaskedModel", typed: int) -> str:
    """Fills the slots, of which the first is the new word's. Nothing before `typed` changes."""
    (slot, *others), old = way, wording.text
    for other in sorted(others, key=lambda other: -other.start):
        old = filled(old, other, next(iter(other.options)))
    options = sorted(slot.options, key=slot.options.__getitem__)[:_MOST_FORMS]
    texts = [filled(old, slot, option) for option in options]
    leads = [_lead(text, texts[0], model) for text in texts]
    text = texts[max(range(len(texts)), key=lambda n: leads[n] - slot.options[options[n]])]
    first = next(j for j, (_, end) in enumerate(wording.spans) if end > slot.start)
    if not has_agreement(wording, first):
        return text

    # Before the new word, both texts have the same offsets. After it they do, counted from the end.
    rest = len(old) - slot.end
    places = [
        p for p in _places_before(Wording(text, wording.lang), first, model) if p.start >= typed
    ]
    for n, place in enumerate(places):
        # An article that does not agree yet would mislead the model about the adjective.
        unsettled = min((other.start for other in places[n + 1 :]), default=place.start)
        hidden = slice(unsettled, place.start)
        text, old = _agree(text, old, place, place, model, hidden)
    new = Wording(text, wording.lang)
    later = [j for j, (start, _) in enumerate(new.spans) if start >= len(text) - rest]
    for j in reversed([j for j in later if j in new.clause(later[0] - 1)][:_AFTER]):
        if new.is_word(j):
            place, shift = _slot(new, j, _other_forms(new, j)), len(old) - len(text)
            earlier = place._replace(start=place.start + shift, end=place.end + shift)
            text, old = _agree(text, old, place, earlier, model, slice(0, 0))
    return text


def _agree(
    text: str, old: str, slot: Slot, earlier: Slot, model: "MaskedModel", hidden: slice
) -> tuple[str, str]:
    """The new and the `old` text, with the slot's best option. It lies `earlier` in the old one.

    The model does not read the `hidden` characters, which come before the slot.
    """

    def lead(option: str, whole: str, place: Slot) -> float:
        one, other = (
            t[: hidden.start] + t[hidden.stop :] for t in (filled(whole, place, option), whole)
        )
        return _lead(one, other, model)

    options = [o for o in slot.options if not is_wrongly_elided(filled(text, slot, o), slot.start)]
    leads = {option: lead(option, text, slot) for option in options}
    best = max(leads, key=leads.__getitem__, default=None)
    if best is None:
        return text, old
    is_better = leads[best] >= _BETTER and leads[best] - lead(best, old, earlier) > _BECAUSE
    if is_better or is_wrongly_elided(text, slot.start):
        return filled(text, slot, best), filled(old, earlier, best)
    return text, old


def _lead(text: str, other: str, model: "MaskedModel") -> float:
    if text == other:
        return 0
    ours, theirs = model.compare([text, other])
    return ours - theirs


def _places_before(wording: Wording, first: int, model: "MaskedModel") -> list[Slot]:
    """Nearest first. Dictionaries have gaps among articles, so the model may name forms too."""
    listed = {slot.end: slot for slot in slots_before(wording, first)}
    places: list[Slot] = []
    for j in filter(wording.is_word, (first - 1, first - 2)):
        (start, end), word = wording.spans[j], wording.words[j].lower()
        slot = listed.get(end)
        if slot and slot.start < start:  # An article with its preposition ends the phrase.
            return [*places, slot]
        if j < first - 1 and not (places and slot):
            break
        forms = [*(slot.options if slot else ()), *_other_forms(wording, j)]
        if len(word) <= _SHORT:
            likeliest = model.likeliest(wording.text, (start, end))
            forms += [other for other in likeliest if _are_akin(word, other.lower(), wording)]
        places.append(_slot(wording, j, forms))
        if not slot or not wording.is_content(j):
            break
    return places


def _other_forms(wording: Wording, j: int) -> list[str]:
    """Those that differ in a letter or two at the end, as forms of another gender do."""
    word, words = wording.words[j].lower(), wording.morphology
    forms = [form for form in words.forms(word)[1:] if form.islower()]
    if words.is_inflected_widely(word):  # Its infinitive agrees with nothing.
        forms = [form for form in forms if form != words.base(word) or len(form) == len(word)]
    nearest = (form for form in forms if Prefix.similarity(form, word) >= max(1, len(word) - 3))
    return [
        form for form in nearest if Levenshtein.distance(form, word) <= 1 + (len(form) == len(word))
    ][: 2 * _MOST_FORMS]


def _are_akin(word: str, other: str, wording: Wording) -> bool:
    """Whether two words may be forms of one article, as `del` and `della` are."""
    shared = Prefix.similarity(word, other)
    is_close = shared >= min(len(word), len(other), 3) - (len(word) == len(other)) > 0
    return (is_close and Levenshtein.distance(word, other) <= 2) or (
        wording.morphology.same_lemma(word, other)
    )


def _slot(wording: Wording, j: int, forms: Iterable[str]) -> Slot:
    return Slot(*wording.spans[j], {cased_like(wording.words[j], form): 0 for form in forms})
