"""The phrases of a source that are likely to be terms, found without a parser.

A term is a short run of content words that comes again. It stands where a noun does, and not only
within a longer term (after the C-value of Frantzi et al. 2000).
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from redraft.language.facts import language
from redraft.language.morphology import morphology
from redraft.text.pacing import checkpoint
from redraft.text.preparing.source import Source
from redraft.text.words.forms import is_content_word

Key = tuple[str, ...]  # A phrase's forms, with the lemma of the last.

LONGEST = 3  # Words.


@dataclass
class Candidate:
    example: str = ""  # The first segment that has it.
    spellings: Counter[str] = field(default_factory=Counter)
    uses: int = 0
    as_noun: int = 0  # The uses in which it is a whole noun phrase.

    @property
    def text(self) -> str:
        """The singular if the source has it, and in lower case unless the source never is."""
        return min(self.spellings, key=lambda it: (len(it), not it.islower(), -self.spellings[it]))


def find_candidates(texts: Iterable[str], lang: str) -> dict[Key, Candidate]:
    found: defaultdict[Key, Candidate] = defaultdict(Candidate)
    for text in dict.fromkeys(texts):
        checkpoint()
        source = Source(text, lang)
        for key, span in phrases(source.forms, lang):
            spelling = text[source.spans[span[0]][0] : source.spans[span[-1]][1]]
            if "<" not in spelling:
                candidate = found[key]
                candidate.example = candidate.example or text
                candidate.spellings[spelling] += 1
                candidate.uses += 1
                candidate.as_noun += _is_noun_phrase(source, span)
    return {key: it for key, it in found.items() if it.as_noun}


def termhood(key: Key, candidate: Candidate, remembered: int) -> float:
    """Longer phrases are likelier terms, and use in this source counts more than in the memory."""
    uses = candidate.as_noun + math.log1p(candidate.uses + remembered)
    return uses * math.log2(1 + len(key)) ** 2


def phrases(forms: Sequence[str], lang: str) -> Iterator[tuple[Key, range]]:
    """Every short run of content words."""
    length = 0
    for end, form in enumerate(forms, 1):
        length = length + 1 if is_content_word(form, lang) else 0
        for start in range(end - min(length, LONGEST), end):
            yield (*forms[start : end - 1], lemma(form, lang)), range(start, end)


def lemma(word: str, lang: str) -> str:
    """Only a plural or a case is undone: `setting` is another term than `set`."""
    base = min(morphology(lang).lemmas(word), key=len, default=word)
    return (base if len(word) - len(base) <= 2 else word).casefold()


def _is_noun_phrase(source: Source, span: range) -> bool:
    """Whether no content word follows, and a determiner or a capital marks its start."""
    forms, determiners = source.forms, language(source.lang).determiners
    before, after = (forms[n] if 0 <= n < len(forms) else "." for n in (span[0] - 1, span.stop))
    if source.names.issuperset(span):
        return source.names.isdisjoint([span[0] - 1, span.stop])
    if is_content_word(after, source.lang) or "-" in before + after:
        return False
    return before in determiners if determiners else not is_content_word(before, source.lang)
