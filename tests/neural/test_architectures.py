"""Each architecture against transformers, logit by logit, on random weights."""

import pytest

pytest.importorskip("torch", reason="needs the neural extra")

import numpy as np
import torch
from transformers import AutoConfig, AutoModelForSeq2SeqLM

from redraft.native._native import Tree
from redraft.neural.serving.baseline import Baseline
from redraft.neural.serving.conversion import convert
from redraft.neural.serving.network import Network
from redraft.neural.training.networks import load_trainable

WORDS = 300


def layers(width, heads, inner):
    shape = {"layers": 2, "attention_heads": heads, "ffn_dim": inner}
    sides = {f"{side}_{key}": shape[key] for side in ("encoder", "decoder") for key in shape}
    return {"d_model": width, "scale_embedding": True, "init_std": 0.05, **sides}


T5 = {"d_model": 64, "d_kv": 24, "d_ff": 96, "num_layers": 2, "num_heads": 3}
MARIAN = {"pad_token_id": WORDS - 1, "decoder_start_token_id": WORDS - 1, "eos_token_id": 0}
# The published models' widths, heads and activations, with fewer layers and words.
CONFIGURATIONS = {
    "t5": ("t5", T5),
    "t5 1.1": ("t5", T5 | {"feed_forward_proj": "gated-gelu", "tie_word_embeddings": False}),
    "mt5": ("mt5", T5 | {"num_decoder_layers": 1}),
    "opus-mt": ("marian", layers(512, 8, 2048) | MARIAN | {"activation_function": "swish"}),
    "opus-mt big": ("marian", layers(1024, 16, 256) | MARIAN | {"activation_function": "relu"}),
    "marian gelu": ("marian", layers(32, 2, 64) | MARIAN | {"activation_function": "gelu"}),
    "m2m-100": ("m2m_100", layers(1024, 16, 256) | {"decoder_start_token_id": 2}),
}


@pytest.fixture(scope="module", params=CONFIGURATIONS)
def oracle(request, tmp_path_factory):
    kind, settings = CONFIGURATIONS[request.param]
    torch.manual_seed(0)
    config = AutoConfig.for_model(
        kind, vocab_size=WORDS, **{"decoder_start_token_id": 0} | settings
    )
    model = AutoModelForSeq2SeqLM.from_config(config).eval()
    for name, values in model.state_dict().items():  # Gains of one and biases of zero hide faults.
        if "norm" in name or name.endswith("bias"):
            values += 0.2 * torch.randn_like(values)
    model.save_pretrained(folder := tmp_path_factory.mktemp("oracle"))
    return model, Baseline.find(str(folder))


def both(oracle, out, exact):
    """Ours and theirs: the log-probabilities after each token of a target, and the states."""
    model, baseline = oracle
    rng, start = np.random.default_rng(0), model.config.decoder_start_token_id
    source, target = (rng.integers(3, WORDS - 1, size).tolist() for size in (140, 135))
    with torch.inference_mode():
        inputs = {"decoder_input_ids": torch.tensor([[start, *target]])}
        output = model(torch.tensor([source]), output_hidden_states=True, **inputs)
        output.logits[..., model.config.pad_token_id] = -torch.inf
    convert(baseline, out, exact=exact)
    network = Network(out)
    tree = Tree([(network.decoder, network.encode(source), 1)], [start])
    nodes = [target[:n] for n in range(len(target) + 1)]
    # One at a time, then several beside a branch that they must not see, then the rest at once.
    for batch in nodes[1:2], nodes[2:3], [(5, 6, 7, 8), nodes[6], (*nodes[3], 9, 4)], nodes[-1:]:
        tree.score(batch)
    words = np.delete(np.arange(WORDS), model.config.pad_token_id)
    log_probs = np.array([tree.log_probs(node, words.tolist()) for node in nodes])[..., 1]
    return (
        (log_probs, [tree.state(node) for node in nodes]),
        (output.logits[0].log_softmax(-1).numpy()[:, words], output.decoder_hidden_states[-1][0]),
    )


def test_unrounded_weights_give_the_same_log_probabilities_and_states(oracle, tmp_path):
    for ours, theirs in zip(*both(oracle, tmp_path / "model", exact=True), strict=True):
        np.testing.assert_allclose(ours, theirs, atol=2e-3)


def test_eight_bits_give_nearly_the_same_distributions(oracle, tmp_path):
    (ours, _), (theirs, _) = both(oracle, tmp_path / "model", exact=False)
    assert 0 < np.abs((np.exp(theirs) * (theirs - ours)).sum(1)).mean() < 0.05


def test_an_untrained_output_layer_in_a_marian_checkpoint_is_not_used(tmp_path):
    config = AutoConfig.for_model("marian", vocab_size=WORDS, **CONFIGURATIONS["marian gelu"][1])
    model = AutoModelForSeq2SeqLM.from_config(config)
    shared = model.get_input_embeddings().weight.detach()
    config.save_pretrained(tmp_path)
    weights = model.state_dict() | {"lm_head.weight": torch.randn_like(shared)}
    torch.save(weights, tmp_path / "pytorch_model.bin")

    convert(Baseline.find(str(tmp_path)), tmp_path / "out", exact=True)
    assert (tmp_path / "out" / "output.float32").read_bytes() == shared.numpy().tobytes()
    assert torch.equal(load_trainable(tmp_path).lm_head.weight, shared)
