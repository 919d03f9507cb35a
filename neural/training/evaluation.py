"""How well a model or an ensemble translates a test set."""

from collections.abc import Sequence
from dataclasses import dataclass

from sacrebleu import BLEU, CHRF

from redraft.language.facts import language
from redraft.neural.serving.pipeline import Pipeline
from redraft.neural.training.examples import TextPair


@dataclass(frozen=True, slots=True)
class Scores:
    bleu: float
    chrf: float


def evaluate(translator: Pipeline, pairs: Sequence[TextPair], target_lang: str) -> Scores:
    drafts = [draft.text for draft in translator.translate([source for source, _ in pairs])]
    references = [[target for _, target in pairs]]
    bleu = BLEU(tokenize=language(target_lang).bleu_tokenizer)
    return Scores(*(metric.corpus_score(drafts, references).score for metric in (bleu, CHRF())))
