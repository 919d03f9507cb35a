"""Runs all checks on translations of one language pair."""

import hashlib
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import islice

from redraft.engine.quality.lapses import Lapse
from redraft.language.tags import primary
from redraft.projects.checks.consistency import check_consistency
from redraft.projects.checks.finding import Fault, Finding, Translated
from redraft.projects.checks.limits import check_limits
from redraft.projects.checks.numbers import check_numbers
from redraft.projects.checks.pair import Pair
from redraft.projects.checks.spelling import check_spelling, speller_for
from redraft.projects.checks.tags import check_tags
from redraft.projects.checks.terms import Terms, broken_terms, term_fault
from redraft.projects.checks.typography import check_doubled, check_punctuation
from redraft.projects.checks.untranslated import check_untranslated
from redraft.store.records import Term
from redraft.text.pacing import checkpoint

_MOST_MISSPELLED = 20  # In one segment. More are the sign of another language.
# In GNOME and KDE, translators put their own names in place of these.
_CREDITS = ("translator-credits", "translator_credits", "Your names", "Your emails")


Meaning = Callable[[str, str], Iterable[Lapse]]  # Of a source and its translation.


class Checker:
    def __init__(
        self,
        languages: tuple[str, str],
        terms: Terms,
        skip: Collection[str] = (),
        meaning: Meaning | None = None,
    ) -> None:
        """`terms` says what the glossary asks of a source. The checks in `skip` find nothing.

        `meaning` is `Engine.check`, without which omissions and the like are not sought.
        """
        self._meaning = None if {"omission", "addition", "negation"} <= {*skip} else meaning
        self._languages, self._terms, self._skip = languages, terms, skip
        self._speller = None if "spelling" in skip else speller_for(languages[1])

    def check_all(
        self, segments: Sequence[Translated], indexes: Iterable[int] | None = None
    ) -> Iterator[list[Finding]]:
        """The findings of each segment in turn, or of those at some `indexes`."""
        inconsistent = dict(check_consistency(segments))
        for index in range(len(segments)) if indexes is None else indexes:
            checkpoint()
            yield self._findings(segments[index], inconsistent.get(index))

    def check_one(self, segments: Sequence[Translated], index: int) -> list[Finding]:
        """Of the other segments, only those with the same source are needed."""
        return next(self.check_all(segments, [index]))

    def broken_terms(self, source: str, target: str) -> Iterator[tuple[Term, str]]:
        """That check alone. Each term comes with the id of its finding."""
        asked = self._terms(source, self._languages[0])
        for term in broken_terms(asked, target, self._languages[1]):
            yield term, self._id(source, term_fault(term, asked))

    def _findings(self, segment: Translated, inconsistency: Fault | None) -> list[Finding]:
        faults = dict.fromkeys([*self._faults(segment), *filter(None, [inconsistency])])
        return [
            Finding(self._id(segment.source, f), *f) for f in faults if f.check not in self._skip
        ]

    def _faults(self, segment: Translated) -> Iterator[Fault]:
        if not segment.target.strip():
            yield Fault("untranslated", "It is empty, and stays untranslated.")
            return
        if segment.source in _CREDITS:
            return
        pair = Pair(segment, self._languages)
        asked = self._terms(segment.source, self._languages[0])
        yield from check_tags(pair)
        yield from check_numbers(pair)
        for term in broken_terms(asked, segment.target, self._languages[1]):
            yield term_fault(term, asked)
        yield from check_limits(pair)
        terms = " ".join(hit.term.target for hit in asked.wanted)
        if segment.target.strip(" .") != terms:
            yield from check_untranslated(pair)
        if self._meaning and pair.source.words and not pair.has_branches:
            lapses = self._meaning(segment.source, segment.target)
            yield from (Fault(it.check, it.message, it.subject) for it in lapses)
        yield from check_doubled(pair)
        yield from check_punctuation(pair)
        if self._speller:
            yield from islice(check_spelling(pair, self._speller, terms), _MOST_MISSPELLED)

    def _id(self, source: str, fault: Fault) -> str:
        """A word that is spelled rightly is so in any segment."""
        source = "" if fault.check == "spelling" else source.strip()
        content = repr((*map(primary, self._languages), source, fault.message))
        return hashlib.sha256(content.encode()).hexdigest()[:32]
