"""Paradigms from pymorphy3, whose dictionaries know the features of each form."""

from collections.abc import Callable
from typing import Any

from redraft.language.features import ANIMACY, ANY, Features, Part, features
from redraft.language.paradigms import Cell, Paradigm

# OpenCorpora's tags. A participle is an adjective here, and also a form of its verb.
_PARTS: dict[str, Part] = {
    **dict.fromkeys(["NOUN"], "noun"),
    **dict.fromkeys(["VERB", "INFN", "GRND"], "verb"),
    **dict.fromkeys(["ADJF", "ADJS", "PRTF", "PRTS"], "adj"),
}
_VALUES = {
    **{"sing": "sg", "plur": "pl", "masc": "m", "femn": "f", "neut": "n"},
    **{"nomn": "nom", "gent": "gen", "datv": "dat", "accs": "acc", "ablt": "ins", "loct": "loc"},
    **{"anim": "anim", "inan": "inan", "1per": "1", "2per": "2", "3per": "3", "excl": "2"},
    **{"ADJS": "pred.nom", "PRTS": "pred.nom", "ADJF": "strong", "PRTF": "strong"},
}
# A perfective verb's future is formed as another's present is.
_MOODS = {
    "INFN": "inf",
    "GRND": "ger",
    "impr": "imp",
    "past": "past",
    "pres": "pres",
    "futr": "fut",
}
_UNUSUAL = {"Infr", "Slng", "Arch", "Erro", "Dist", "Abbr", "Name", "Surn", "Patr", "Supr", "incl"}
_UNUSUAL |= {"voct", "gen2", "acc2", "loc2", "V-oy", "V-ey", "V-be", "V-en", "V-bi"}
_RARE = 0.1  # A lemma that is so much less likely than another is passed over.
_GUESSED = 0.5  # The doubt about a word that is only like those of the dictionary.


class Pymorphy:
    """It answers as `Paradigms` does."""

    def __init__(self, lang: str, plain: Callable[[str], str]) -> None:
        """`plain` spells a word as ordinary print does, which may lack the dictionary's marks."""
        from pymorphy3 import MorphAnalyzer  # It is slow to import.

        self._analyzer, self._plain = MorphAnalyzer(lang=lang), plain

    def possible_lemmas(self, word: str, part: Part) -> list[str]:
        parses = self._analyzer.parse(word)
        usual = {it.normal_form for it in parses if it.score >= _RARE * parses[0].score}
        found = (self._lexeme(parse, part) for parse in parses if parse.normal_form in usual)
        return list(dict.fromkeys(self._plain(forms[0].word) for forms in found if forms))

    def paradigm(self, lemma: str, part: Part, known: Features = ANY) -> Paradigm:
        # An adjective that is also a participle has the participle's short forms.
        parses = sorted(
            self._analyzer.parse(lemma), key=lambda parse: part == "adj" and parse.tag.POS != "PRTF"
        )
        for parse in parses:
            forms = self._lexeme(parse, part)
            if forms and self._plain(forms[0].word) == self._plain(lemma):
                cells = [Cell(self._plain(form.word), _features(form.tag)) for form in forms]
                if part == "verb":
                    passive = (f for f in parse.lexeme if {"PRTF", "pssv", "past"} in f.tag)
                    cells += [Cell(self._plain(it.word), features("part")) for it in passive][:1]
                if fitting := tuple(cell for cell in cells if cell.features.agrees(known)):
                    return Paradigm(fitting, _GUESSED * (not parse.is_known))
        return Paradigm()

    def _lexeme(self, parse: Any, part: Part) -> list[Any]:
        """Its forms of one part of speech. Those of a participle keep its tense and voice."""
        tag = parse.tag
        if _PARTS.get(tag.POS) != part and not (part == "verb" and tag.POS == "PRTF"):
            return []
        forms = [
            form
            for form in parse.lexeme
            if _PARTS.get(form.tag.POS) == part and _UNUSUAL.isdisjoint(form.tag.grammemes)
        ]
        if part == "adj":
            forms = [f for f in forms if (f.tag.tense, f.tag.voice) == (tag.tense, tag.voice)]
        return forms


def _features(tag: Any) -> Features:
    values = [_VALUES[each] for each in tag.grammemes if each in _VALUES]
    if _PARTS[tag.POS] == "verb":
        values += [mood for each, mood in _MOODS.items() if each in tag.grammemes][:1]
    found = features(".".join(sorted(values)))
    return found.without(ANIMACY) if "Inmx" in tag.grammemes else found
