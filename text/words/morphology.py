"""Lemmas and word forms, from simplemma's dictionaries.

Those map each form to its lemma, and German's takes 260 MB as a Python dict. So each is copied
once into an SQLite file in the user's cache, which can also be read from lemma to forms.
"""

import sqlite3
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import closing
from functools import cache
from importlib.metadata import version
from pathlib import Path
from threading import Lock

from platformdirs import user_cache_path
from rapidfuzz.distance import Levenshtein, Prefix

from redraft.language.facts import language
from redraft.language.tags import primary
from redraft.text.word_caches import word_cache
from redraft.text.words.forms import same_stem

_ALSO_CALLED = {"no": "nb", "hr": "hbs", "bs": "hbs", "sr": "hbs"}
_LINKS = ("", "s", "n", "en", "es")  # What may join the parts of a compound.
# The letters that a noun mostly takes before another, by its ending.
_USUAL_LINKS = {"de": {"s": ("ung", "ion", "heit", "keit", "schaft", "tät", "ling"), "n": ("e",)}}
_SUFFIXES = ("isch", "ische", "ischen", "ik", "ion", "ismus")  # They pass for words, and are none.
_SHORTEST_PART, _LONGEST_WORD = 3, 64  # In letters.
_SMALL_PARADIGM, _MOST_ENDINGS = 12, 7
# The first parts of verbs that come apart, as in `schalte das Gerät aus`.
_PARTICLES = {
    "de": "zusammen herunter zurück heraus hinzu durch fest fort frei hoch nach auf aus bei ein "
    "her hin los mit vor weg ab an um zu",
    "nl": "terug voor door aan toe uit weg mee af in om op",
}
_INFIX = "ge"
# A preposition and an article that are written as one word.
CONTRACTIONS = {
    "de": {
        **{"am": "an dem", "ans": "an das", "beim": "bei dem", "im": "in dem", "ins": "in das"},
        **{"vom": "von dem", "zum": "zu dem", "zur": "zu der"},
    },
    "es": {"al": "a el", "del": "de el"},
    "fr": {"au": "à le", "aux": "à les", "du": "de le", "des": "de les"},
}
# The endings of a regular adjective or participle. The dictionary files some under other lemmas.
_AGREEING = {"de": "en er es em e", "es": "os as o a", "fr": "es e s "}
_MAY_LACK_ENDING = {"de": "ein kein mein dein sein ihr unser"}
_PLURAL_ENDINGS = {"de": "n en s", "es": "s es", "fr": "s x"}
_LOAN_PLURAL = "s"
# Plurals that the dictionary files under a rare verb or spelling, with their singulars.
_MISFILED = {
    "en": {
        **{"crosses": "cross", "lenses": "lens", "masses": "mass"},
        **{"shelves": "shelf", "thieves": "thief"},
    }
}
_VERBAL_ENDINGS = {"en": ("ed", "ing")}
_opening = Lock()


def morphology(lang: str) -> "Morphology":
    with _opening:
        return _morphology(primary(lang))


@cache
def _morphology(lang: str) -> "Morphology":
    return Morphology(lang)


class Morphology:
    """Thread-safe. In a language with no dictionary, each word is its own only form."""

    def __init__(self, lang: str) -> None:
        self.lang, code = lang, _ALSO_CALLED.get(lang, lang)
        self.compounds = language(lang).compounds
        self.has_dictionary = (path := _index(code)) is not None
        if path:
            address = f"{path.as_uri()}?immutable=1"
            self._index = sqlite3.connect(address, uri=True, check_same_thread=False)
        self._lock = Lock()
        self.lemmas = word_cache(self._lemmas)
        self.forms = word_cache(self._forms, 1 << 12)
        self.endings = word_cache(self._endings, 1 << 12)
        self.split = word_cache(self._split, 1 << 12)

    def knows(self, word: str) -> bool:
        """Whether it is in the dictionary, or is a compound of words that are."""
        return bool(self.lemmas(word) or self.split(word))

    def base(self, word: str) -> str:
        """The form under which a glossary would list it."""
        if lemmas := self.lemmas(word):
            # The dictionary gives each form one lemma, so it takes `Luke` for a form of `Luk`.
            is_lemma = bool(self._ask("SELECT form FROM forms WHERE lemma = ? LIMIT 1", word))
            return word if is_lemma else cased_like(word, lemmas[0])
        parts = self.split(word)
        if parts:
            return parts[0] + self.base(cased_like(word, parts[1])).lower()
        return word.removesuffix(_LOAN_PLURAL) if self._is_loan_plural(word) else word

    def noun_base(self, word: str) -> str:
        """The same for a noun, which the dictionary may list as a verb's form, as `touche`."""
        return base if len(base := self.base(word)) <= len(word) else word

    def same_lemma(self, one: str, other: str) -> bool:
        if one.casefold() == other.casefold():
            return True
        if self.lemmas(one) and self.lemmas(other):
            return not self._lexemes(one).isdisjoint(self._lexemes(other))
        return same_stem(one, other) or one.casefold() in map(str.casefold, self.forms(other))

    def contains(self, word: str, part: str) -> bool:
        """Whether a word is a form of `part`, or a compound with it."""
        if self.same_lemma(word, part):
            return True
        folded = word.casefold()
        if not self.compounds or len(part) < _SHORTEST_PART or part[:2].casefold() not in folded:
            return False
        if part[0].isupper() and word[0].islower():
            return False
        for form in map(str.casefold, self.forms(part)):
            before, found, after = folded.partition(form)
            rests = (after.removeprefix(link) for link in _LINKS if after.startswith(link))
            if (
                found
                and (not before or self._is_modifier(before))
                and (not after or (after not in _SUFFIXES and any(map(self._is_part, rests))))
            ):
                return True
        stem = self.clipped(part)
        return bool(stem) and folded.startswith(stem) and self._is_part(folded[len(stem) :])

    def clipped(self, noun: str) -> str:
        """How a German noun may lose its e to start a compound, as `Zelle` does in `Zellbereich`.

        Empty if it may not, or if that leaves another noun, as `Buche` would.
        """
        stem = noun[:-1]
        is_clipped = self.lang == "de" and noun.istitle() and noun.endswith("e")
        if not is_clipped or len(stem) <= _SHORTEST_PART:
            return ""
        # A name, such as `Zell`, has no form but its genitive.
        return "" if stem in self.lemmas(stem) and len(self.forms(stem)) > 2 else stem.casefold()

    def parts(self, word: str, most: int) -> list[str]:
        """A compound's parts, with their linking letters. The longest are split first."""
        parts = [word]
        while len(parts) < most and (
            longest := max(filter(self.split, parts), key=len, default="")
        ):
            at = parts.index(longest)
            parts[at : at + 1] = self.split(longest) or ()
        return parts

    def join(self, modifier: str, head: str) -> str:
        """One word where the dictionary or the modifier's ending tells how, or else a hyphen."""
        if not modifier or not head:
            return modifier or head
        joined = (modifier + link + head.lower() for link in _LINKS)
        if known := next(filter(self.lemmas, joined), None):
            return known
        if self.usual_link(modifier) == "s" and self.knows(modifier):  # The n is less sure.
            return f"{modifier}s{head[0].lower()}{head[1:]}"
        return f"{modifier}-{cased_like(modifier, head)}"

    def usual_link(self, noun: str) -> str:
        links = _USUAL_LINKS.get(self.lang, {}).items()
        return next((link for link, endings in links if noun.endswith(endings)), "")

    def separate(self, verb: str) -> tuple[str, str] | None:
        """A verb's particle and its base, if it is one that comes apart."""
        for particle in _PARTICLES.get(self.lang, "").split():
            base = verb.removeprefix(particle)
            if base != verb and base.endswith("n") and self.is_verb(base):
                return particle, base
        if self.lang not in _PARTICLES:
            return None
        if not self.lemmas(verb):  # A new verb of two known words, such as `stummschalten`.
            parts = self.split(verb)
            is_verb = parts and self.is_verb(parts[1]) and parts[1] in self.lemmas(parts[1])
            return parts if is_verb and verb.endswith("n") else None
        # Any other first part shows in the participle, as in `bereitgestellt`.
        for form in self._ask("SELECT form FROM forms WHERE lemma = ?", verb):
            at = Prefix.similarity(form, verb)
            if (
                at > 1
                and form[at:].startswith(_INFIX + verb[at : at + 2])
                and self.is_verb(verb[at:])
            ):
                return verb[:at], verb[at:]
        return None

    def paradigm(self, word: str) -> tuple[str, ...]:
        """Its `forms`, and for a verb the participles that the dictionary lists on their own."""
        forms = self.forms(word)
        shorter = (form[:-1] for form in forms if self.is_verb(word) and len(form) >= len(word))
        return tuple(
            dict.fromkeys([*forms, *(form for form in shorter if form in self.lemmas(form))])
        )

    def owns_particle(self, verb: str, later: Sequence[str]) -> bool:
        """Whether its clause's `later` words end with its particle, and not a nearer verb's."""
        if not later or not self.is_particle(later[-1]):
            return False
        verbs = (
            word for word in (verb.lower(), *later[:-1]) if word.islower() and self.is_verb(word)
        )
        owners = [word for word in verbs if self.lemmas(later[-1] + self.base(word))]
        return owners[-1:] == [verb.lower()]

    def is_particle(self, word: str) -> bool:
        return word in _PARTICLES.get(self.lang, "").split()

    def is_verb(self, word: str) -> bool:
        """By the size of its paradigm, which in some languages an adjective's reaches too."""
        return word[:1].islower() and len(self.forms(word)) > _SMALL_PARADIGM - 3

    def is_inflected_widely(self, word: str) -> bool:
        """Whether it has more forms than a noun has even in a language with many cases."""
        return len(self.forms(word.lower())) > _SMALL_PARADIGM + 3

    def is_determiner(self, word: str) -> bool:
        """Whether it is a function word that inflects as no verb does, or that holds an article."""
        inflects = bool(self.endings(word)) and not self.is_inflected_widely(word)
        is_small = word in language(self.lang).closed_class
        return is_small and (inflects or word in CONTRACTIONS.get(self.lang, ()))

    def _is_loan_plural(self, word: str) -> bool:
        """Of a word that the dictionary lacks, in a language that has plurals in s."""
        has_such = _LOAN_PLURAL in _PLURAL_ENDINGS.get(self.lang, "").split()
        is_plain = word.isalpha() and len(word) > _SHORTEST_PART + 1 and word[1:].islower()
        return has_such and is_plain and word.endswith(_LOAN_PLURAL) and word[-2] not in "siu"

    def _endings(self, word: str) -> tuple[str, ...]:
        """The other forms that a word might take to agree with its neighbours, nearest first.

        A large paradigm also holds tenses and comparatives, so only its closest forms count.
        """
        lower = word.lower()
        if regular := self._regular_endings(lower):
            return tuple(cased_like(word, form) for form in regular)
        forms = {form for form in self.forms(lower)[1:] if form.islower() and form[0] == lower[0]}
        if len(forms) > _SMALL_PARADIGM and lower not in language(self.lang).closed_class:
            forms = {f for f in forms if max(len(f), len(word)) - Prefix.similarity(f, lower) <= 2}
        nearest = sorted(
            forms, key=lambda f: (Levenshtein.distance(f, lower), -Prefix.similarity(f, lower), f)
        )
        return tuple(cased_like(word, form) for form in nearest[:_MOST_ENDINGS])

    def _regular_endings(self, word: str) -> list[str]:
        """Empty unless the dictionary has the word's stem with all the endings, or all but one."""
        endings = _AGREEING.get(self.lang, "").split(" ")
        for stem in _MAY_LACK_ENDING.get(self.lang, "").split():
            if word in (forms := [stem + ending for ending in ("", *endings)]):
                return [form for form in forms if form != word]
        ending = next((each for each in endings if word.endswith(each)), None)
        if len(endings) == 1 or ending is None or word in language(self.lang).closed_class:
            return []
        known = [form for each in endings if self.lemmas(form := word.removesuffix(ending) + each)]
        return [form for form in known if form != word] if len(known) >= len(endings) - 1 else []

    def _lemmas(self, word: str) -> tuple[str, ...]:
        """Those of the word as it is written come first. Its capital may be only a sentence's."""
        spellings = dict.fromkeys((word, word.lower(), word.capitalize()))
        query = "SELECT lemma FROM forms WHERE form = ?"
        return tuple(dict.fromkeys(lemma for form in spellings for lemma in self._ask(query, form)))

    def _lexemes(self, word: str) -> set[str]:
        return {name.casefold() for name in (word, *self.lemmas(word))}

    def _forms(self, word: str) -> tuple[str, ...]:
        """All forms of the word's lemma, itself first. A compound inflects as its last part."""
        if word[:1].islower() and (parts := self.separate(word)):
            found = [parts[0] + form for form in self.forms(parts[1])]
            found += self._ask("SELECT form FROM forms WHERE lemma = ?", word)
        elif lemmas := self.lemmas(word):
            found = self._ask("SELECT form FROM forms WHERE lemma = ?", lemmas[0])
            if language(self.lang).capital_nouns and lemmas[0][:1].isupper():
                found = [form for form in found if form[:1].isupper()]
            if word != lemmas[0]:  # It may be a lemma itself as well, as `schicken` is.
                own = self._ask("SELECT form FROM forms WHERE lemma = ?", word)
                if own and word[0].isupper():
                    lemmas, found = (word,), []
                found += own
            found = [lemmas[0], *found]
            # The dictionary may file a plural elsewhere, as it does `Leisten` and `turbines`.
            is_alone = len(set(found)) == 1 and word.istitle()
            if len(word) > _SHORTEST_PART and (is_alone or not language(self.lang).capital_nouns):
                plurals = (word + end for end in _PLURAL_ENDINGS.get(self.lang, "").split())
                found += list(filter(self.lemmas, plurals))[:1]
        elif parts := self.split(word):
            head = parts[1].capitalize() if word[:1].isupper() else parts[1]
            found = [parts[0] + form.lower() for form in self.forms(head)]
        else:
            stem = self.base(word)
            found = [stem, stem + _LOAN_PLURAL] if self._is_loan_plural(stem + _LOAN_PLURAL) else []
        return tuple(dict.fromkeys([word, *(cased_like(word, f) for f in found if " " not in f)]))

    def _split(self, word: str) -> tuple[str, str] | None:
        """A compound's modifier, with any linking letters, and its head: the longest that fits."""
        if self.compounds and len(word) <= _LONGEST_WORD:
            for at in range(_SHORTEST_PART, len(word) - _SHORTEST_PART + 1):
                if self.lemmas(word[at:]) and self._is_modifier(word[:at]):
                    return word[:at], word[at:]
        return None

    def _is_modifier(self, text: str) -> bool:
        stems = (text.removesuffix(link) for link in _LINKS if text.endswith(link))
        # A verb's stem, as in `Brühgruppe`, is no word on its own.
        return any(self._is_part(stem) or self.lemmas(stem.lower() + "en") for stem in stems)

    def _is_part(self, text: str) -> bool:
        return len(text) >= _SHORTEST_PART and self.knows(text)

    def _ask(self, query: str, word: str) -> list[str]:
        if not self.has_dictionary:
            return []
        with self._lock:
            return [found for (found,) in self._index.execute(query, (word,))]


def is_verbal(word: str, lang: str) -> bool:
    """Whether it ends as only a verb's form does."""
    return word.lower().endswith(_VERBAL_ENDINGS.get(lang, ()))


def cased_like(model: str, word: str) -> str:
    """The word with the model's capital, or without one."""
    if sum(map(str.isupper, model)) > 1 and model.isupper() and word.islower():
        return word.upper()
    return (word[:1].upper() if model[:1].isupper() else word[:1].lower()) + word[1:]


def _index(code: str) -> Path | None:
    """None if there is no dictionary. simplemma is slow to import, so an index spares that."""
    folder = user_cache_path("redraft")
    path = folder / f"forms-{code}-{version('simplemma')}.sqlite"
    if not path.exists():
        from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

        if code not in SUPPORTED_LANGUAGES:
            return None
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder) as scratch:
            unfinished = Path(scratch, path.name)
            with closing(sqlite3.connect(unfinished)) as index, index:
                index.execute("CREATE TABLE forms (form PRIMARY KEY, lemma) WITHOUT ROWID")
                index.executemany("INSERT INTO forms VALUES (?, ?)", _entries(code))
                index.execute("CREATE INDEX by_lemma ON forms (lemma)")
            unfinished.replace(path)
    return path


def _entries(code: str) -> Iterator[tuple[str, str]]:
    from simplemma.strategies import DefaultDictionaryFactory

    misfiled = _MISFILED.get(code, {})
    for form, lemma in DefaultDictionaryFactory(cache_max_size=0).get_dictionary(code).items():
        yield form, misfiled.get(form, lemma)
