import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from redraft.decoder.lm.kneser_ney import write_arpa


def read_arpa(path):
    """{n-gram: (log probability, log backoff)}, checked against the header."""
    entries, promised = {}, 0
    for line in path.read_text(encoding="utf-8").split("\n"):
        if line.startswith("ngram "):
            promised += int(line.split("=")[1])
        elif "\t" in line:
            probability, words, backoff, *_ = *line.split("\t"), 0
            entries[tuple(words.split(" "))] = float(probability), float(backoff)
    assert len(entries) == promised
    return entries


def estimate(sentences, folder, order=4):
    words = np.array([word for sentence in sentences for word in [*sentence, 0]], np.uint32)
    write_arpa(words, folder / "lm.arpa", order)
    return read_arpa(folder / "lm.arpa")


def log_probability(model, ngram):
    if ngram in model:
        return model[ngram][0]
    return model.get(ngram[:-1], (0, 0))[1] + log_probability(model, ngram[1:])


def test_reproduces_the_oracle(shared, tmp_path):
    ids = {}
    lines = (shared / "oracle/bitext.txt").read_text(encoding="utf-8").splitlines()
    sentences = [
        [ids.setdefault(word, len(ids) + 1) for word in line.split(" ||| ")[1].split()]
        for line in lines
    ]
    ours = estimate(sentences, tmp_path)
    oracle = {
        tuple(str(ids.get(word, word)) for word in ngram): values
        for ngram, values in read_arpa(shared / "oracle/lm.arpa").items()
    }
    assert ours.keys() == oracle.keys()
    np.testing.assert_allclose([ours[ngram] for ngram in oracle], list(oracle.values()), atol=1e-5)


@settings(max_examples=40)
@given(
    st.lists(st.lists(st.integers(1, 6), max_size=8), min_size=1, max_size=30), st.integers(2, 5)
)
@example([[]], 4)
@example([[2**32 - 1]], 4)
@example([[1, 2, 3]] * 500, 4)
def test_every_context_gives_a_distribution(tmp_path_factory, sentences, order):
    model = estimate(sentences, tmp_path_factory.mktemp("lm"), order)
    assert np.isfinite(list(model.values())).all()
    vocabulary = [ngram for ngram in model if len(ngram) == 1 and ngram != ("<s>",)]
    for context in [(), *(ngram for ngram in model if len(ngram) < order)]:
        total = sum(10 ** log_probability(model, context + word) for word in vocabulary)
        assert total == pytest.approx(1, abs=1e-5)


@pytest.mark.parametrize("words", [[], [1, 2]])
def test_refuses_text_without_a_sentence_end(words, tmp_path):
    with pytest.raises(ValueError, match="end with id 0"):
        write_arpa(np.array(words, np.uint32), tmp_path / "lm.arpa")
