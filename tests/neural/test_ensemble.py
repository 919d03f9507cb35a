import pytest

pytest.importorskip("torch", reason="needs the neural extra")

import torch

from redraft.neural.serving.ensemble import Ensemble, load_network
from redraft.neural.serving.search import length_limit
from tests.neural.toy import GENERAL, unseen


@pytest.fixture
def sources(vocabulary):
    """Of several lengths, and some so odd that the model is unsure."""
    odd = ["files", "Tom Tom sees sees pages.", "He needs records!"]
    return [vocabulary.encode_source(text) for text in [*odd, *dict(unseen(GENERAL)[:1])]]


def disturbed(baseline):
    network = load_network(baseline.folder)
    torch.manual_seed(0)
    for weights in network.parameters():
        weights.data += 0.6 * weights.std() * torch.randn_like(weights)
    return network


@torch.inference_mode()
def slow_search(members, source, beam):
    """One sentence at a time, with no cache and no padding."""
    config, device = members[0][0].config, members[0][0].device
    live, done = [(0.0, [config.decoder_start_token_id])], []
    while live:
        candidates = []
        for past, tokens in live:
            mixture = 0
            for network, weight in members:
                inputs, history = (torch.tensor([ids], device=device) for ids in (source, tokens))
                logits = network(inputs, decoder_input_ids=history).logits[0, -1]
                logits[config.pad_token_id] = -torch.inf
                mixture = mixture + weight * logits.softmax(-1)
            scores = enumerate(mixture.log().tolist())
            candidates += [(past + score, tokens, id) for id, score in scores]
        live = []
        for score, history, id in sorted(candidates, reverse=True)[: beam - len(done)]:
            tokens, ended = [*history, id], id == config.eos_token_id
            if ended or len(tokens) > length_limit(source):
                done.append((ended, score / (len(tokens) - 1), tokens[1:]))
            else:
                live.append((score, tokens))
    return max(done)[2]


@pytest.mark.parametrize("beam", [1, 3])
def test_an_ensemble_of_a_model_with_itself_is_that_model(baseline, sources, beam):
    one, twin = load_network(baseline.folder), load_network(baseline.folder)
    alone = Ensemble((one, 1.0), beam=beam)(sources)
    assert Ensemble((one, 0.3), (twin, 0.7), beam=beam)(sources) == alone


def test_one_member_decodes_as_transformers_does(baseline, sources):
    network = load_network(baseline.folder)
    for source, output in zip(sources, Ensemble((network, 1.0))(sources), strict=True):
        inputs = torch.tensor([source], device=network.device)
        expected = network.generate(inputs, max_new_tokens=200)[0, 1:].tolist()
        assert output == expected[: length_limit(source)]


@pytest.mark.parametrize(("weight", "beam"), [(0.5, 1), (0.7, 3)])
def test_cache_and_batching_change_nothing(baseline, sources, weight, beam):
    members = (load_network(baseline.folder), 1 - weight), (disturbed(baseline), weight)
    expected = [slow_search(members, source, beam) for source in sources]
    assert Ensemble(*members, beam=beam)(sources) == expected


def test_the_weight_decides_between_members(baseline, sources):
    one, other = load_network(baseline.folder), disturbed(baseline)
    assert Ensemble((one, 1.0))(sources) != Ensemble((other, 1.0))(sources)
    assert Ensemble((one, 0.9999), (other, 0.0001))(sources) == Ensemble((one, 1.0))(sources)
    assert Ensemble((one, 0.0001), (other, 0.9999))(sources) == Ensemble((other, 1.0))(sources)
