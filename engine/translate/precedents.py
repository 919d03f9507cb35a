"""Chooses the earlier translations that guide the neural model through a sentence.

Post-edits are picked by feature decay (Biçici and Yuret 2011): an n-gram of the sentence counts
half as much each time that it is covered, so a few of them come to speak of all its words.
"""

import math
from collections import Counter
from collections.abc import Sequence

from rapidfuzz.distance import Levenshtein

from redraft.engine.model.folder import Model
from redraft.engine.translate.sentence import Background
from redraft.memory.lesson import Lesson
from redraft.memory.scopes import distance
from redraft.memory.workspace import Workspace
from redraft.native._native import Vocabulary
from redraft.neural.guidance.precedent import Precedent, Precedents
from redraft.store.records import Context

_POSTEDITS, _BITEXT = 24, 16
_MATCHES = 2  # The nearest are taken in any case.
_USES = 4  # The newest of each word, per scope, are candidates.
_DECAY = 0.85  # Of recency, from one chosen post-edit to the next.


def find_precedents(
    background: Background, model: Model, workspace: Workspace, context: Context
) -> Precedents:
    """None at all unless a post-edit shares a word with the sentence."""
    words = Vocabulary(workspace.vocabulary).encode(background.source.forms)
    matches = [match.lesson for match in workspace.near_matches(words, context)]
    scopes = workspace.scopes.ids(context)
    uses = [use for word in set(words) for use in workspace.table.usages(word, scopes, _USES)]
    others = [workspace.by_sequence[sequence] for sequence, *_ in uses]

    def nearness(lesson: Lesson) -> tuple[tuple[bool, ...], int]:
        return distance(lesson, context), -lesson.sequence

    candidates = sorted({s for s in matches + others if not s.doubtful}, key=nearness)
    chosen = _cover(words, candidates, [s for s in matches[:_MATCHES] if not s.doubtful])
    if not chosen:
        return Precedents()
    similarity = Levenshtein.normalized_similarity
    postedits = (
        Precedent(
            s.postedit.source, s.postedit.target, similarity(list(s.source), words), _DECAY**n
        )
        for n, s in enumerate(sorted(chosen, key=nearness))
    )
    bitext = (
        Precedent(*model.pair_texts(n), similarity(model.pair_words(n)[0], background.words))
        for n in background.similar[:_BITEXT]
    )
    return Precedents(tuple(postedits), tuple(bitext))


def _cover(
    words: Sequence[int], candidates: Sequence[Lesson], first: Sequence[Lesson]
) -> list[Lesson]:
    """Of two that cover as much, the earlier candidate wins."""
    wanted = _ngrams(words)
    shared = {lesson: wanted & _ngrams(lesson.source) for lesson in candidates}
    holders = Counter(ngram for ngrams in shared.values() for ngram in ngrams)
    worth = {g: math.log(1 + len(shared) / count) / len(g) for g, count in holders.items()}
    chosen = list(first)
    for n in range(min(_POSTEDITS, len(shared))):
        if n == len(chosen):
            chosen.append(max(shared, key=lambda s: math.fsum(map(worth.__getitem__, shared[s]))))
        for ngram in shared.pop(chosen[n]):
            worth[ngram] /= 2
    return chosen


def _ngrams(words: Sequence[int]) -> set[tuple[int, ...]]:
    tails = words, words[1:], words[2:]
    return {ngram for order in (1, 2, 3) for ngram in zip(*tails[:order], strict=False)}
