"""Gives a noun the form that answers to the one which its stand-in has taken."""

from collections.abc import Mapping

from redraft.engine.wishes.gender import StandIn
from redraft.text.words.morphology import morphology

_OTHER_ENDING = 8  # In nats: the cost of a form that does not answer to the stand-in's.
_OWN_PLURALS = ("el", "en", "er")


def like_stand_in(
    options: Mapping[str, float], stand_in: StandIn, form: str, plural: bool, lang: str
) -> dict[str, float]:
    """The options of a noun's slot, with those costing more that do not answer to `form`."""
    nouns = {option: option.split()[0].casefold() for option in options}
    base = morphology(lang).noun_base(next(iter(options)).split()[0]).casefold()
    known = set(nouns.values())
    if plural and lang == "de":
        fitting = _german_plurals(base, known, stand_in, form)
    elif plural or form != stand_in.singular[0]:
        known = known - {base} or known
        ends = ("s", "x") if form.endswith("s") else form[-1]
        shortest = min((len(noun) for noun in known if noun.endswith(ends)), default=0)
        fitting = {n for n in known if n.endswith(ends) and len(n) <= shortest + (lang == "de")}
    else:
        fitting = {base}
    least = min((options[option] for option in options if nouns[option] in fitting), default=0)
    return {
        option: cost - least if nouns[option] in fitting else cost + _OTHER_ENDING
        for option, cost in options.items()
    }


def _german_plurals(base: str, forms: set[str], stand_in: StandIn, form: str) -> set[str]:
    """The dictionary lists a noun's forms, but does not say which is which."""
    has_cases = len(stand_in.plural) > 1
    plurals = {f for f in forms if not f.endswith("s") and f != base}
    if has_cases and base.endswith(_OWN_PLURALS):
        plurals.add(base)
    if not has_cases or form.endswith("n"):
        plurals = {f for f in plurals if f.endswith("n")}
    else:
        plurals = {f for f in plurals if not (f.endswith("n") and f[:-1] in plurals)}
    return plurals or {f for f in forms if f.endswith("s")}
