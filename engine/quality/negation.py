"""Finds a negation of the source that its translation lacks."""

import regex

from redraft.engine.quality.comparison import Comparison, Side
from redraft.language.facts import language

_SCOPE = 4  # The words on either side that a negation may be folded into, as in `unable`.
_CLAUSE_ENDS = frozenset(",;:.!?()–—")


def lost_negation(pair: Comparison) -> int | None:
    """Its position in the source. A language that lists no negations shows none."""
    if not language(pair.target.lang).negations:
        return None
    ours, theirs = _negated_clauses(pair.source), _negated_clauses(pair.target)
    # Either side may put two negations in what looks like one clause.
    if len(ours) <= sum(map(len, theirs)) or (theirs and pair.cosines is None):
        return None
    # The other side may have joined two clauses, so there a link to any word will do.
    suspects = (each[0] for each in ours if not (theirs and pair.is_linked[each].any()))
    return next((i for i in suspects if not _is_implied(pair, i)), None)


def _negated_clauses(side: Side) -> list[list[int]]:
    """The positions of each clause's negations, of which many languages use two for one."""
    facts, clauses = language(side.lang), list[list[int]]([[]])
    for i, word in enumerate(side.words):
        if word in _CLAUSE_ENDS:
            clauses.append([])
        elif word in facts.negations and not _is_idiom(side, i):
            clauses[-1].append(i)
    return [clause for clause in clauses if clause]


def _is_idiom(side: Side, i: int) -> bool:
    pattern = language(side.lang).idle_negations
    return bool(pattern and regex.match(rf"(?:{pattern})(?!\w)", " ".join(side.words[i:])))


def _is_implied(pair: Comparison, i: int) -> bool:
    """Whether the words around it are translated by one that negates by itself."""
    if not (pattern := language(pair.target.lang).implied_negations):
        return False
    words = pair.target.words
    if pair.cosines is not None:
        near = pair.partners[max(i - _SCOPE, 0) : i + _SCOPE + 1]
        words = [word for j in near for word in words[max(j - 1, 0) : j + 2]]
    return any(regex.fullmatch(pattern, word) for word in words)
