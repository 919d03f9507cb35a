"""Grammatical features, such as case and gender, and whether two sets of them agree."""

from collections.abc import Iterator
from functools import cache
from itertools import product
from typing import Literal

# A word has every value that it may stand for. So `die` has two cases, and since it says nothing of
# person, all three persons.
Features = frozenset[str]
# A part of speech. "rel" is a relative pronoun.
Part = Literal["noun", "verb", "adj", "det", "pron", "rel"]
OPEN_PARTS: tuple[Part, ...] = "noun", "verb", "adj"


def _category(values: str) -> Features:
    return frozenset(values.split())


NUMBER, GENDER, PERSON = _category("sg pl"), _category("m f n"), _category("1 2 3")
CASE, ANIMACY = _category("nom acc gen dat loc ins voc"), _category("inan anim")
# An adjective after no determiner, after an indefinite one or a definite one; or in a predicate.
# A noun with the definite article for an ending is "weak" too.
DECLENSION = _category("strong mixed weak pred")
# A verb's form: infinitive, gerund, participle, imperative, the tenses and the subjunctives.
MOOD = _category("inf ger part imp pres past impf fut cond subj pastsubj futsubj")

CATEGORIES = NUMBER, GENDER, PERSON, CASE, ANIMACY, DECLENSION, MOOD
ANY: Features = frozenset().union(*CATEGORIES)
_ORDER = ("sg", "pl", "m", "f", "n", "nom", "acc", "gen", "dat", "loc", "ins", "voc")


@cache
def features(text: str) -> Features:
    """From values with dots between them, as in `nom.acc.pl`."""
    values = frozenset(filter(None, text.split(".")))
    if unknown := values - ANY:
        raise ValueError(f"{text!r} has the unknown feature {min(unknown)!r}")
    return values.union(*(category for category in CATEGORIES if values.isdisjoint(category)))


@cache
def unify(one: Features, other: Features) -> Features:
    """The values that both have. It is cached so that a million forms share a few such sets."""
    return one & other


def agree(one: Features, other: Features) -> bool:
    shared = one & other
    return not any(map(shared.isdisjoint, CATEGORIES))


def is_finite(verb: Features) -> bool:
    return verb.isdisjoint(("inf", "ger", "part"))


def with_values(base: Features, model: Features, *categories: Features) -> Features:
    """`base`, with the values that `model` has in some categories."""
    changed = frozenset().union(*categories)
    return (base - changed) | (model & changed)


def only(base: Features, *categories: Features) -> Features:
    """What `base` says of some categories, and nothing more."""
    return with_values(ANY, base, *categories)


def without(base: Features, *categories: Features) -> Features:
    """`base`, saying nothing of some categories."""
    return base.union(*categories)


def each_value(base: Features, *categories: Features) -> Iterator[Features]:
    """`base` with one value in each of some categories, in every way. The commonest come first."""
    rest = base.difference(*categories)
    values = (sorted(base & category, key=_ORDER.index) for category in categories)
    return (rest.union(choice) for choice in product(*values))
