"""Grants the terms and the address in a translation. One that meets them stays as it is."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence

from redraft.engine.aligner import Links
from redraft.engine.wishes.address import Readdressing
from redraft.engine.wishes.agreement import slots_before
from redraft.engine.wishes.find import Wish, Wishes
from redraft.engine.wishes.lattice import Slot, best_wording
from redraft.engine.wishes.locate import Locator
from redraft.engine.wishes.rewriting import Judges, rewrite
from redraft.engine.wishes.substitution import compound, forms_at, substitutions
from redraft.engine.wishes.wording import Wording
from redraft.grammar.rules import Span
from redraft.language.facts import language
from redraft.language.tags import primary
from redraft.text.preparing.source import Source
from redraft.text.tokens.token import Kind
from redraft.text.words.address import Address, manners
from redraft.text.words.forms import is_content_word

_KEPT_FORM = 0.5  # In nats: the cost of changing the form of a wished word that is already there.


class Repairer:
    """For one sentence, and one thread at a time."""

    def __init__(
        self,
        source: Source,
        lang: str,
        wishes: Wishes,
        align: Callable[[str], Links],
        judges: Judges,
    ) -> None:
        self._source, self._lang, self.wishes = source, lang, wishes
        self._align, self._judges = align, judges
        self.has_neural_judge = judges.neural is not None

    def repair(
        self,
        text: str,
        pasted: Collection[str] | None = (),
        typed: int = 0,
        *,
        unforced: Collection[Span] = (),
        like: str = "",
    ) -> str:
        """`pasted` are words that were put in with no regard for their neighbours; None is all.

        The first `typed` characters are a translator's, and stay.
        The terms at the `unforced` spans came by themselves if they are there, and are not pasted.
        `like` is a text that was repaired. A term that has the same forms there is left alone.
        """
        if not self.wishes:
            return text
        seen: Counter[str] = Counter()
        repaired = Wording(like, self._lang) if like else None
        for wish in self.wishes.words:
            loose = () if wish.span in unforced else pasted
            wording = Wording(text, self._lang)
            if not repaired or _traces(wording, wish) != _traces(repaired, wish):
                text = self._grant(wording, wish, seen[wish.target], loose, typed)
            seen[wish.target] += 1
        if self.wishes.address is not None and (known := manners(self._lang)):
            wording = Wording(text, self._lang)
            readdressing = Readdressing(self._source, wording, known, self.wishes.address)
            # Drafts are mostly formal, so a habit of being formal is no reason for a weak guess.
            is_habit = bool(self.wishes.address_postedits) and self.wishes.address is Address.FORMAL
            guesses = self.has_neural_judge or not is_habit
            slots = readdressing.slots(steered=pasted is None or bool(pasted), guesses=guesses)
            if slots := [slot for slot in slots if slot.start >= typed]:
                text = best_wording(text, slots, self._judges.main).text
        return text

    def agree(self, text: str, wish: Wish) -> str:
        """Makes the words before a noun that is already there agree with it."""
        wording = Wording(text, self._lang)
        for j, word in enumerate(wording.words):
            if word == wish.target and any(slots_before(wording, j)):
                return rewrite(
                    wording, j, [[Slot(*wording.spans[j], {word: 0})]], self._judges, 0, wish
                )
        return text

    def put(self, wording: Wording, wish: Wish, place: Sequence[int], typed: int = 0) -> str:
        """The wished word in place of the words at some positions, whatever those are."""
        ways = list(substitutions(wording, wish, place))
        return rewrite(wording, place[0], ways, self._judges, typed, wish)

    def put_in_compound(
        self, wording: Wording, wish: Wish, j: int, before: int, after: int, typed: int
    ) -> str | None:
        """The wished word for one part of the word at position `j`, if that can be split.

        So many other parts stand `before` and `after` that one.
        """
        if not (slot := compound(wording, wish, j, before, after)):
            return None
        if after:  # The last part stays, and the other words agree with that alone.
            return best_wording(wording.text, [slot], self._judges.main).text
        return rewrite(wording, j, [[slot]], self._judges, typed, wish)

    def refit(self, wording: Wording, wish: Wish, place: Sequence[int], typed: int) -> str:
        """Chooses anew the ending of a wished word that was pasted in, and those around it."""
        slots = self._open_ending(wording, wish, place)
        if not slots or slots[0].start < typed:
            return wording.text
        return rewrite(wording, place[0], [slots], self._judges, typed, wish)

    def article_of(self, noun: str) -> str | None:
        """The definite article that the models would give a noun, if they are sure."""
        stand_in = self._judges.stand_in(noun, (), primary(self._lang))
        return stand_in.openings[1].lower() if stand_in else None

    def admits(self, text: str) -> bool:
        """Whether a text keeps to the glossary."""
        return not self.unmet(text) and not self.forbidden(text)

    def unmet(self, text: str) -> list[Wish]:
        """The terms that a text lacks."""
        terms = [wish for wish in self.wishes.words if not wish.inflected]
        wording = Wording(text, self._lang) if terms else None
        return [wish for wish in terms if wording and not wording.places(wish)]

    def forbidden(self, text: str) -> list[list[int]]:
        """The positions of each forbidden term in a text, unless it is part of a wished one."""
        if not self.wishes.forbidden:
            return []
        wording = Wording(text, self._lang)
        wished = {j for wish in self.wishes.words for place in wording.places(wish) for j in place}
        found = (
            place
            for term in self.wishes.forbidden
            for place in wording.occurrences(term, unbroken=True)
        )
        return [place for place in found if not wished.issuperset(place)]

    def without_forbidden(self, text: str, other: str) -> str:
        """Each forbidden term gives way to what `other` has for its source words, or to those."""
        wording, theirs = Wording(text, self._lang), Wording(other, self._lang).words
        links, their_links = self._align(text).guessed, self._align(other).guessed
        limit = len(text)
        for place in sorted(self.forbidden(text), reverse=True):
            linked = sorted({i for i, j in links if j in place})
            forms, lang = self._source.forms, self._source.lang
            sources = [i for i in linked if is_content_word(forms[i], lang)] or linked
            targets = sorted({j for i, j in their_links if i in sources and j < len(theirs)})
            options = (
                [theirs[j] for j in targets],
                [self._source.tokens[i].surface for i in sources],
            )
            allowed = (o for o in map(" ".join, options) if o and not self.forbidden(o))
            last = place[-1] if place[-1] - place[0] < len(place) else place[0]
            start, end = wording.spans[place[0]][0], wording.spans[last][1]
            if end <= limit:  # Two terms may overlap.
                text, limit = text[:start] + next(allowed, "…") + text[end:], start
        return text

    def _grant(
        self, wording: Wording, wish: Wish, nth: int, pasted: Collection[str] | None, typed: int
    ) -> str:
        """For the `nth` occurrence of the wish's source words."""
        places = wording.places(wish)
        if nth < len(places):
            place = places[nth]
            is_pasted = pasted is None or any(wording.words[j] in pasted for j in place)
            return self.refit(wording, wish, place, typed) if is_pasted else wording.text
        if any(token.kind >= Kind.NUMBER for token in self._source.tokens[slice(*wish.span)]):
            return wording.text  # Only the grammar keeps such tokens tied to their twins.
        locator = Locator(self._source, wording, self._align)
        # A second mention may have become a pronoun, so only a sure word is replaced there.
        place = _cut_short(wording, wish, pasted or ())
        place = place or self._place(wording, wish, locator, guess=not places)
        place = [j for j in place if not any(j in other for other in self._wished(wording))]
        if not place or wording.spans[place[0]][0] < typed or self.is_name(wording, wish):
            return wording.text
        return self._replace(wording, wish, place, locator, typed)

    def is_name(self, wording: Wording, wish: Wish) -> bool:
        """Whether a wish has met a name that the draft has kept, such as `High School`.

        A term holds even there, if the source has it just as the glossary does.
        """
        i, source = wish.span[0], self._source
        is_bound = wish.is_term and not wish.inflected
        if is_bound or i not in source.names:
            return False
        starts = (n for n in (i - 1, i) if {n, n + 1} <= source.names)
        return any(
            source.text[source.spans[n][0] : source.spans[n + 1][1]] in wording.text for n in starts
        )

    def _replace(
        self, wording: Wording, wish: Wish, place: Sequence[int], locator: Locator, typed: int
    ) -> str:
        """Whole words, or one part of a compound that stands for more than the wish."""
        if len(place) == 1 and wording.morphology.split(wording.words[place[0]]):
            others = locator.sharers(wish.span, place[0])
            if any(others) and (
                text := self.put_in_compound(wording, wish, place[0], *others, typed)
            ):
                return text
        return self.put(wording, wish, place, typed)

    def _wished(self, wording: Wording) -> list[list[int]]:
        """The places of whole words that other wishes have claimed."""
        return [
            place
            for wish in self.wishes.words
            for place in wording.places(wish)
            if len(place) > 1 or wording.morphology.same_lemma(wording.words[place[0]], wish.target)
        ]

    def _place(self, wording: Wording, wish: Wish, locator: Locator, *, guess: bool) -> list[int]:
        """The positions of the words that are to give way."""
        place = locator.find(wish.span, guess=guess)
        if wish.inflected and language(wording.lang).capital_nouns:
            # A noun's term does not hold where another form of its source word is a verb.
            is_noun = wish.target.rpartition(" ")[2][0].isupper()
            place = [j for j in place if j in wording.starts or wording.is_noun(j) == is_noun]
        return place

    def _open_ending(self, wording: Wording, wish: Wish, place: Sequence[int]) -> list[Slot]:
        first, last = place[0], place[-1]
        start, end = wording.spans[first][0], wording.spans[last][1]
        written = wording.text[start:end]
        if wording.is_hyphen(last + 1):
            return []  # Nothing agrees with the first part of a compound.
        # A plural for a singular, as `Millionen` for `million`, is the model's own choice.
        is_inflected = wording.morphology.noun_base(written) != written
        if self._judges.neural and is_inflected and not wish.plural:
            return []
        forms = forms_at(wording, wish, wish.target, first)
        is_own = written.lower() in map(str.lower, forms)
        costs = {form: cost + _KEPT_FORM for form, cost in forms.items()}
        costs[written] = forms.get(written, 0) if wish.plural else 0
        return [Slot(start, end, costs if is_own else {written: 0})]


def _traces(wording: Wording, wish: Wish) -> list[str]:
    """The words that meet a wish."""
    return [wording.words[j] for place in wording.places(wish) for j in place]


def _cut_short(wording: Wording, wish: Wish, steered: Collection[str]) -> list[int]:
    """Where the model was steered into the wished word, and then wrote only the start of it."""
    words = enumerate(wording.words)
    return [j for j, w in words if len(w) > 3 and w in steered and wish.target.startswith(w)][:1]
