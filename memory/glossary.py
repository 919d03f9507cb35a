"""A workspace's terms, and where they occur in a sentence."""

from collections import Counter
from dataclasses import dataclass

from redraft.grammar.rules import Span
from redraft.store.records import Term
from redraft.text.source import Source
from redraft.text.terms import TermForms, TermRule


@dataclass(frozen=True, slots=True)
class TermHit:
    term: Term
    span: Span
    rule: TermRule


class Glossary:
    def __init__(self) -> None:
        self._sources: dict[str, tuple[str, ...]] = {}  # By id.
        self._entries: dict[tuple[str, ...], dict[str, tuple[Term, TermForms]]] = {}
        self._lengths: Counter[int] = Counter()

    def add(self, term: Term) -> None:
        if term.forbidden:
            return
        forms = TermForms(term.source, term.target, term.source_lang, term.target_lang)
        self._sources[term.id] = forms.source
        self._entries.setdefault(forms.source, {})[term.id] = term, forms
        self._lengths[len(forms.source)] += 1

    def remove(self, id: str) -> None:
        if (source := self._sources.pop(id, None)) is None:
            return
        del self._entries[source][id]
        if not self._entries[source]:
            del self._entries[source]
        self._lengths[len(source)] -= 1

    def find(self, sentence: Source) -> list[TermHit]:
        """Hits that do not overlap. The longest wins, and then the first."""
        hits: list[TermHit] = []
        taken: set[int] = set()
        for length in sorted(filter(None, +self._lengths), reverse=True):
            for start in range(len(sentence.forms) - length + 1):
                span = start, start + length
                if (hit := self._at(sentence, span)) and taken.isdisjoint(range(*span)):
                    hits.append(hit)
                    taken.update(range(*span))
        return sorted(hits, key=lambda hit: hit.span)

    def _at(self, sentence: Source, span: Span) -> TermHit | None:
        """Of terms that differ in case alone, the one written as here, or else the newest."""
        entries = self._entries.get(tuple(sentence.forms[slice(*span)]))
        if not entries:
            return None
        written = sentence.text[sentence.spans[span[0]][0] : sentence.spans[span[1] - 1][1]]
        newest_first = reversed(entries.values())
        for term, forms in sorted(newest_first, key=lambda entry: entry[0].source != written):
            if (rule := forms.at(sentence, span[0])) and rule.target:
                return TermHit(term, span, rule)
        return None
