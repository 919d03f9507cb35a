"""Tiny but real Marian and T5 models, trained here on a toy language."""

import json

import pytest

from tests.neural.toy import GENERAL, sentences

_LETTERS = "abcdefghijklmnopqrstuvwxyzäö ABCDEFGHIJKLMNOPQRSTUVWXYZ 0123456789 .,:!?"
_TASK = "German: "


@pytest.fixture(scope="session")
def _scratch_cache(tmp_path_factory):
    torch = pytest.importorskip("torch", reason="needs the neural extra")
    torch.set_num_threads(1)
    return str(tmp_path_factory.mktemp("cache"))


@pytest.fixture(scope="module", autouse=True)
def _sandbox(_scratch_cache):
    """It ends with each module, so that the tests that come later can fetch real models."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("huggingface_hub.utils._cache_assets.HF_ASSETS_CACHE", _scratch_cache)
        patch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
        yield


def _pieces(path):
    import sentencepiece

    text = [side for pair in sentences(GENERAL, 200) for side in pair] + [_LETTERS, _TASK] * 20
    with path.open("wb") as file:
        sentencepiece.SentencePieceTrainer.train(
            sentence_iterator=iter(text),
            model_writer=file,
            model_type="bpe",
            vocab_size=260,
            hard_vocab_limit=False,
            character_coverage=1.0,
            minloglevel=2,
        )
    model = sentencepiece.SentencePieceProcessor(str(path))
    return [(model.id_to_piece(id), -1.0) for id in range(3, len(model))]


def _pretrain(network, tokenizer, folder, rate):
    from redraft.neural.serving.baseline import Baseline
    from redraft.neural.serving.subwords import Subwords
    from redraft.neural.training.examples import encode
    from redraft.neural.training.trainer import Recipe, Trainer

    tokenizer.save_pretrained(folder)
    network.save_pretrained(folder)
    subwords = Subwords(Baseline.find(str(folder)), "en", "de")
    trainer = Trainer(network, encode(sentences(GENERAL, 160), subwords), Recipe(rate, 32))
    for epoch in range(1, 31):
        list(trainer.train(epoch))
    network.save_pretrained(folder)
    return Baseline.find(str(folder))


@pytest.fixture(scope="package")
def marian(tmp_path_factory):
    """As OPUS-MT's multilingual models are: target tokens, and <pad> last with no embedding."""
    import torch
    from transformers import MarianConfig, MarianMTModel, MarianTokenizer

    folder = tmp_path_factory.mktemp("marian")
    spm = folder / "source.spm"
    pieces = ["</s>", "<unk>", *dict(_pieces(spm)), ">>deu<<", ">>nld<<", "<pad>"]
    (folder / "vocab.json").write_text(json.dumps({piece: id for id, piece in enumerate(pieces)}))
    tokenizer = MarianTokenizer(
        str(spm), str(spm), str(folder / "vocab.json"), source_lang="en", target_lang="gem"
    )
    pad = len(pieces) - 1
    shape = {"layers": 1, "attention_heads": 4, "ffn_dim": 64}
    config = MarianConfig(
        vocab_size=len(pieces),
        d_model=32,
        **{f"{side}_{key}": shape[key] for side in ("encoder", "decoder") for key in shape},
        max_position_embeddings=512,
        scale_embedding=True,
        activation_function="swish",
        init_std=0.15,
        dropout=0.02,
        pad_token_id=pad,
        decoder_start_token_id=pad,
        eos_token_id=0,
    )
    torch.manual_seed(0)
    network = MarianMTModel(config)
    network.model.shared.weight.register_hook(lambda g: g.index_fill(0, torch.tensor([pad]), 0))
    return _pretrain(network, tokenizer, folder, 6e-3)


@pytest.fixture(scope="package")
def t5(tmp_path_factory):
    import torch
    from transformers import T5Config, T5ForConditionalGeneration, T5Tokenizer

    pieces = [("<pad>", 0.0), ("</s>", 0.0), ("<unk>", 0.0)]
    pieces += _pieces(tmp_path_factory.mktemp("pieces") / "spiece.model")
    config = T5Config(
        vocab_size=len(pieces),
        d_model=32,
        d_kv=8,
        d_ff=64,
        num_layers=1,
        num_heads=4,
        dropout_rate=0.02,
        decoder_start_token_id=0,
        task_specific_params={"translation_en_to_de": {"prefix": _TASK}},
    )
    torch.manual_seed(0)
    network, tokenizer = T5ForConditionalGeneration(config), T5Tokenizer(pieces, extra_ids=0)
    return _pretrain(network, tokenizer, tmp_path_factory.mktemp("t5"), 1e-2)


@pytest.fixture(scope="package", params=["marian", "t5"])
def baseline(request):
    return request.getfixturevalue(request.param)


@pytest.fixture(scope="package")
def subwords(baseline):
    from redraft.neural.serving.subwords import Subwords

    return Subwords(baseline, "en", "de")


def pytest_itemcollected(item):
    item.add_marker(pytest.mark.filterwarnings("ignore:Recommended. pip install sacremoses"))
