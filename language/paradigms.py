"""Inflects words by a language's tables of endings, with its dictionary as the witness.

The tables say what each ending is for, and the dictionary says which forms exist. Neither is enough
alone: the tables cannot know a word's class or the changes of its stem.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from statistics import fmean
from typing import NamedTuple

import regex

from redraft.language.dictionary import Dictionary
from redraft.language.features import ANY, Features, Part, features
from redraft.language.tables import ParadigmTable, Tables, listed

# How much a form speaks against a paradigm, if the dictionary has it under another lemma or not at
# all. As a form has but one lemma there, the first is common.
_ELSEWHERE, UNKNOWN = 0.5, 1.0
_WITNESSES = 4  # So many forms of its own make a verb.
_SHORTEST_PART = 4  # In letters. A shorter noun ends too many words by chance.


class Cell(NamedTuple):
    form: str
    features: Features


class Paradigm(NamedTuple):
    cells: tuple[Cell, ...] = ()
    doubt: float = UNKNOWN  # That the language has such a word, from 0 to 1.


class _Ending(NamedTuple):
    prefix: str
    suffix: str
    alternates: bool  # Whether the stem may change even where the form would be the lemma itself.


class _Line(NamedTuple):
    """The endings of the lemmas that match a pattern and then end in `strip`."""

    pattern: regex.Pattern[str]
    strip: str
    features: Features
    endings: Sequence[Sequence[_Ending]]  # For each cell, in order of preference.


class _Table:
    def __init__(self, table: ParadigmTable, dictionary: Dictionary) -> None:
        self._dictionary, self._cells = dictionary, [*map(features, table.cells.split())]
        self._irregular, self._classes = (
            [_read_line(line, len(self._cells)) for line in text.splitlines()]
            for text in (table.irregular, table.classes)
        )
        self._is_verbal = table.part == "verb"
        self._alternations = [each.split(">") for each in table.alternations.split()]
        self._strips: dict[str, set[tuple[str, str]]] = defaultdict(
            set
        )  # With prefixes, by suffix.
        for line in (*self._irregular, *self._classes):
            for prefix, suffix, _ in (ending for cell in line.endings for ending in cell):
                self._strips[suffix].add((prefix, line.strip))

    def possible_lemmas(self, word: str) -> Iterator[str]:
        for cut in range(len(word) + 1):
            for prefix, strip in sorted(self._strips.get(word[cut:], ())):
                if word[:cut].startswith(prefix):
                    yield (stem := word[len(prefix) : cut]) + strip
                    earlier = (_altered(stem, new, old) for old, new in self._alternations)
                    others = (other + strip for other in earlier if other != stem)
                    yield from filter(self._dictionary.lemma, others)

    def inflect(self, lemma: str, known: Features, own: Collection[str]) -> Paradigm:
        """`own` are the dictionary's forms of the lemma, whose `known` features limit its class."""

        def matches(line: _Line) -> bool:
            return bool(line.pattern.search(lemma.lower())) and line.features.agrees(known)

        if line := next(filter(matches, self._irregular), None):
            found = self._by_line(line, lemma, known, own, ())
            return found._replace(doubt=0) if self._dictionary.lemma(lemma) else found
        lines = list(filter(matches, self._classes))
        lines = lines if self._dictionary.lemma(lemma) else lines[-1:]
        rivals = (self._by_line(line, lemma, known, own, self._alternations) for line in lines)
        return min(rivals, key=lambda paradigm: paradigm.doubt, default=Paradigm())

    def _by_line(
        self,
        line: _Line,
        lemma: str,
        known: Features,
        own: Collection[str],
        alternations: Sequence[Sequence[str]],
    ) -> Paradigm:
        stem = lemma[: len(lemma) - len(line.strip)]
        others = dict.fromkeys(_altered(stem, old, new) for old, new in alternations)
        changed = [
            other for other in others if other != stem and any(other in form for form in own)
        ]
        cells, doubts = list[Cell](), {}
        for cell, endings in zip(self._cells, line.endings, strict=True):
            if endings:
                form, doubt = self._form(lemma, stem, changed, endings, own)
                # A noun may have two right forms, as in `Raums` and `Raumes`.
                variants = (stem + it.suffix for it in endings if not self._is_verbal)
                forms = dict.fromkeys([form, *filter(own.__contains__, variants)])
                cells += (Cell(it, cell.unified(line.features).unified(known)) for it in forms)
                doubts[form] = doubt
        return Paradigm(tuple(cells), fmean(doubts.values() or [UNKNOWN]))

    def _form(
        self,
        lemma: str,
        stem: str,
        others: Sequence[str],
        endings: Sequence[_Ending],
        own: Collection[str],
    ) -> tuple[str, float]:
        """The first that the dictionary has, with the plain stem or one of the `others`."""
        plain = [prefix + stem + suffix for prefix, suffix, _ in endings]
        may_change = plain[0] != lemma or endings[0].alternates
        altered = [p + other + s for p, s, _ in endings for other in others if may_change]
        # A verb's changed stem is often filed under a noun, as `cuenta` is, beside a false `conta`.
        ours = [form for form in (*altered, *plain) if form in own]
        forms = [*altered, *plain] if self._is_verbal else [*ours, *plain, *altered]
        form = next(filter(self._dictionary.lemma, forms), None)
        return (form, _ELSEWHERE * (form not in own)) if form else (plain[0], UNKNOWN)


class Paradigms:
    """Of the nouns, verbs and adjectives of one language."""

    def __init__(self, tables: Tables, dictionary: Dictionary, *, has_compounds: bool) -> None:
        self._dictionary = dictionary
        self._tables: dict[Part, list[_Table]] = defaultdict(list)
        for table in tables.paradigms:
            if table.classes or table.irregular:
                self._tables[table.part].append(_Table(table, dictionary))
        self._has_compounds = has_compounds
        self._genders = {
            entry: features(gender)
            for gender, entries in tables.genders.items()
            for entry in entries.split()
        }

    def possible_lemmas(self, word: str, part: Part) -> list[str]:
        found = [lemma for table in self._tables[part] for lemma in table.possible_lemmas(word)]
        return list(dict.fromkeys(filter(None, [self._dictionary.lemma(word), *found])))

    def paradigm(self, lemma: str, part: Part, known: Features = ANY) -> Paradigm:
        """A noun's `known` gender overrules the one that its ending suggests."""
        if part == "noun" and (usual := self._gender(lemma)).agrees(known):
            known = known.unified(usual)
        own = set(self._dictionary.forms(lemma))
        found = [table.inflect(lemma, known, own) for table in self._tables[part]]
        found = [paradigm for paradigm in found if paradigm.cells]
        cells = tuple(cell for paradigm in found for cell in paradigm.cells)
        if not cells:
            return Paradigm()
        doubt = sum(paradigm.doubt * len(paradigm.cells) for paradigm in found) / len(cells)
        # The dictionary has only the commonest forms of a young verb, such as `cliquer`.
        is_attested = (
            part == "verb" and len(own.intersection(it.form for it in cells)) >= _WITNESSES
        )
        return Paradigm(cells, min(doubt, _ELSEWHERE / 4) if is_attested else doubt)

    def _gender(self, noun: str) -> Features:
        """By the longest entry that fits: the noun, its last part, or its ending."""
        word = noun.lower()
        for cut in range(len(word) + 1):
            is_part = self._has_compounds and 1 < cut <= len(word) - _SHORTEST_PART
            entries = [word[cut:]] * (not cut or is_part) + [f"-{word[cut:]}"]
            if entry := next(filter(self._genders.__contains__, entries), None):
                return self._genders[entry]
        return ANY


def listed_words(tables: Tables) -> Iterator[tuple[Part, Sequence[Cell]]]:
    """The paradigms that are written out in full, such as the articles'."""
    for table in tables.paradigms:
        cells = [*map(features, table.cells.split())]
        for stem in listed(table.stems):
            for line in table.words.splitlines():
                pairs = zip(listed(line), cells, strict=True)
                yield table.part, [Cell(stem + end, cell) for end, cell in pairs if end != "*"]


def _read_line(text: str, size: int) -> _Line:
    """From `pattern|strip`, any `=features`, and for each cell its endings with `/`, or `*`."""
    head, *cells = text.split()
    pattern, _, strip = head.rpartition("|")
    own = features(cells.pop(0)[1:]) if cells[0].startswith("=") else ANY
    if len(cells) != size:
        raise ValueError(f"the line for {head!r} has {len(cells)} cells, and its table {size}")
    endings = [[] if cell == "*" else [*map(_read_ending, cell.split("/"))] for cell in cells]
    return _Line(regex.compile(f"(?:{pattern}){strip}$"), strip, own, endings)


def _read_ending(text: str) -> _Ending:
    prefix, _, suffix = text.removeprefix("~").rpartition("+")
    return _Ending(prefix, suffix.removeprefix("-"), text.startswith("~"))


def _altered(stem: str, old: str, new: str) -> str:
    """With the last `old` in it replaced. A capital stays."""
    if (at := stem.lower().rfind(old)) < 0:
        return stem
    changed = stem[:at] + new + stem[at + len(old) :]
    return changed.capitalize() if stem.istitle() else changed
