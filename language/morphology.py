"""Which words are forms of one lemma, and how compounds and verbs come apart.

This needs nothing but a dictionary of forms, so it serves every language that has one. The
`lexicon` says what each form is for.
"""

from collections import Counter
from collections.abc import Sequence

from rapidfuzz.distance import Prefix

from redraft.language.dictionary import Dictionary
from redraft.language.facts import language
from redraft.language.per_language import per_language
from redraft.language.tables import listed, tables
from redraft.language.word_caches import word_cache

_SHORTEST_PART, _LONGEST_ENDING, _LONGEST_WORD = 3, 6, 64  # In letters.
_SOUND_PART = 5  # A part of so many letters is seldom a word by chance.
_VERB_FORMS = 10  # A verb has so many forms at least.
_COMPOUNDS_READ = 60  # So many of a noun's compounds show how it is joined to another.


@per_language
def morphology(lang: str) -> "Morphology":
    return Morphology(lang)


class Morphology:
    """Thread-safe. In a language with no dictionary, each word is its own only form."""

    def __init__(self, lang: str) -> None:
        self.lang, self.dictionary, self._tables = lang, Dictionary(lang), tables(lang)
        self.compounds, self.has_dictionary = language(lang).compounds, self.dictionary.exists
        self._links, self._particles = listed(self._tables.links), listed(self._tables.particles)
        self.lemmas = word_cache(self._lemmas)
        self.base = word_cache(self._base, 1 << 12)
        self.forms = word_cache(self._forms, 1 << 12)
        self.split = word_cache(self._split, 1 << 12)
        self.separate = word_cache(self._separate, 1 << 12)

    def knows(self, word: str) -> bool:
        """Whether it is in the dictionary, or is a compound of words that are."""
        return bool(self.lemmas(word) or self.split(word))

    def noun_base(self, word: str) -> str:
        """The same for a noun, which the dictionary may list as a verb's form, as `touche`."""
        return base if len(base := self.base(word)) <= len(word) else word

    def ending(self, word: str) -> str:
        """What it has beyond its lemma. Of a form that is not listed, beyond a known word."""
        if self.lemmas(word):
            return word[Prefix.similarity(word, self.base(word)) :]
        cuts = range(len(word) - 1, max(len(word) - _LONGEST_ENDING, _SHORTEST_PART), -1)
        return next((word[at:] for at in cuts if self.dictionary.forms(word[:at])), "")

    def same_lemma(self, one: str, other: str) -> bool:
        if one.casefold() == other.casefold():
            return True
        if self.lemmas(one) and self.lemmas(other):
            return not self._lexemes(one).isdisjoint(self._lexemes(other))
        return share_stem(one, other) or one.casefold() in map(str.casefold, self.forms(other))

    def contains(self, word: str, part: str) -> bool:
        """Whether a word is a form of `part`, or a compound with it."""
        return self.same_lemma(word, part) or self.around(word, part) is not None

    def around(self, word: str, part: str) -> tuple[str, str] | None:
        """What a compound has before a form of `part`, and after that and its linking letters."""
        folded = word.lower()
        if not self.compounds or len(part) < _SHORTEST_PART or part[:2].lower() not in folded:
            return None
        if part[0].isupper() and word[0].islower():
            return None
        forms = sorted(map(str.lower, self.forms(part)), key=len)
        for form in filter(None, [*forms, self.clipped(part)]):
            before, found, after = folded.partition(form)
            if not found or (before and not self._is_modifier(before)):
                continue
            rests = [after.removeprefix(link) for link in self._links if after.startswith(link)]
            rests = [] if after in listed(self._tables.suffixes) else rests
            known = (rest for test in (self.lemmas, self.knows) for rest in rests if test(rest))
            rest = next((each for each in known if len(each) >= _SHORTEST_PART), "")
            if rest or (not after and form in forms):
                return word[: len(before)], rest
        return None

    def clipped(self, noun: str) -> str:
        """How a noun may lose its end to start a compound, as `Zelle` does in `Zellbereich`.

        Empty if it may not, or if that leaves another noun, as `Buche` would.
        """
        stem = noun.removesuffix(self._tables.clipped)
        if stem == noun or not noun.istitle() or len(stem) <= _SHORTEST_PART:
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

    def as_modifier(self, noun: str) -> str:
        """How a word starts a compound. It takes a hyphen if the dictionary has none with it."""
        start, head = (None if self.lemmas(noun) else self.split(noun)) or ("", noun)
        head = cased_like(noun, head)
        rests = [word[len(head) :] for word in self.dictionary.lemmas_from(head, _COMPOUNDS_READ)]
        links = Counter(
            link
            for rest in rests
            for link in self._links
            if rest.startswith(link) and len(rest) - len(link) > _SHORTEST_PART
            if rest[len(link) :].lower() in map(str.lower, self.lemmas(rest[len(link) :]))
        )
        usual = self._tables.usual_links.items()
        links = links or Counter(
            link for link, ends in usual if noun.endswith(listed(ends)) and self.lemmas(head)
        )
        if not links:
            return noun.replace(" ", "-") + "-"
        return start + noun[len(start) :] + links.most_common(1)[0][0]

    def join(self, modifier: str, head: str) -> str:
        """The modifier has its linking letters or its hyphen already."""
        if not modifier or not head:
            return modifier + head
        if modifier.endswith("-") or not (head.isalpha() and head[1:].islower()):
            head = head[0].upper() + head[1:] if language(self.lang).capital_nouns else head
            return f"{modifier.removesuffix('-')}-{head.replace(' ', '-')}"
        return modifier + head.lower()

    def owns_particle(self, verb: str, later: Sequence[str]) -> bool:
        """Whether its clause's `later` words end with its particle, and not a nearer verb's."""
        if not later or later[-1] not in self._particles:
            return False
        verbs = filter(self.has_many_forms, (verb.lower(), *later[:-1]))
        owners = [word for word in verbs if self.lemmas(later[-1] + self.base(word))]
        return owners[-1:] == [verb.lower()]

    def has_many_forms(self, word: str) -> bool:
        """As a verb has. So has an adjective in some languages, and a noun in others."""
        return word[:1].islower() and len(self.forms(word)) >= _VERB_FORMS

    def _separate(self, verb: str) -> tuple[str, str] | None:
        """An infinitive's particle and its base, if it is one that comes apart."""
        if not self._particles or not verb.endswith(self._tables.infinitive[-1]):
            return None
        for particle in self._particles:
            base = verb.removeprefix(particle)
            if base != verb and self.has_many_forms(base):
                return particle, base
        if not self.lemmas(verb):  # A new verb of two known words, such as `stummschalten`.
            parts = self.split(verb)
            is_verb = parts and self.has_many_forms(parts[1]) and parts[1] in self.lemmas(parts[1])
            return parts if is_verb else None
        for form in self.dictionary.forms(verb):
            at = Prefix.similarity(form, verb)
            has_infix = form[at:].startswith(self._tables.participle_infix + verb[at : at + 2])
            if at > 1 and has_infix and self.has_many_forms(verb[at:]):
                return verb[:at], verb[at:]
        return None

    def _is_loan_plural(self, word: str) -> bool:
        """Of a word that the dictionary lacks, in a language that has plurals in s."""
        has_such = "s" in listed(self._tables.plural_endings)
        is_plain = word.isalpha() and len(word) > _SHORTEST_PART + 1 and word[1:].islower()
        return has_such and is_plain and word.endswith("s") and word[-2] not in "siu"

    def _lemmas(self, word: str) -> tuple[str, ...]:
        """Those of the word as it is written come first. Its capital may be only a sentence's."""
        spellings = dict.fromkeys((word, word.lower(), word.capitalize()))
        return tuple(dict.fromkeys(filter(None, map(self.dictionary.lemma, spellings))))

    def _base(self, word: str) -> str:
        """The form under which a glossary would list it."""
        if lemmas := self.lemmas(word):
            # The dictionary gives each form one lemma, so it takes `Luke` for a form of `Luk`.
            return word if self.dictionary.forms(word) else cased_like(word, lemmas[0])
        if parts := self.split(word):
            return parts[0] + self.base(cased_like(word, parts[1])).lower()
        return word[:-1] if self._is_loan_plural(word) else word

    def _lexemes(self, word: str) -> set[str]:
        return {name.casefold() for name in (word, *self.lemmas(word))}

    def _forms(self, word: str) -> tuple[str, ...]:
        """All forms of the word's lemma, itself first. A compound inflects as its last part."""
        if word[:1].islower() and (parts := self.separate(word)):
            found = [parts[0] + form for form in self.forms(parts[1])] + self.dictionary.forms(word)
        elif lemmas := self.lemmas(word):
            found = self._listed_forms(word, lemmas[0])
        elif parts := self.split(word):
            head = parts[1].capitalize() if word[:1].isupper() else parts[1]
            found = [parts[0] + form.lower() for form in self.forms(head)]
        else:
            stem = self.base(word)
            found = [stem, stem + "s"] if self._is_loan_plural(stem + "s") else []
        return tuple(dict.fromkeys([word, *(cased_like(word, f) for f in found if " " not in f)]))

    def _listed_forms(self, word: str, lemma: str) -> list[str]:
        found, capital_nouns = self.dictionary.forms(lemma), language(self.lang).capital_nouns
        if capital_nouns and lemma[:1].isupper():
            found = [form for form in found if form[:1].isupper()]
        if word != lemma:  # It may be a lemma itself as well, as `schicken` is.
            own = self.dictionary.forms(word)
            if own and word[0].isupper():
                lemma, found = word, []
            found += own
        found = [lemma, *found]
        # The dictionary may file a plural elsewhere, as it does `Leisten` and `turbines`.
        is_alone = len(set(found)) == 1 and word.istitle()
        if len(word) > _SHORTEST_PART and (is_alone or not capital_nouns):
            plurals = (word + ending for ending in listed(self._tables.plural_endings))
            found += list(filter(self.lemmas, plurals))[:1]
        return found

    def _split(self, word: str) -> tuple[str, str] | None:
        """A compound's modifier, with any linking letters, and its head: the longest that fits."""
        if not self.compounds or len(word) > _LONGEST_WORD:
            return None
        cuts = range(_SHORTEST_PART, len(word) - _SHORTEST_PART + 1)
        pairs = [(word[:at], word[at:]) for at in cuts if self.lemmas(word[at:])]
        pairs.sort(key=lambda pair: -min(*map(len, pair), _SOUND_PART))
        return next((pair for pair in pairs if self._is_modifier(pair[0])), None)

    def _is_modifier(self, text: str) -> bool:
        stems = (text.removesuffix(link) for link in self._links if text.endswith(link))
        # A verb's stem, as in `Brühgruppe`, is no word on its own.
        return any(
            (len(stem) >= _SHORTEST_PART and self.knows(stem))
            or self.lemmas(stem.lower() + self._tables.infinitive)
            for stem in stems
        )


def is_verbal(word: str, lang: str) -> bool:
    """Whether it ends as only a verb's form does."""
    return word.lower().endswith(listed(tables(lang).verbal_endings))


def share_stem(one: str, other: str) -> bool:
    """Whether two words differ by no more than an ending."""
    one, other = one.lower(), other.lower()
    least = max(3, min(len(one), len(other)) - 1, max(len(one), len(other)) - 2)
    return one == other or Prefix.similarity(one, other) >= least


def cased_like(model: str, word: str) -> str:
    """The word with the model's capital, or without one."""
    if sum(map(str.isupper, model)) > 1 and model.isupper() and word.islower():
        return word.upper()
    return (word[:1].upper() if model[:1].isupper() else word[:1].lower()) + word[1:]
