"""Grants the terms and the address in a translation. One that meets them stays as it is."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace

from redraft.engine.aligner import Aligner
from redraft.engine.wishes.address import Readdressing
from redraft.engine.wishes.find import Wish, Wishes
from redraft.engine.wishes.judge import Judges
from redraft.engine.wishes.locate import Locator
from redraft.engine.wishes.reader import Reader
from redraft.engine.wishes.substitution import Substitution
from redraft.engine.wishes.wording import Wording
from redraft.grammar.rules import Span
from redraft.language.address import Address, manners
from redraft.text.tokens.token import Kind
from redraft.text.words.forms import is_content_word

# Whether the words that stay in a changed text have come to harm.
HarmCheck = Callable[[Wording, Wording], bool]


class Repairer:
    """For one sentence, and one thread at a time."""

    def __init__(
        self, aligner: Aligner, lang: str, wishes: Wishes, judges: Judges, reads_worse: HarmCheck
    ) -> None:
        self._aligner, self._source, self._lang = aligner, aligner.source, lang
        self.wishes, self.judges, self._reads_worse = wishes, judges, reads_worse
        self._rejected: dict[str, tuple[str, ...]] = {}  # The words that each target has replaced.
        self.is_misaddressed = False  # Whether the latest text had to keep the other address.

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
        seen = Counter[str]()
        repaired = Wording(like, self._lang) if like else None
        for wish in self.wishes.words:
            loose = () if wish.span in unforced else pasted
            wording = Wording(text, self._lang)
            if not repaired or _traces(wording, wish) != _traces(repaired, wish):
                text = self._grant(wording, wish, seen[wish.target], loose, typed)
            seen[wish.target] += 1
        return self._readdressed(text, typed)

    def agree(self, text: str, wish: Wish) -> str:
        """Makes the words around a noun that is already there agree with it."""
        wording = Wording(text, self._lang)
        place = next(wording.occurrences(wish.target, verbatim=True), None)
        return self.refit(wording, wish, place, 0) if place else text

    def refit(self, wording: Wording, wish: Wish, place: Sequence[int], typed: int) -> str:
        """Chooses anew the ending of a wished word that was pasted in, and those around it."""
        return Substitution(wording, wish, place, self.judges, typed).refitted() or wording.text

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
        each = (wording.occurrences(term, unbroken=True) for term in self.wishes.forbidden)
        return [place for found in each for place in found if not wished.issuperset(place)]

    def without_forbidden(self, text: str, other: str) -> str:
        """Each forbidden term gives way to what `other` has for its source words, or to those."""
        wording, theirs = Wording(text, self._lang), Wording(other, self._lang).words
        links, their_links = (self._aligner.links(each).guessed for each in (text, other))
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
        is_affixed = not places and wording.has(wish.target, verbatim=wish.verbatim)
        if is_affixed or self.is_protected(wish) or self.is_name(wording, wish):
            return wording.text
        mention = replace(wish, rejected=self._rejected.get(wish.target, ()))
        locator = Locator(self._aligner, wording, self._wished(wording))
        # A second mention may have become a pronoun, so only a sure word is replaced there.
        place = _cut_short(wording, wish, pasted or ()) or locator.find(mention, guess=not places)
        if place and wording.spans[place[0]][0] < typed:
            return wording.text
        if not (place and (text := self._replace(wording, wish, place, locator, typed))):
            return wording.text
        # With no tables, only a model can tell that the words around the term do not agree.
        if not wording.lexicon.has_tables and self._reads_worse(wording, Wording(text, self._lang)):
            return wording.text
        self._rejected[wish.target] = tuple(wording.words[j] for j in place)
        return text

    def is_protected(self, wish: Wish) -> bool:
        """Whether it holds a number or a placeholder, which only the grammar can put in."""
        return any(token.kind >= Kind.NUMBER for token in self._source.tokens[slice(*wish.span)])

    def _readdressed(self, text: str, typed: int) -> str:
        wanted, known, aligner = self.wishes.address, manners(self._lang), self._aligner
        # In capitals, nothing tells a polite pronoun from another, or a verb from a noun.
        if wanted is None or not known or text.isupper():
            return text
        wording, cosines = Wording(text, self._lang), aligner.cosines(aligner.forms(text))
        reader = Reader(Wording(self._source.text, self._source.lang), len(wording.words), cosines)
        # Drafts are mostly formal, so a habit of being formal is no reason for a guess.
        guesses = not (self.wishes.address_postedits and wanted is Address.FORMAL)
        changes = Readdressing(wording, reader, known, wanted, self.judges).changes(guesses=guesses)
        self.is_misaddressed = changes is None
        untyped = {j: new for j, new in (changes or {}).items() if wording.spans[j][0] >= typed}
        return wording.edited(untyped)

    def is_name(self, wording: Wording, wish: Wish) -> bool:
        """Whether a wish has met a name that the draft has kept, such as `High School`.

        A term holds even there, if the source has it just as the glossary does.
        """
        i, source = wish.span[0], self._source
        is_bound = wish.is_term and not wish.inflected
        if is_bound or i not in source.names:
            return False
        starts = (n for n in (i - 1, i) if {n, n + 1} <= source.names)
        names = (source.text[source.spans[n][0] : source.spans[n + 1][1]] for n in starts)
        return any(name in wording.text for name in names)

    def _replace(
        self, wording: Wording, wish: Wish, place: Sequence[int], locator: Locator, typed: int
    ) -> str | None:
        """Whole words, or one part of a compound that stands for more than the wish."""
        substitution = Substitution(wording, wish, place, self.judges, typed)
        word = wording.words[place[0]]
        if len(place) == 1 and wording.morphology.split(word) and not wording.lexicon.is_verb(word):
            before, after = locator.sharers(wish.span, place[0])
            parts = wording.morphology.parts(word, before + 1 + after)
            if (before or after) and len(parts) > 1 + bool(before and after):
                at = min(before, len(parts) - 2) if after else len(parts) - 1
                return substitution.in_compound("".join(parts[:at]), "".join(parts[at + 1 :]))
        return substitution.made()

    def _wished(self, wording: Wording) -> set[int]:
        """The positions of whole words that other wishes have claimed."""
        same, words = wording.morphology.same_lemma, wording.words
        found = ((wish.target, it) for wish in self.wishes.words for it in wording.places(wish))
        return {j for target, it in found if it[1:] or same(words[it[0]], target) for j in it}


def _traces(wording: Wording, wish: Wish) -> list[str]:
    """The words that meet a wish."""
    return [wording.words[j] for place in wording.places(wish) for j in place]


def _cut_short(wording: Wording, wish: Wish, steered: Collection[str]) -> list[int]:
    """Where the model was steered into the wished word, and then wrote only the start of it."""
    words = enumerate(wording.words)
    return [j for j, w in words if len(w) > 3 and w in steered and wish.target.startswith(w)][:1]
