import numpy as np
import pytest
import sacrebleu
from hypothesis import given, settings
from hypothesis import strategies as st

from redraft.text.errors import InputError
from redraft.tuning.metrics import Bleu, Chrf, Ter, named
from redraft.tuning.metrics.edits import Edits, count_edits

STANDARDS = {
    "bleu": (named("bleu"), sacrebleu.BLEU(), 1),
    "bleu-lowercased": (named("bleu-lowercased"), sacrebleu.BLEU(lowercase=True), 1),
    "bleu-zh": (named("bleu", "zh-CN"), sacrebleu.BLEU(trg_lang="zh"), 1),
    "chrf": (named("chrF"), sacrebleu.CHRF(), 1),
    "ter": (Ter(), sacrebleu.TER(), -1),
    "quick-ter": (named("ter"), sacrebleu.TER(), -1),
    "ter-zh": (named("ter", "zh"), sacrebleu.TER(normalized=True, asian_support=True), -1),
}
pieces = ["a ", "A ", "b ", "cd ", "ß", "3", ".", ",", "-", " ", "\n", "\xa0", "&amp;", "中", "文"]
texts = st.lists(st.sampled_from(pieces), max_size=25).map("".join)


@pytest.mark.parametrize("name", STANDARDS)
@settings(max_examples=60)
@given(st.lists(st.tuples(texts, texts), min_size=1, max_size=4))
def test_agrees_with_sacrebleu(name, pairs):
    metric, standard, sign = STANDARDS[name]
    hypotheses, references = zip(*pairs, strict=True)
    expected = sign * standard.corpus_score(hypotheses, [references]).score
    assert metric.score(sum(metric.statistics(*pair) for pair in pairs)) == pytest.approx(expected)
    assert metric.signature == str(standard.get_signature())


@pytest.mark.parametrize("name", ["bleu", "chrf", "quick-ter"])
def test_agrees_with_sacrebleu_on_real_translations(name, shared):
    metric, standard, sign = STANDARDS[name]
    lines = (shared / "data/en-es/pe.timed.ann0.tsv").read_text(encoding="utf-8").split("\n")
    for line in lines[:100]:
        mt, reference = line.split("\t")[3:5]
        expected = sign * standard.corpus_score([mt], [[reference]]).score
        assert metric.score(metric.statistics(mt, reference)) == pytest.approx(expected)


@pytest.mark.parametrize("metric", [Bleu(), Chrf(), Ter()], ids=lambda metric: metric.name)
def test_sentence_scores_rank_a_list_in_one_call(metric):
    hypotheses = ["the red door", "the red gate", "a blue gate"]
    rows = np.array([metric.statistics(text, "the red door") for text in hypotheses])
    best, middle, worst = metric.sentence_score(rows)
    assert best > middle > worst
    assert metric.score(np.stack([rows, rows])).shape == (2, 3)


@pytest.mark.parametrize(
    ("hypothesis", "reference", "edits"),
    [
        ("", "", Edits(0, 0, 0, 0)),
        ("", "a b", Edits(0, 0, 2, 0)),
        ("a b", "", Edits(0, 0, 0, 2)),
        ("a x c", "a b c", Edits(0, 1, 0, 0)),
        ("c d e a b", "a b c d e f", Edits(1, 0, 1, 0)),
    ],
)
def test_kinds_of_edit(hypothesis, reference, edits):
    assert count_edits(hypothesis.split(), reference.split()) == edits


def test_an_unknown_objective_lists_the_known_ones():
    with pytest.raises(InputError, match=r"'blue'.*bleu, bleu-lowercased, chrf, ter"):
        named("blue")
