"""Gathers the evidence that guides the neural model through a sentence."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from rapidfuzz.distance import Levenshtein

from redraft.engine.translate.kbest import KBest
from redraft.engine.translate.sentence import Background, Sentence
from redraft.memory.lesson import Lesson
from redraft.memory.matches import NEAR
from redraft.memory.scopes import distance
from redraft.memory.workspace import Workspace
from redraft.native._native import cover
from redraft.neural.guidance.evidence import Evidence, Phrase, Precedent, Recent
from redraft.text.words.forms import LAST_CLASS, is_content_word, split_form

_POSTEDITS, _BITEXT, _TRANSLATIONS = 16, 12, 3
_MATCHES = 2  # The nearest matches are taken in any case.
# The model reads the latest post-edits, those picked that are recent, and a near match of any
# age. So few are read again after a restart, and an import makes no sentence wait.
_LATEST, _RECENT = 16, 512
_USES = 4  # The newest uses of each word, per scope, are looked at.
_DECAY = 0.75  # A use of a word counts this much less than the next newer one.
# The grammar counts for nothing with up to 10 ** 3.5 pairs behind it, and fully from 10 ** 5.3.
_UNRELIABLE, _RELIABLE = 3.5, 5.3

_Use = tuple[Lesson, list[int]]  # A post-edit with some word, and the words that it became there.


def gather_evidence(
    background: Background, sentence: Sentence, kbest: KBest, workspace: Workspace
) -> Evidence:
    model, words = sentence.model, sentence.words
    uses = {word: _uses(word, sentence, workspace) for word in sorted(set(words))}
    matches = [match.lesson for match in sentence.matches if not match.lesson.doubtful]
    lessons = {*matches, *(lesson for own in uses.values() for lesson, _ in own)}
    candidates = sorted(lessons, key=lambda s: (distance(s, sentence.context), -s.sequence))
    similarity = Levenshtein.normalized_similarity
    first = [candidates.index(match) for match in matches[:_MATCHES]]
    picked = [
        candidates[n] for n in cover(words, [s.source for s in candidates], first, _POSTEDITS)
    ]
    postedits = (
        Precedent(s.postedit.source, s.postedit.target, similarity(list(s.source), words))
        for s in picked
    )
    bitext = (
        Precedent(*model.pair_texts(n), similarity(model.pair_words(n)[0], background.words))
        for n in background.similar[:_BITEXT]
    )
    size = math.log10(1 + model.manifest.sizes.get("pairs", 0) + len(workspace.by_id))
    reliability = min(1, max(0, (size - _UNRELIABLE) / (_RELIABLE - _UNRELIABLE)))
    return Evidence(
        tuple(sorted(postedits, key=lambda precedent: -precedent.similarity)),
        tuple(bitext),
        tuple(_translations(kbest, reliability)),
        tuple(_usual(uses, sentence)),
        tuple(_recent(picked, sentence, workspace)),
    )


def _recent(picked: Sequence[Lesson], sentence: Sentence, workspace: Workspace) -> Iterator[Recent]:
    ages = workspace.scopes.ages(sentence.context, _RECENT)
    chosen = [s for s, age in ages.items() if age < (_RECENT if s in picked else _LATEST)]
    chosen = [lesson for lesson in chosen if not lesson.postedit.is_imported]
    chosen += [match.lesson for match in sentence.matches[:_MATCHES] if match.similarity >= NEAR]
    for lesson in dict.fromkeys(chosen):
        if not lesson.doubtful:
            yield Recent(lesson.postedit.source, lesson.postedit.target, ages.get(lesson, _RECENT))


def _uses(word: int, sentence: Sentence, workspace: Workspace) -> list[_Use]:
    """From the nearest scope first, and then from the newest."""
    usages = workspace.table.usages(word, workspace.scopes.ids(sentence.context), _USES)
    uses = [(workspace.by_sequence[sequence], targets) for sequence, _, targets in usages]
    sound = [use for use in uses if not use[0].doubtful]
    return sorted(sound, key=lambda use: distance(use[0], sentence.context))


def _translations(kbest: KBest, reliability: float) -> Iterator[Phrase]:
    """The best that differ in their words, each weighted by its rank."""
    ranks = {tuple(d.words): rank for rank, d in reversed(list(enumerate(kbest.derivations)))}
    for n, rank in enumerate(sorted(ranks.values())[:_TRANSLATIONS]):
        yield Phrase(kbest.render(rank).text, reliability / (1 + n))


def _usual(uses: dict[int, list[_Use]], sentence: Sentence) -> Iterator[Phrase]:
    """What the post-edits have made of the content words, weighted by its share of the uses."""
    tally: Counter[int] = Counter()
    forms = dict(zip(sentence.words, sentence.source.forms, strict=True))
    for word, own in uses.items():
        if is_content_word(forms[word], sentence.source.lang):
            total = 0.5 + sum(_DECAY**n for n in range(len(own)))
            shares: dict[int, float] = defaultdict(float)
            for n, (_, targets) in enumerate(own):
                for target in targets:
                    shares[target] += _DECAY**n / total
            tally |= Counter(shares)
    kept = [target for target in tally if target > LAST_CLASS]
    for form, target in zip(sentence.vocabulary.decode(kept), kept, strict=True):
        yield Phrase(split_form(form)[1], tally[target])
