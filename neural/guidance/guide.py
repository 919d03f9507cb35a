"""Puts a sentence's evidence into the model's tokens, for the native `Guide`."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from redraft.native._native import Guide, Tree
from redraft.neural.guidance.evidence import Evidence, Phrase, Precedent
from redraft.neural.guidance.reader import Reader
from redraft.neural.guidance.rewards import Choice, Rewards
from redraft.neural.serving.lengths import Tokens
from redraft.neural.serving.masking import Masked

_STANDING = 6  # The words that are put forward everywhere.

_Corpus = list[tuple[Tokens, float]]  # Texts as tokens, each with its weight.


def make_guide(
    sentence: Masked, evidence: Evidence, reader: Reader, rewards: Rewards | None, workspace: str
) -> Guide:
    """Without `rewards` it only guesses, and the model writes what it would."""
    subwords = reader.ensemble.subwords

    def pairs(precedents: Sequence[Precedent]) -> _Corpus:
        read = ((reader.example(p.source, p.target, workspace), p) for p in precedents)
        return [(example[1], precedent.similarity) for example, precedent in read if example]

    def words(phrases: Sequence[Phrase]) -> _Corpus:
        return [(subwords.encode_target(text)[:-1], weight) for text, weight in phrases]

    def texts(weighted: Iterable[tuple[str, float]]) -> _Corpus:
        """With this sentence's stand-ins, which spares reading the source of each."""
        lang = subwords.target_lang
        return [(subwords.encode_target(sentence.mask_target(it, lang)), w) for it, w in weighted]

    grammar = texts(evidence.grammar)
    bitext = texts((it.target, it.similarity) for it in evidence.bitext)
    usual, copied = words(evidence.usual), subwords.encode_target(sentence.text)
    strongest = sorted(usual, key=lambda word: -word[1])[:_STANDING]
    recent = evidence.recent if rewards else ()
    read = reader.readings(((it.source, it.target) for it in recent), workspace)
    return Guide(
        subwords.spellings,
        rewards.native if rewards else None,
        corpora=[pairs(evidence.postedits), bitext, grammar, usual, [(copied, 1)]],
        standing=[tokens[0] for tokens, _ in strongest if tokens],
        readings=[(reading, it.age) for reading, it in zip(read, recent, strict=True) if reading],
        source_length=len(copied),
    )


def choices_in(guide: Guide, tree: Tree, reference: Tokens) -> Iterator[Choice]:
    """The steps through a reference at which its token is among the candidates."""
    tree.score([reference])  # Reads it in one pass.
    for n, token in enumerate(reference):
        tokens, log_probs, features = guide.describe(tree, reference[:n])
        if token in tokens:
            arrays = np.array(features, np.float32), np.array(log_probs, np.float32)
            yield Choice(*arrays, tokens.index(token))
