"""A workspace's terms, and where they occur in a sentence."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate
from typing import NamedTuple
from unicodedata import normalize

import regex

from redraft.grammar.rules import Span
from redraft.language.facts import language
from redraft.language.lexicon import lexicon
from redraft.language.morphology import is_verbal, morphology
from redraft.store.records import Term
from redraft.store.terms import is_in_capitals
from redraft.text.preparing.idioms import find_idioms
from redraft.text.preparing.source import Source
from redraft.text.preparing.terms import TermForms, TermRule, bare
from redraft.text.words.forms import JOINER, is_unspaced

_HYPHEN = f"{JOINER}-{JOINER}"  # Between two words, with no space on either side.


@dataclass(frozen=True, slots=True)
class TermHit:
    """Some words of a sentence that are a term's source, or one of its synonyms."""

    senses: tuple[Term, ...]  # The target of any satisfies it. The one to put in comes first.
    span: Span
    rule: TermRule  # Of the first sense.
    inflected: bool  # Whether the sentence has another form of the source term.
    likely: int = 1  # So many senses, from the first on, may be meant in the request's domain.
    lacks_forms: bool = False  # Whether its target needs an ending that nothing can give it.

    @property
    def term(self) -> Term:
        return self.senses[0]

    @property
    def is_required(self) -> bool:
        """Whether a translation is at fault that has none of the senses."""
        return all(term.enforced for term in self.senses[: self.likely])

    @property
    def is_settled(self) -> bool:
        """Whether the first sense may be put in unasked. If not, the senses are only hints."""
        targets = {term.target for term in self.senses[: self.likely]}
        return self.is_required and len(targets) == 1 and not self.lacks_forms


class _Entry(NamedTuple):
    term: Term
    phrase: str  # Its source, or a synonym.
    forms: TermForms


class _Match(NamedTuple):
    senses: list[tuple[Term, TermRule]]  # The newest first.
    span: Span
    inflected: bool


class Glossary:
    def __init__(self) -> None:
        self._preferred, self._reversed, self._forbidden = _Index(), _Index(), _Index()
        self._never: dict[str, Term] = {}  # Forbidden whatever the source says. By id.

    def __bool__(self) -> bool:
        return bool(self._preferred or self._reversed or self._forbidden or self._never)

    def add(self, term: Term) -> None:
        if not term.source:
            self._never[term.id] = term
        elif term.forbidden:
            self._forbidden.add(term)
        else:
            (self._reversed if term.is_reversed else self._preferred).add(term)

    def remove(self, id: str) -> None:
        self._never.pop(id, None)
        for index in (self._preferred, self._reversed, self._forbidden):
            index.remove(id)

    def find(self, sentence: Source, domain: str = "") -> list[TermHit]:
        """Those of the `hits` that are to be put in."""
        return [hit for hit in self.hits(sentence, domain) if hit.is_settled]

    def hits(self, sentence: Source, domain: str = "") -> list[TermHit]:
        """The terms of a sentence, which do not overlap. The longest wins, and then the first.

        A term of the other direction gives way to every direct one, forbidden ones included.
        """
        hits: list[TermHit] = []
        taken: set[int] = set()
        for match in (*self._preferred.matches(sentence), *self._reversed.matches(sentence)):
            senses = [
                (term, rule)
                for term, rule in match.senses
                if not (term.is_reversed and self._forbids(term, sentence))
            ]
            if senses and taken.isdisjoint(range(*match.span)):
                hit = _in_domain(match._replace(senses=senses), domain)
                is_label = match.span == (0, len(sentence.tokens))  # It keeps a dictionary's form.
                hits.append(replace(hit, lacks_forms=not is_label and _is_bound_verb(hit.term)))
                taken.update(range(*match.span))
        return sorted(hits, key=lambda hit: hit.span)

    def forbidden(self, sentence: Source) -> list[Term]:
        """The terms whose targets must not be in the sentence's translation."""
        matches = self._forbidden.matches(sentence)
        found = dict.fromkeys(term for match in matches for term, _ in match.senses)
        return [*found, *self._never.values()]

    def _forbids(self, term: Term, sentence: Source) -> bool:
        contains = morphology(term.target_lang).contains
        parts = term.target, *term.target.split()
        return any(contains(part, it.target) for it in self.forbidden(sentence) for part in parts)


def _in_domain(match: _Match, domain: str) -> TermHit:
    """The domain's own senses come first, and then those that name none."""

    def distance(term: Term) -> int:
        return 0 if term.domain.casefold() == domain.strip().casefold() else 1 + bool(term.domain)

    ranked = sorted(match.senses, key=lambda sense: (distance(sense[0]), sense[0].sense))
    senses = tuple(term for term, _ in ranked)
    likely = sum(distance(term) == distance(senses[0]) for term in senses)
    return TermHit(senses, match.span, ranked[0][1], match.inflected, likely)


def _is_bound_verb(term: Term) -> bool:
    """Where most verbs are nouns with a light verb, no table has the forms of the others."""
    facts, target = language(term.target_lang), term.target
    if not facts.light_verb or term.untranslatable or term.part_of_speech in ("NOUN", "PROPN"):
        return False
    ending = normalize("NFD", f"(?:{facts.dictionary_ending})$")
    is_verb = regex.search(ending, normalize("NFD", target))
    return bool(is_verb) and bare(target, term.target_lang) == target


class _Index:
    """Terms by the forms of their sources and synonyms."""

    def __init__(self) -> None:
        self._sources: dict[str, list[tuple[str, ...]]] = {}  # By id.
        self._entries: dict[tuple[str, ...], dict[str, _Entry]] = {}
        self._lengths: defaultdict[str, Counter[int]] = defaultdict(Counter)  # By first form.

    def __bool__(self) -> bool:
        return bool(self._entries)

    def add(self, term: Term) -> None:
        sources = self._sources[term.id] = []
        for phrase in (term.source, *term.synonyms):
            forms = TermForms(phrase, term.target, term.source_lang, term.target_lang)
            if (key := _letters(forms.source) or forms.source) not in sources:
                sources.append(key)
                self._entries.setdefault(key, {})[term.id] = _Entry(term, phrase, forms)
                self._lengths[_first(key)][len(key)] += 1

    def remove(self, id: str) -> None:
        for source in self._sources.pop(id, ()):
            del self._entries[source][id]
            if not self._entries[source]:
                del self._entries[source]
            self._lengths[_first(source)] -= Counter([len(source)])
            if not self._lengths[_first(source)]:
                del self._lengths[_first(source)]

    def matches(self, sentence: Source) -> Iterator[_Match]:
        """The longest first, and at each place the one that fits best first."""
        if not self._entries:
            return
        forms, lemmas = sentence.forms, morphology(sentence.lang).lemmas
        bases = [next(map(str.casefold, lemmas(form)), form) for form in forms]
        spans = {
            (start, start + length)
            for start, firsts in enumerate(zip(forms, bases, strict=True))
            for first in firsts
            for length in self._lengths.get(first, ())
            if 0 < length <= len(forms) - start
        }
        spans.update(self._unspaced_spans(forms))
        idioms = find_idioms(sentence) if spans else []
        for start, end in sorted(spans, key=lambda span: (span[0] - span[1], span[0])):
            if _HYPHEN in (*forms[max(start - 1, 0) : start], *forms[end : end + 1]):
                continue
            if _is_within((start, end), idioms):
                continue
            # As it stands, with any one word as its lemma, or with all of them so.
            keys = [_letters(forms[start:end]) or forms[start:end], bases[start:end]]
            keys[1:1] = (
                [*forms[start:i], bases[i], *forms[i + 1 : end]] for i in range(start, end)
            )
            for n, key in enumerate(dict.fromkeys(map(tuple, keys))):
                if entries := self._entries.get(key):
                    yield from _fitting(entries, sentence, (start, end), inflected=n > 0)

    def _unspaced_spans(self, forms: Sequence[str]) -> Iterator[Span]:
        """The runs of whole words that have as many letters as a term with their first letter."""
        for start, first in enumerate(forms):
            lengths = self._lengths.get(first[0], ()) if is_unspaced(first[0]) else ()
            longest = max(lengths, default=0)
            sizes = accumulate(map(len, forms[start : start + longest]))
            yield from (
                (start, end) for end, size in enumerate(sizes, start + 1) if size in lengths
            )


def _letters(forms: Sequence[str]) -> tuple[str, ...]:
    """Of a phrase without spaces, which a segmenter may cut otherwise alone than in a sentence."""
    return tuple("".join(forms)) if all(is_unspaced(form[0]) for form in forms) else ()


def _first(forms: tuple[str, ...]) -> str:
    return forms[0] if forms else ""


def _is_within(span: Span, idioms: Sequence[Span]) -> bool:
    """A term may be a whole idiom, but no part of one."""
    return span not in idioms and any(start <= span[0] and span[1] <= end for start, end in idioms)


def _fitting(
    entries: dict[str, _Entry], sentence: Source, span: Span, *, inflected: bool
) -> Iterator[_Match]:
    """Of terms that differ in case alone, first the one written as here, and then the newest."""
    written = sentence.text[sentence.spans[span[0]][0] : sentence.spans[span[1] - 1][1]]
    by_phrase: dict[str, list[tuple[Term, TermRule]]] = {}
    for term, phrase, forms in reversed(entries.values()):
        has_case = term.match_case or (phrase != term.source and is_in_capitals(phrase))
        if has_case and not _same_case(phrase, written, is_first=span[0] == 0):
            continue
        if inflected and not _inflects(term, written, sentence.lang):
            continue
        if (rule := forms.at(sentence, *span)) and rule.target:
            by_phrase.setdefault(phrase, []).append((term, rule))
    for phrase in sorted(by_phrase, key=lambda phrase: phrase != written):
        yield _Match(by_phrase[phrase], span, inflected)


def _same_case(entered: str, written: str, *, is_first: bool) -> bool:
    """A sentence may give its first word a capital. Only an ending may differ otherwise."""
    if is_first and entered[0].islower():
        written = written[0].lower() + written[1:]
    return all(a == b or a.lower() != b.lower() for a, b in zip(entered, written, strict=False))


def _inflects(term: Term, written: str, lang: str) -> bool:
    """A name does not, and `filed` is no form of the noun `file`."""
    if term.untranslatable or (term.source == term.target and not term.source.islower()):
        return False
    if not is_verbal(written, lang):
        return True
    if term.part_of_speech:
        return term.part_of_speech == "VERB"
    return any(map(lexicon(term.target_lang).is_verb, term.target.split()))
