"""How a German noun, its determiner and its adjectives end, by gender and case."""

from typing import Literal

import regex

from redraft.text.words.morphology import morphology

Gender = Literal["der", "die", "das"]
GENDERS: tuple[Gender, ...] = ("der", "die", "das")
CASES = NOMINATIVE, ACCUSATIVE, DATIVE, GENITIVE = range(4)


def _table(text: str) -> dict[Gender, list[str]]:
    rows = (row.replace("-", "").split(" ") for row in text.split(", "))
    return dict(zip(GENDERS, rows, strict=True))


_ARTICLE = _table("er en em es, ie ie er er, as as em es")
_STRONG = _table("er en em es, e e er er, es es em es")
_AS_EIN = _table("- en em es, e e er er, - - em es")
_WEAK = _table("e en en en, e e en en, e e en en")
RELATIVE = _table("der den dem dessen, die die der deren, das das dem dessen")

_STEMS = {
    "d": _ARTICLE,
    **dict.fromkeys(["dies", "jed", "jen", "welch", "manch"], _STRONG),
    **dict.fromkeys(["ein", "irgendein", "kein", "mein", "dein", "sein", "ihr", "unser"], _AS_EIN),
}
# Each determiner of a singular noun, and its stem.
DETERMINERS = {
    stem + ending: stem
    for stem, table in _STEMS.items()
    for row in table.values()
    for ending in row
}
PREPOSITIONS = {
    word: cases
    for cases, words in {
        (ACCUSATIVE,): "durch für gegen ohne um",
        (DATIVE,): "ab aus außer bei gegenüber gemäß mit nach seit von zu",
        (DATIVE, ACCUSATIVE): "an auf hinter in neben über unter vor zwischen",
        (GENITIVE, DATIVE): "anhand aufgrund außerhalb innerhalb laut mithilfe mittels seitens "
        "statt trotz während wegen zugunsten",
    }.items()
    for word in words.split()
}
_WEAK_NOUNS = ("e", "ent", "ant", "ist", "omat", "graf", "graph", "ensch")
_STRONG_NOUNS = ("Akzent", "Cent", "Code", "Kontinent", "Käse", "Moment", "See", "Service", "Tee")
_UMLAUT = regex.compile("[äöüÄÖÜ]")


def determiner(stem: str, gender: Gender, case: int) -> str:
    return stem + _STEMS[stem][gender][case]


def adjective_ending(stem: str | None, gender: Gender, case: int) -> str:
    """After a determiner with this stem, or after none."""
    if stem and _STEMS[stem][gender][case]:
        return _WEAK[gender][case]
    return "en" if case == GENITIVE and gender != "die" else _STRONG[gender][case]


def singular(noun: str, gender: Gender, case: int) -> str:
    forms = morphology("de").forms(noun)
    genitives = [form for form in (noun + "s", noun + "es", noun + "ses") if form in forms]
    if (
        gender == "der"
        and noun.endswith(_WEAK_NOUNS)
        and noun not in _STRONG_NOUNS
        and case != NOMINATIVE
    ):
        return noun.removesuffix("e") + "en"  # As in `den Kunden`.
    if gender == "die" or case != GENITIVE:
        return noun
    return next(iter(genitives), noun + ("es" if noun[-1] in "sßxz" else "s"))


def plural(noun: str, *, is_dative: bool) -> str | None:
    """None if the dictionary does not tell. It lists forms, but not what each is for."""
    forms = set(morphology("de").forms(noun))
    # A plural that takes an n in the dative. A noun is its own only if its genitive has an s.
    takers = [
        form for form in forms if form + "n" in forms and (form != noun or noun + "s" in forms)
    ]
    if takers:
        form = max(takers, key=lambda it: (len(_UMLAUT.findall(it)), len(it), it))
        return form + "n" * is_dative
    others = (form for ending in "ns" for form in sorted(forms - {noun}) if form.endswith(ending))
    return noun if noun.endswith("en") and len(forms) < 3 else next(others, None)
