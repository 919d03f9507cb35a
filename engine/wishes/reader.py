"""Where a source speaks to its reader, and which words of a translation stand for those."""

from collections.abc import Collection, Iterator

import numpy as np

from redraft.engine.wishes.wording import Wording
from redraft.grammar.aligned_pair import Cosines
from redraft.language.facts import language
from redraft.language.morphology import is_verbal

# A word is linked to the source words that are no further from it than its nearest is, but for so
# much: in cosines, or with no encoder in shares of the sentence's length.
_SLACK, _SLACK_BY_PLACE = 0.06, 0.25


class Reader:
    """Each attribute is a set of positions in the source."""

    def __init__(self, source: Wording, size: int, cosines: Cosines | None) -> None:
        """The translation has so many words, with which the source's have these `cosines`."""
        self._source, self._table = source, (table := source.lexicon.tables.source)
        self.you, self.your, self.others = (
            {i for i in range(len(source.words)) if source.is_among(i, words)}
            for words in (table.you, table.your, table.others)
        )
        predicates = {i: self._predicate(i) for i in self.you}
        self.subjects = {i for i, verbs in predicates.items() if verbs}
        self.objects = (self.you - self.subjects) | self.your
        self.stated = self.subjects.union(*predicates.values())  # The subjects, and their verbs.
        bare = set(self._commands()) - self.stated
        # A bare verb after "and" goes on with the subject that came before it.
        joined = (i for i in bare if source.is_among(i - 1, source.lexicon.tables.conjunctions))
        first = min(self.subjects, default=len(source.words))
        self.stated |= {i for i in joined if first < i and first in source.clause(i)}
        self.commands = bare - self.stated
        self._slack = _SLACK
        if cosines is None or cosines.shape != (len(source.words), size):
            self._slack = _SLACK_BY_PLACE
            ours, theirs = (np.linspace(0, 1, n) for n in (len(source.words), size))
            cosines = -abs(ours[:, None] - theirs).astype(np.float32)
        self._nearness = cosines

    def is_linked(self, j: int, positions: Collection[int]) -> bool:
        """Whether a word of the translation may stand for one of some source words."""
        own, slack = self._nearness[:, j], self._slack
        is_mutual = (own >= own.max() - slack) & (own >= self._nearness.max(axis=1) - 2 * slack)
        return bool(is_mutual[sorted(positions)].any())

    def is_nearer(self, j: int, positions: Collection[int], others: Collection[int]) -> bool:
        return self._best(j, positions) > self._best(j, others)

    def _best(self, j: int, positions: Collection[int]) -> float:
        return float(self._nearness[sorted(positions), j].max(initial=-np.inf))

    def _predicate(self, i: int) -> list[int]:
        """The verbs whose subject is the pronoun at `i`. There are none if it is an object."""
        source, table = self._source, self._table
        before = i - 1 - (source.lower(i - 1) in language(source.lang).negations)
        found = [before] if source.is_among(before, table.auxiliaries) else []
        if not found and source.lexicon.governs(source.lower(i - 1)):
            return []
        n = i + 1
        while source.is_among(n, f"{table.auxiliaries} {table.between}"):
            found.append(n)
            n += 1
        if source.is_content(n) and (found or self._may_be_verb(n)):
            found.append(n)
        return found

    def _commands(self) -> Iterator[int]:
        """A command opens its clause with a bare verb, which may be an auxiliary."""
        source, table = self._source, self._table
        for i, word in enumerate(source.words):
            opens = i in source.starts or source.is_among(i - 1, table.before_commands)
            if not opens or source.is_among(i, table.before_commands) or not source.is_word(i + 1):
                continue
            if source.is_among(i, table.auxiliaries) and source.is_among(i + 1, table.between):
                yield from range(i, i + 3) if source.is_content(i + 2) else ()
            elif self._may_be_verb(i) and word.lower() in source.morphology.lemmas(word.lower()):
                yield from () if source.is_among(i + 1, table.auxiliaries) else [i]

    def _may_be_verb(self, i: int) -> bool:
        source = self._source
        forms = source.morphology.forms(source.lower(i))
        return any(is_verbal(form, source.lang) for form in forms)
