"""A workspace's terms, and where they occur in a sentence."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from redraft.grammar.rules import Span
from redraft.store.records import Term
from redraft.text.preparing.source import Source
from redraft.text.preparing.terms import TermForms, TermRule
from redraft.text.words.forms import JOINER
from redraft.text.words.morphology import is_verbal, morphology

_HYPHEN = f"{JOINER}-{JOINER}"  # Between two words, with no space on either side.
_Entry = tuple[Term, TermForms]


@dataclass(frozen=True, slots=True)
class TermHit:
    term: Term
    span: Span
    rule: TermRule
    inflected: bool  # Whether the sentence has another form of the source term.


class Glossary:
    def __init__(self) -> None:
        self._preferred, self._forbidden = _Index(), _Index()
        self._never: dict[str, Term] = {}  # Forbidden whatever the source says. By id.

    def __bool__(self) -> bool:
        return bool(self._preferred or self._forbidden or self._never)

    def add(self, term: Term) -> None:
        if not term.source:
            self._never[term.id] = term
        else:
            (self._forbidden if term.forbidden else self._preferred).add(term)

    def remove(self, id: str) -> None:
        self._never.pop(id, None)
        self._preferred.remove(id)
        self._forbidden.remove(id)

    def find(self, sentence: Source) -> list[TermHit]:
        """The terms to enforce, which do not overlap. The longest wins, and then the first.

        A term of the other direction gives way to every direct one, forbidden ones included.
        """
        hits: list[TermHit] = []
        taken: set[int] = set()
        for hit in sorted(self._preferred.hits(sentence), key=lambda hit: hit.term.is_reversed):
            if hit.term.is_reversed and self._forbids(hit.term, sentence):
                continue
            if taken.isdisjoint(range(*hit.span)):
                hits.append(hit)
                taken.update(range(*hit.span))
        return sorted(hits, key=lambda hit: hit.span)

    def forbidden(self, sentence: Source) -> list[Term]:
        """The terms whose targets must not be in the sentence's translation."""
        found = dict.fromkeys(hit.term for hit in self._forbidden.hits(sentence))
        return [*found, *self._never.values()]

    def _forbids(self, term: Term, sentence: Source) -> bool:
        contains = morphology(term.target_lang).contains
        parts = term.target, *term.target.split()
        return any(contains(part, it.target) for it in self.forbidden(sentence) for part in parts)


class _Index:
    """Terms by the forms of their sources."""

    def __init__(self) -> None:
        self._sources: dict[str, tuple[str, ...]] = {}  # By id.
        self._entries: dict[tuple[str, ...], dict[str, _Entry]] = {}
        self._lengths: defaultdict[str, Counter[int]] = defaultdict(Counter)  # By first form.

    def __bool__(self) -> bool:
        return bool(self._entries)

    def add(self, term: Term) -> None:
        forms = TermForms(term.source, term.target, term.source_lang, term.target_lang)
        self._sources[term.id] = forms.source
        self._entries.setdefault(forms.source, {})[term.id] = term, forms
        self._lengths[_first(forms.source)][len(forms.source)] += 1

    def remove(self, id: str) -> None:
        if (source := self._sources.pop(id, None)) is None:
            return
        del self._entries[source][id]
        if not self._entries[source]:
            del self._entries[source]
        self._lengths[_first(source)] -= Counter([len(source)])
        if not self._lengths[_first(source)]:
            del self._lengths[_first(source)]

    def hits(self, sentence: Source) -> Iterator[TermHit]:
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
        for start, end in sorted(spans, key=lambda span: (span[0] - span[1], span[0])):
            if _HYPHEN in (*forms[max(start - 1, 0) : start], *forms[end : end + 1]):
                continue
            # As it stands, with any one word as its lemma, or with all of them so.
            keys = [forms[start:end], bases[start:end]]
            keys[1:1] = (
                [*forms[start:i], bases[i], *forms[i + 1 : end]] for i in range(start, end)
            )
            for n, key in enumerate(dict.fromkeys(map(tuple, keys))):
                if entries := self._entries.get(key):
                    yield from _fitting(entries, sentence, (start, end), inflected=n > 0)


def _first(forms: tuple[str, ...]) -> str:
    return forms[0] if forms else ""


def _fitting(
    entries: dict[str, _Entry], sentence: Source, span: Span, *, inflected: bool
) -> Iterator[TermHit]:
    """Of terms that differ in case alone, first the one written as here, and then the newest."""
    written = sentence.text[sentence.spans[span[0]][0] : sentence.spans[span[1] - 1][1]]
    newest_first = reversed(entries.values())
    for term, forms in sorted(newest_first, key=lambda entry: entry[0].source != written):
        if term.match_case and not _same_case(term.source, written, is_first=span[0] == 0):
            continue
        if inflected and not _inflects(term, written, sentence.lang):
            continue
        if (rule := forms.at(sentence, span[0])) and rule.target:
            yield TermHit(term, span, rule, inflected)


def _same_case(entered: str, written: str, *, is_first: bool) -> bool:
    """A sentence may give its first word a capital. Only an ending may differ otherwise."""
    if is_first and entered[0].islower():
        written = written[0].lower() + written[1:]
    return all(a == b or a.lower() != b.lower() for a, b in zip(entered, written, strict=False))


def _inflects(term: Term, written: str, lang: str) -> bool:
    """A name does not, and `filed` is no form of the noun `file`."""
    if term.untranslatable or term.source == term.target:
        return False
    return not is_verbal(written, lang) or any(
        map(morphology(term.target_lang).is_verb, term.target.split())
    )
