"""Grammatical features, such as case and gender, and whether two words agree in them."""

from collections.abc import Iterator, Set
from functools import cache
from itertools import product
from typing import Literal

# A part of speech. "rel" is a relative pronoun.
Part = Literal["noun", "verb", "adj", "det", "pron", "rel"]
OPEN_PARTS: tuple[Part, ...] = "noun", "verb", "adj"

Category = frozenset[str]


def _category(values: str) -> Category:
    return frozenset(values.split())


NUMBER, GENDER, PERSON = _category("sg pl"), _category("m f n"), _category("1 2 3")
CASE, ANIMACY = _category("nom acc gen dat loc ins voc"), _category("inan anim")
# An adjective after no determiner, after an indefinite one or a definite one; or in a predicate.
# A noun with the definite article for an ending is "weak" too.
DECLENSION = _category("strong mixed weak pred")
# A verb's form: infinitive, gerund, participle, imperative, the tenses and the subjunctives.
MOOD = _category("inf ger part imp pres past impf fut cond subj pastsubj futsubj")

_CATEGORIES = NUMBER, GENDER, PERSON, CASE, ANIMACY, DECLENSION, MOOD
_COMMONEST_FIRST = ("sg", "pl", "m", "f", "n", "nom", "acc", "gen", "dat", "loc", "ins", "voc")


class Features(frozenset[str]):
    """Every value that a word may stand for.

    So `die` has two cases, and since it says nothing of person, all three persons.
    """

    __slots__ = ()

    def agrees(self, other: "Features") -> bool:
        return not any(map(self.intersection(other).isdisjoint, _CATEGORIES))

    def unified(self, other: "Features") -> "Features":
        """The values that both have."""
        return _unified(self, other)

    def taking(self, model: Set[str], *categories: Category) -> "Features":
        """With the values that `model` has in some categories."""
        changed = Category().union(*categories)
        return _shared(self.difference(changed) | changed.intersection(model))

    def only(self, *categories: Category) -> "Features":
        return ANY.taking(self, *categories)

    def without(self, *categories: Category) -> "Features":
        return self.taking(ANY, *categories)

    def each(self, *categories: Category) -> Iterator["Features"]:
        """With one value in each of some categories, in every way."""
        values = (sorted(self & it, key=_COMMONEST_FIRST.index) for it in categories)
        return (self.taking(set(choice), *categories) for choice in product(*values))

    def shows(self, category: Category) -> bool:
        return not self >= category

    @property
    def is_finite(self) -> bool:
        return self.isdisjoint(("inf", "ger", "part"))


@cache
def _shared(values: frozenset[str]) -> Features:
    """A million forms have only a few hundred sets of features between them."""
    return Features(values)


@cache
def _unified(one: Features, other: Features) -> Features:
    return _shared(one.intersection(other))


@cache
def features(text: str) -> Features:
    """From values with dots between them, as in `nom.acc.pl`."""
    values = frozenset(filter(None, text.split(".")))
    if unknown := values.difference(*_CATEGORIES):
        raise ValueError(f"{text!r} has the unknown feature {min(unknown)!r}")
    return _shared(values.union(*(it for it in _CATEGORIES if values.isdisjoint(it))))


ANY = features("")
