import numpy as np
import pytest

from redraft.native._native import Encoder
from redraft.neural import AUTO, NONE
from redraft.neural.encoders.bert import convert
from redraft.neural.encoders.loading import NO_ENCODERS, open_encoders
from redraft.neural.runtime.weights import read_weights
from redraft.neural.serving import baseline as fetching
from redraft.neural.serving.baseline import Baseline
from tests.neural.pretrained import encoders


@pytest.mark.parametrize("layers", [1, None], ids=["bert", "xlm-roberta"])
def test_the_graph_computes_what_transformers_does(tmp_path, layers):
    torch = pytest.importorskip("torch", reason="needs the neural extra")
    from transformers import BertConfig, BertModel, XLMRobertaConfig, XLMRobertaForMaskedLM

    torch.manual_seed(0)
    sizes = {"hidden_size": 16, "intermediate_size": 32, "num_attention_heads": 2}
    sizes |= {"vocab_size": 40, "num_hidden_layers": 2, "initializer_range": 0.5}
    model = (
        BertModel(BertConfig(**sizes))
        if layers
        else XLMRobertaForMaskedLM(XLMRobertaConfig(**sizes))
    )
    model.eval().save_pretrained(tmp_path / "model")
    convert(
        Baseline.find(str(tmp_path / "model")), out := tmp_path / "out", layers=layers, exact=True
    )

    tokens = [0, 7, 30, 11, 2]
    ours = Encoder(read_weights(out)).encode_at(tokens, range(5) if layers else [2]).array()
    with torch.no_grad():
        theirs = model(torch.tensor([tokens]), output_hidden_states=True)
    expected = theirs.hidden_states[1] if layers else theirs.logits[:, [2]].log_softmax(-1)
    np.testing.assert_allclose(ours, expected[0].numpy(), atol=1e-3)


def test_a_word_lies_nearest_to_its_translation_however_long_the_text():
    vectors = encoders().vectors
    english, german = ["The", "dog", "drinks", "water"], ["Wasser", "trinkt", "der", "Hund"]
    cosines = vectors.of(english, "a") @ vectors.of(german, "a").T
    assert cosines.argmax(1).tolist()[1:] == [3, 1, 0]
    assert vectors.of(english * 200, "a").shape[0] == 800


def test_the_masked_model_prefers_the_article_that_agrees():
    model = encoders(masked=True).judge()
    right, wrong = model.compare(["Abra la puerta roja.", "Abra el puerta roja."])
    assert right > wrong + 2


def test_nothing_is_fetched_unless_a_model_is_asked_for_by_name(monkeypatch, tmp_path, caplog):
    downloads = []

    def refuse(name, *, local_files_only=False, **_):
        downloads.extend([name] * (not local_files_only))
        raise OSError

    monkeypatch.setattr(fetching, "snapshot_download", refuse)
    monkeypatch.setenv("REDRAFT_ALIGNER", "some/aligner")
    for choice in None, NONE, str(tmp_path):
        assert open_encoders(choice, has_drafter=True) == NO_ENCODERS
    assert not downloads
    assert open_encoders(AUTO, has_drafter=True) == NO_ENCODERS
    assert set(downloads) == {"some/aligner"}
    assert "aligned by counts alone: some/aligner" in caplog.text
