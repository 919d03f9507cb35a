"""What a form is for, and which form is for what: the lemma, part of speech and features."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, get_args

from rapidfuzz.distance import LCSseq, Levenshtein, Prefix

from redraft.language.facts import language
from redraft.language.features import ANY, CASE, MOOD, Category, Features, Part, features
from redraft.language.morphology import cased_like, morphology
from redraft.language.paradigms import Cell, Paradigm, Paradigms, listed_words
from redraft.language.per_language import per_language
from redraft.language.pymorphy import Pymorphy
from redraft.language.spelling import plain_forms
from redraft.language.tables import listed, tables
from redraft.language.word_caches import word_cache

# The most doubt that a reading may have. The few forms of a noun are often all filed elsewhere.
_DOUBT: dict[Part, float] = {"noun": 0.6, "adj": 0.55, "verb": 0.45}
_OPEN: tuple[Part, ...] = "verb", "adj", "noun"  # Of equally sure readings, the first wins.
_SURE, _AS_GOOD = 0.3, 0.25
_MOST_NEIGHBOURS = 8


class Reading(NamedTuple):
    lemma: str
    part: Part
    features: Features
    doubt: float = 0  # That the language has such a word, from 0 to 1.
    cells: Sequence[Cell] = ()  # The paradigm, if the tables have it in full.


def likeliest(readings: Sequence[Reading]) -> list[Reading]:
    """Those that the dictionary bears out about as well as the best."""
    least = min((reading.doubt for reading in readings), default=0)
    return [reading for reading in readings if reading.doubt <= least + _AS_GOOD]


@per_language
def lexicon(lang: str) -> "Lexicon":
    return Lexicon(lang)


class Lexicon:
    """Thread-safe. In a language with no tables, no word has a reading."""

    def __init__(self, lang: str) -> None:
        self.lang, self.tables, self._words = lang, tables(lang), morphology(lang)
        self.has_tables = bool(self.tables.library or self.tables.paradigms)
        self._plain_letters = str.maketrans({"’": "'", **self.tables.printed})
        self._paradigms = (
            Pymorphy(lang, self._plain)
            if self.tables.library
            else Paradigms(self.tables, self._words.dictionary, has_compounds=self._words.compounds)
        )
        cases = (features(key) & CASE for key in self.tables.prepositions if key)
        self.cases = frozenset(["nom"]).union(*cases)  # Those that the language has.
        self._listed: dict[str, list[Reading]] = defaultdict(list)
        for part, cells in listed_words(self.tables):
            for form, own in cells:
                self._listed[form].append(Reading(cells[0].form, part, own, 0, tuple(cells)))
        self.readings = word_cache(self._readings, 1 << 12)
        self._read_openly = word_cache(self._open_readings, 1 << 13)
        self.paradigm = word_cache(self._paradigm, 1 << 11)
        self.verbs_of = word_cache(self._verbs_of, 1 << 11)

    def read_as(self, word: str, *parts: Part) -> list[Reading]:
        """As `readings`. It is far quicker for some parts of speech than for all."""
        if not (self.has_tables and word[:1].isalpha()):
            return []
        plain = plain_forms(self._plain(word.lower()), self.lang)
        found = [it for form in plain for it in self._listed.get(form, ()) if it.part in parts]
        for part in _OPEN:
            found += self._read_openly(word, part) if part in parts else ()
        # Any form of an adjective would pass for the lemma of a rarer one.
        least = min((it.doubt for it in found if it.part == "adj"), default=0)
        found = [it for it in found if it.part != "adj" or it.doubt <= least + _AS_GOOD / 2]
        return sorted(found, key=lambda reading: reading.doubt)

    def likeliest_parts(self, word: str) -> set[Part]:
        return {reading.part for reading in likeliest(self.readings(word))}

    def is_filed_as(self, word: str, readings: Iterable[Reading]) -> bool:
        """Whether the dictionary has a word under one of these lemmas, if it has it at all."""
        lemma = self._words.dictionary.lemma(word)
        return lemma is None or any(self._plain(lemma) == it.lemma for it in readings)

    def inflect(self, reading: Reading, wanted: Features) -> list[str]:
        """The forms of a reading's lemma that have some features."""
        cells = reading.cells or self.paradigm(reading.lemma, reading.part).cells
        return list(dict.fromkeys(form for form, own in cells if own.agrees(wanted)))

    def share_lemma(self, one: str, other: str) -> bool:
        """Whether two words are forms of one that the dictionary has torn apart."""
        if LCSseq.similarity(one.lower(), other.lower()) < max(len(other) - 3, 3):
            return False  # Reading a word is slow.
        return not self._lemmas(one).isdisjoint(self._lemmas(other))

    def _lemmas(self, word: str) -> set[str]:
        found = {reading.lemma for reading in self.readings(word)}
        return found.union(verb.lemma for lemma in found for verb in self.verbs_of(lemma))

    def is_verb(self, word: str) -> bool:
        """With no tables, by the size of its paradigm."""
        if not self.has_tables:
            return self._words.has_many_forms(word)
        return word[:1].islower() and "verb" in self.likeliest_parts(word)

    def is_infinitive(self, word: str) -> bool:
        if not self.has_tables:
            return self.is_verb(word) and self._words.base(word) == word
        return any(it.lemma == word and it.doubt < _SURE for it in self.read_as(word, "verb"))

    def is_determiner(self, word: str) -> bool:
        """With no tables and no list of them, any function word with a few other forms counts."""
        if self.has_tables:
            return bool(self.read_as(self.spelled_out(word)[1], "det"))
        facts = language(self.lang)
        if facts.determiners:
            return word in facts.determiners
        is_small = word in facts.closed_class
        return is_small and len(self._words.forms(word)) > 1 and not self.is_verb(word)

    def spelled_out(self, word: str) -> tuple[str, str]:
        """The preposition that is contracted into a word, if one is, and the rest."""
        preposition, _, rest = self.tables.contractions.get(word.lower(), word).rpartition(" ")
        return preposition, rest

    def governs(self, word: str) -> Category | None:
        """The cases that a preposition takes. None for any other word."""
        lists = self.tables.prepositions.items()
        found = [features(cases) & CASE for cases, words in lists if word in listed(words)]
        return found[0].union(*found) if found else None

    def neighbours(self, word: str) -> list[str]:
        """The forms of its lemma that differ least from it, whatever they are for."""
        lower = word.lower()
        forms = [form for form in self._words.forms(lower)[1:] if form.islower()]
        forms = [form for form in forms if Prefix.similarity(form, lower) >= max(len(lower) - 3, 1)]
        forms = [form for form in forms if Levenshtein.distance(form, lower) <= 2]
        forms.sort(key=lambda form: (Levenshtein.distance(form, lower), len(form) != len(lower)))
        return [cased_like(word, form) for form in forms[:_MOST_NEIGHBOURS]]

    def _plain(self, word: str) -> str:
        """As the tables spell it, where print is free to use either of two signs."""
        return word.translate(self._plain_letters)

    def _readings(self, word: str) -> tuple[Reading, ...]:
        """The surest first."""
        return tuple(self.read_as(word, *get_args(Part)))

    def _open_readings(self, word: str, part: Part) -> tuple[Reading, ...]:
        """Where nouns have capitals, only a word with one is read as a noun."""
        lower, facts = self._plain(word.lower()), language(self.lang)
        plain = plain_forms(lower, self.lang)
        if lower in facts.closed_class:
            is_listed = any(form in self._listed for form in plain)
            if part != "verb" or is_listed or self.governs(lower) is not None:
                return ()
            # It may be an auxiliary, but no rare verb.
            return tuple(it for it in self._open(lower, part) if it.doubt < _SURE / 2)
        if part == "adj":
            return tuple(reading for form in plain for reading in self._open(form, part))
        if part == "verb":
            return tuple(self._open(lower, part))
        if (facts.capital_nouns and not word[0].isupper()) or self.governs(lower) is not None:
            return ()
        return tuple(self._open(lower.capitalize() if facts.capital_nouns else lower, part))

    def _verbs_of(self, participle: str) -> tuple[Reading, ...]:
        """Its readings as a verb. None if it is no participle."""
        return tuple(r for r in self._open(participle, "verb") if r.features & MOOD == {"part"})

    def _open(self, word: str, part: Part) -> Iterator[Reading]:
        lemmas, infix = self._paradigms.possible_lemmas(word, part), self.tables.participle_infix
        if part == "verb" and infix and (at := word.find(infix, 2)) > 0:
            lemmas += [word[:at] + it for it in self._paradigms.possible_lemmas(word[at:], part)]
        for lemma in dict.fromkeys(lemmas):
            if part == "verb" and not (self._words.knows(lemma) or self._prefixed(lemma)):
                continue
            cells, doubt = self.paradigm(lemma, part)
            own = [cell.features for cell in cells if cell.form == word]
            if own and doubt > _DOUBT[part] and part == "adj" and self.verbs_of(lemma):
                doubt = _DOUBT[part]  # The dictionary lacks many forms of participles.
            if doubt and len({cell.form for cell in cells}) == 1:
                continue  # Any word would pass for one that never changes.
            if doubt <= _DOUBT[part]:
                yield from (Reading(lemma, part, each, doubt) for each in own)

    def _prefixed(self, verb: str) -> tuple[str, str] | None:
        """The prefix and the known rest of a verb that the dictionary lacks."""
        prefixes = () if self._words.lemmas(verb) else listed(self.tables.verb_prefixes)
        found = ((it, verb[len(it) :]) for it in prefixes if verb.startswith(it))
        return next((parts for parts in found if self._words.lemmas(parts[1])), None)

    def _paradigm(self, lemma: str, part: Part, known: Features = ANY) -> Paradigm:
        """A compound inflects as its last part, and so does a verb with a particle."""
        words = self._words
        if part == "verb":
            parts = words.separate(lemma) or self._prefixed(lemma)
        else:
            parts = None if part != "noun" or words.lemmas(lemma) else words.split(lemma)
        if not parts:
            return self._paradigms.paradigm(lemma, part, known)
        cells, doubt = self._paradigms.paradigm(cased_like(lemma, parts[1]), part, known)
        return Paradigm(tuple(Cell(parts[0] + form.lower(), own) for form, own in cells), doubt)
