"""Exchanging a German noun by rule, where the genders of the old and the new one can be told."""

from collections import Counter
from collections.abc import Sequence
from functools import cache

from redraft.engine.engine import Engine
from redraft.engine.wishes.find import Wish
from redraft.engine.wishes.repair import Repairer
from redraft.engine.wishes.wording import Wording
from redraft.projects.revision.declension import GENDERS, Gender, plural
from redraft.projects.revision.noun_phrase import NounPhrase

_USES = 10  # The latest post-edits with a noun, whose articles tell its gender.
_SUFFIXES: dict[Gender, tuple[str, ...]] = {
    "der": ("ismus", "ling", "ator"),
    "die": (
        "ung",
        "heit",
        "keit",
        "schaft",
        "tion",
        "sion",
        "tät",
        "enz",
        "anz",
        "age",
        "ie",
        "ik",
    ),
    "das": ("lein", "ium", "ment"),
}


class GermanNouns:
    def __init__(
        self, engine: Engine, workspace: str, repairer: Repairer, gender: Gender | None
    ) -> None:
        """`gender` is that of the new noun, if a person has said it."""
        self._engine, self._workspace, self._repairer = engine, workspace, repairer
        self._given, self._ranked = gender, cache(self._rank)

    def exchange(self, wording: Wording, j: int, old: str, wish: Wish) -> list[str]:
        """The texts that may be right, the likeliest first. Empty if the rules do not say."""
        phrase, (start, end), noun = NounPhrase(wording, j), wording.spans[j], wish.target
        if not all(each.isalpha() and each.istitle() for each in (old, noun)) or wish.verbatim:
            return []
        if (
            wish.plural and not phrase.is_singular
        ):  # The words around a plural are the same for any gender.
            own = plural(old, is_dative=False)
            is_dative = (
                wording.words[j] != own if own and own[-1] not in "ns" else phrase.takes_dative
            )
            form = plural(noun, is_dative=is_dative)
            return [wording.text[:start] + form + wording.text[end:]] if form else []
        genders = [self._given] if self._given else self._likeliest(noun, GENDERS)
        formers = self._likeliest(old, phrase.genders())
        # A gender that is in doubt does no harm if all give the same text.
        ways = {tuple(phrase.reworded(former, noun, new)) for former in formers for new in genders}
        return list(ways.pop()) if len(ways) == 1 else []

    def _likeliest(self, noun: str, among: Sequence[Gender]) -> list[Gender]:
        ranks = {gender: self._ranked(noun)[gender] for gender in among}
        return [gender for gender in among if ranks[gender] == max(ranks.values())]

    def _rank(self, noun: str) -> dict[Gender, tuple[int, bool, bool, bool]]:
        """By what translators have written, by its suffix, by the models, and by its end."""
        engine, seen = self._engine, Counter[Gender]()
        postedits, _ = engine.store.list_postedits(
            self._workspace, limit=_USES, query=noun, languages=engine.model.languages
        )
        # Such a noun may be its own plural, whose `die` and `der` say nothing.
        for postedit in () if noun.endswith(("el", "en", "er")) else postedits:
            wording = Wording(postedit.target, "de")
            for j, word in enumerate(wording.words):
                if word == noun and not wording.is_hyphen(j + 1):
                    seen.update(NounPhrase(wording, j).genders())
        article = self._repairer.article_of(noun)
        return {
            gender: (
                seen[gender],
                noun.endswith(_SUFFIXES[gender]) and len(noun) > 6,
                article == gender,
                noun.endswith({"der": "er", "die": "e", "das": "o"}[gender]),
            )
            for gender in GENDERS
        }
